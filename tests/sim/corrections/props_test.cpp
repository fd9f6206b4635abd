#include "tests/sim/corrections/ferry.hpp"
#include "tests/sim/corrections/prop_depth.hpp"

namespace footfall::test {
namespace {

Level crate_on_rider(float speed, float size, float mass) {
    Level level = Ferry{{0, speed, 0}}.level(open_deck());
    level.props = {
        {.size = {size, size, size}, .position = {0, 1.85F + size / 2, 0}, .mass = mass}};
    return level;
}

/// A platform that pushes a player at the origin toward -Z, into a prop.
Level ram_and(PropSpec prop, float speed, float yaw) {
    prop.position = turned_by(Vec3{0, prop.size.y / 2, -0.6F - prop.size.z / 2}, yaw);
    prop.rotation = {0, static_cast<float>(sine(yaw / 2)), 0, static_cast<float>(cosine(yaw / 2))};
    return {.mesh = flat_floor(),
            .platforms = {{turned_by(block({-4, 0, 0.5F}, {4, 4, 1.5F}), yaw),
                           {{}, turned_by(Vec3{0, 0, -100}, yaw)},
                           speed}},
            .props = {prop}};
}

}  // namespace

TEST_CASE("props_rest_on_riders: a rider walks out from under a crate, unlike in rules 1") {
    const auto walked_under = [](Rules rules) {
        Yard yard{crate_on_rider(1, 2.5F, 200), {.rules = rules}};
        return -yard.spawn().wait(8s).move(0, 1).wait(2s)->position.z;
    };
    CHECK(walked_under(Rules{}) == Near{2 * (2 - 0.1), 0.3});
    CHECK(walked_under(Rules{1}) < 2.5F);
}

TEST_CASE("props_rest_on_riders: a crate of any mass stays on the head, at any speed of the lift") {
    for (const float speed : {-3.0F, 0.0F, 0.2F, 1.0F, 8.0F}) {
        for (const float mass : {2.0F, 200.0F, 20000.0F}) {
            CAPTURE(speed);
            CAPTURE(mass);
            at_each_rate([&](std::uint32_t rate) {
                Yard yard{crate_on_rider(speed, 1.5F, mass), {rate}};
                auto player = yard.spawn();
                CHECK(deepest_in_prop(yard, player, 1.5s) < 0.01F);
                CHECK(yard.world().props[0].position.y - player->position.y ==
                      Near{1.8 + 0.75, 0.02});
                CHECK(player->grounded);
                CHECK(player.move(0, 1).wait(1.5s)->position.z < -2);
            });
        }
    }
}

TEST_CASE("props_rest_on_riders: a lift that rises into a sleeping crate lifts it by the head") {
    at_each_rate([](std::uint32_t rate) {
        Level level = Ferry{{0, 1, 0}}.level(open_deck(0.5F));
        level.mesh = joined({block({-3, 2.8F, -3}, {-0.6F, 3, 3}),
                             block({0.6F, 2.8F, -3}, {3, 3, 3}), flat_floor(-1)});
        level.props = {{.size = {2, 0.5F, 2}, .position = {0, 3.25F, 0}, .mass = 300}};
        Yard yard{level, {rate}};
        auto player = yard.spawn().wait(1s);
        CHECK(yard.world().props[0].asleep);
        CHECK(deepest_in_prop(yard, player, 1s) < 0.01F);
        CHECK(yard.world().props[0].position.y - player->position.y == Near{1.8 + 0.25, 0.02});
    });
}

TEST_CASE(
    "props_rest_on_riders: a crate between a rider and a roof crushes, and does not swallow") {
    at_each_rate([](std::uint32_t rate) {
        Level level = crate_on_rider(1, 1.5F, 200);
        level.mesh = joined({flat_floor(-1), roof(4.3F, 9)});
        Yard yard{level, {rate}};
        const Actor player = yard.spawn();
        // There is 1 m of room, and then the crate is forced in by most of a radius.
        CHECK(time_until(yard, player, State::dead) == Near{1 + 0.25, 0.15});
    });
}

TEST_CASE("grounded_against_props: a player pushed into a crate is grounded, unlike in rules 1") {
    const auto airborne_ticks_under = [](Rules rules) {
        Yard yard{ram_and({.mass = 5}, 1, 0), {.rules = rules}};
        const Actor player = yard.spawn();
        int ticks = 0;
        yard.play(2s, [&] { ticks += player->grounded ? 0 : 1; });
        return ticks;
    };
    CHECK(airborne_ticks_under(Rules{}) == 0);
    CHECK(airborne_ticks_under(Rules{1}) > 0);
}

TEST_CASE("grounded_against_props: a player between a platform and a light prop can jump") {
    const std::array<PropSpec, 4> props{{{.mass = 5},
                                         {.mass = 50},
                                         {.size = {2, 2.5F, 2}, .mass = 30},
                                         {.shape = PropShape::sphere, .size = {1.5F, 1.5F, 1.5F}}}};
    for (const PropSpec& prop : props) {
        for (const float speed : {0.5F, 2.0F, 12.0F}) {
            for (const float yaw : {0.0F, 37.0F}) {
                CAPTURE(&prop - props.data());
                CAPTURE(speed);
                CAPTURE(yaw);
                at_each_rate([&](std::uint32_t rate) {
                    Yard yard{ram_and(prop, speed, yaw), {rate}};
                    auto player = yard.spawn();
                    bool stands = true;
                    yard.play(1.6s, [&] {
                        stands = stands && player->state == State::idle && player->grounded;
                    });
                    CHECK(stands);
                    float highest = 0;
                    player.prime(Button::jump);
                    yard.play(0.6s, [&] { highest = std::max(highest, player->position.y); });
                    CHECK(highest == within_2_percent(1.2));
                    CHECK(player->health == 100);
                });
            }
        }
    }
}

TEST_CASE("grounded_against_props: a player can jump clear of a heavy crate until it is crushed") {
    at_each_rate([](std::uint32_t rate) {
        for (const bool jumps : {false, true}) {
            CAPTURE(jumps);
            Yard yard{ram_and({.size = {2, 0.8F, 2}, .mass = 500}, 0.25F, 0), {rate}};
            // The gap of 1.1 m fits the capsule for 2.16 s.
            auto player = yard.spawn();
            yard.play(2.4s, [&] { REQUIRE(player->grounded); });
            if (jumps) {
                player.press(Button::jump);
            }
            player.wait(2s);
            CHECK((player->state == State::dead) == !jumps);
        }
    });
}

}  // namespace footfall::test
