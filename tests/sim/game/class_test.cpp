#include "sim/rules/game/players.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

constexpr std::uint8_t scout = 1;
constexpr std::uint8_t giant = 2;

YardOptions with_classes(std::uint32_t rate = default_tick_rate) {
    return {.rate = rate,
            .classes = {{{"move.run_speed", 8},
                         {"jump.height", 2},
                         {"capsule.height", 1},
                         {"capsule.radius", 0.2},
                         {"weapon1.damage", 5}},
                        {{"capsule.height", 3}, {"capsule.radius", 0.8}, {"combat.health", 400}}}};
}

Actor spawn_as(Yard& yard, std::uint8_t player_class, Vec3 place = {}) {
    Actor actor = yard.spawn(place);
    yard.act(set_class, actor.id(), player_class);
    return actor.wait(0.1s);
}

}  // namespace

TEST_CASE("a class's keys replace the scene's for its players only") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), with_classes(rate)};
        auto quick = spawn_as(yard, scout).run().move(0, 1);
        auto plain = yard.spawn(Vec3{5, 0, 0}).run().move(0, 1).wait(2s);
        CHECK(speed_of(quick) == within_2_percent(8));
        CHECK(speed_of(plain) == within_2_percent(5.335));
        float top = 0;
        quick.press(Button::jump);
        yard.play(1.5s, [&] { top = std::max(top, quick->position.y); });
        CHECK(top == within_2_percent(2));
    });
}

TEST_CASE("a class's capsule is what meets walls, roofs and other players") {
    Yard yard{joined({flat_floor(), wall_at(-10),
                      moved_by(block({-2, 1.1F, -8}, {2, 4, -4}), {20, 0, 0})}),
              with_classes()};
    auto big = spawn_as(yard, giant).move(0, 1).wait(6s);
    CHECK(big->height == 3);
    CHECK(big->position.z == Near{-10 + 0.8, 0.01});
    auto follower = spawn_as(yard, scout, {0, 0, -4}).move(0, 1);
    auto under = spawn_as(yard, scout, {20, 0, 0}).move(0, 1).wait(6s);
    CHECK(under->position.z == Near{-10 + 0.2, 0.01});
    // The scout's upper sphere, at 0.8 m, is level with the giant's lower one.
    CHECK(length(horizontal(follower->position - big->position)) == Near{0.8 + 0.2, 0.01});
}

TEST_CASE("a class's capsule is what is hit, and its weapon is what hits") {
    Yard yard{flat_floor(), with_classes()};
    auto big = spawn_as(yard, giant, {1, 0, -8});
    auto plain = yard.spawn(Vec3{1, 0, -4});
    spawn_as(yard, scout).equip(Button::weapon1).press(Button::attack).wait(1s);
    CHECK(plain->health == 100);
    CHECK(big->health == 400 - 5);
}

TEST_CASE(
    "a player keeps its share of health through a change of class, and its class through death") {
    Yard yard{flat_floor(), with_classes()};
    auto player = yard.spawn();
    yard.act(set_health, player.id(), 25.0F);
    yard.act(set_class, player.id(), giant);
    CHECK(player->health == 100);
    yard.act(set_health, player.id(), 0.0F);
    player.wait(3.1s);
    CHECK(player->health == 400);
    CHECK(player->height == 3);
}

TEST_CASE("a player that grows is moved out of a wall, and crouches under a roof") {
    Yard yard{joined({flat_floor(), wall_at(-0.3F), roof(2, 3, -3)}), with_classes()};
    auto player = spawn_as(yard, giant);
    CHECK(player->position.z == Near{-0.3 + 0.8, 0.01});
    CHECK(player->state == State::crouch);
    CHECK(player->height <= 2);
    CHECK(player.move(0, -1).wait(6s)->height == 3);
}

}  // namespace footfall::test
