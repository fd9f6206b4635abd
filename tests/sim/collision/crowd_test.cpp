// What players are to one another.

#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// How far two capsules of the default radius reach into each other.
float overlap_of(const Actor& one, const Actor& other) {
    const Vec3 way = other->position - one->position;
    const float apart =
        std::max({0.0F, way.y - one->height + 0.56F, 0.56F - way.y - other->height});
    return 0.56F - length(with_height(horizontal(way), apart));
}

/// Four walls about the origin, too near for two players side by side.
Mesh shaft(float half_width) {
    const Mesh wall = wall_at(-half_width);
    return joined(
        {flat_floor(), wall, turned_by(wall, 90), turned_by(wall, 180), turned_by(wall, 270)});
}

}  // namespace

TEST_CASE("players block one another") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto first = yard.spawn();
        auto second = yard.spawn(Vec3{0, 0, -4}, 180);
        first.run().move(0, 1);
        second.run().move(0, 1);
        yard.play(2s, [&] { CHECK(distance(first->position, second->position) > 0.559F); });
        CHECK(first->position.z == Near{-2 + 0.28, 0.001});
        CHECK(second->position.z == Near{-2 - 0.28, 0.001});

        second.move(0, 0).wait(1s);
        CHECK(second->position.z == Near{-2 - 0.28, 0.001});
    });
}

TEST_CASE("a player that falls on another slides off, and neither enters nor moves it") {
    for (const float aside : {0.15F, 0.3F, 0.5F}) {
        for (const float height : {2.0F, 5.0F, 60.0F}) {
            CAPTURE(aside);
            CAPTURE(height);
            at_each_rate([&](std::uint32_t rate) {
                Yard yard{flat_floor(), {rate}};
                const auto lower = yard.spawn();
                const auto upper = yard.spawn(Vec3{0.6F * aside, height, 0.8F * aside});
                float deepest = 0;
                yard.play(4s, [&] { deepest = std::max(deepest, overlap_of(lower, upper)); });
                CHECK(deepest < 0.001F);
                CHECK(lower->position == Vec3{});
                CHECK(upper->position.y == 0);
            });
        }
    }
}

TEST_CASE("a player that steps down beside another's head does not drop into it") {
    for (int centimetres = 60; centimetres < 100; ++centimetres) {
        CAPTURE(centimetres);
        const float aside = 0.01F * static_cast<float>(centimetres);
        Yard yard{joined({flat_floor(-1.5F), block({-2, -2, 0.3F - aside}, {2, 0, 2}),
                          block({-2, 0, 0}, {2, 0.28F, 2})}),
                  {30}};
        const auto lower = yard.spawn(Vec3{0, -1.5F, -aside});
        auto upper = yard.spawn(Vec3{0, 0.28F, 1});
        upper.run().move(0, 1);
        float deepest = 0;
        yard.play(1s, [&] { deepest = std::max(deepest, overlap_of(lower, upper)); });
        CHECK(deepest < 0.001F);
        CHECK(upper->position.z < 0);
    }
}

TEST_CASE("a player stands on the crown of another's head, until that one walks away") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto lower = yard.spawn();
        auto upper = yard.spawn(Vec3{0, 4, 0}).wait(2s);
        CHECK(distance(upper->position, {0, 1.8F, 0}) < 0.002F);
        CHECK(upper->state == State::idle);
        CHECK(lower.move(0, 1).wait(2s)->position.z < -3.5F);
        CHECK(upper->position.y == 0);
    });
}

TEST_CASE("in a shaft, players stack and rest, and only the top one can jump") {
    for (const float half_width : {0.29F, 0.4F}) {
        CAPTURE(half_width);
        at_each_rate([&](std::uint32_t rate) {
            Yard yard{shaft(half_width), {rate}};
            auto middle = yard.spawn(Vec3{0.005F, 12, 0});
            auto bottom = yard.spawn(Vec3{0, 10, 0});
            auto top = yard.spawn(Vec3{0, 14, 0.005F});
            float deepest = 0;
            const auto watch = [&] {
                deepest = std::max({deepest, overlap_of(bottom, middle), overlap_of(middle, top)});
            };
            yard.play(4s, watch);
            CHECK(yard.events(EventType::land).size() == 3);
            CHECK(top->velocity == Vec3{});
            CHECK(top->position.y == Near{3.6, 0.002});

            bottom.prime(Button::jump);
            yard.play(1s, [&] { CHECK(bottom->position.y < 0.002F); });
            top.prime(Button::jump);
            yard.play(0.4s, watch);
            CHECK(top->position.y - 3.6 == within_2_percent(1.2));

            yard.remove(bottom);
            yard.play(2s, [&] { deepest = std::max(deepest, overlap_of(middle, top)); });
            CHECK(middle->position.y == 0);
            CHECK(top->position.y == Near{1.8, 0.002});
            CHECK(deepest < 0.002F);
        });
    }
}

TEST_CASE("a player that jumps into a falling one does not enter it") {
    for (const float height : {2.5F, 3.3F, 4.1F}) {
        at_each_rate([&](std::uint32_t rate) {
            Yard yard{shaft(0.3F), {rate}};
            auto lower = yard.spawn();
            const auto upper = yard.spawn(Vec3{0, height, 0});
            lower.prime(Button::jump);
            float deepest = 0;
            yard.play(2s, [&] { deepest = std::max(deepest, overlap_of(lower, upper)); });
            CHECK(deepest < 0.002F);
            CHECK(upper->position.y == Near{1.8, 0.002});
        });
    }
}

TEST_CASE("a roll that ends under another player crouches, until that one has gone") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{shaft(0.3F), {rate}};
        auto lower = yard.spawn().press(Button::roll);
        const auto upper = yard.spawn(Vec3{0, 1.2F, 0}).wait(5s);
        CHECK(lower->state == State::crouch);
        CHECK(overlap_of(lower, upper) == Near{0, 0.002});
        yard.remove(upper);
        CHECK(lower->state == State::idle);
        CHECK(lower->height == 1.8F);
    });
}

TEST_CASE("a player on another's head is raised with it") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{Level{.mesh = shaft(0.3F),
                        .platforms = {{box_mesh({1, 1, 1}), {{0, -4.5F, 0}, {0, 90, 0}}, 2}}},
                  {rate}};
        const auto lower = yard.spawn();
        const auto upper = yard.spawn(Vec3{0, 2, 0}).wait(5s);
        CHECK(lower->position.y > 5.9F);
        // It follows a tick later.
        CHECK(overlap_of(lower, upper) == Near{2 * yard.dt(), 0.005});
    });
}

TEST_CASE(
    "two players that slide into one pit wedge each other, and one falls in when the other goes") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{joined({ramp(60, 9, 0), turned_by(ramp(60, 9, 0), 180)}), {rate}};
        const auto first = yard.spawn(Vec3{0, 4, 2});
        const auto second = yard.spawn(Vec3{0, 4, -2});
        float deepest = 0;
        yard.play(3s, [&] { deepest = std::max(deepest, overlap_of(first, second)); });
        CHECK(deepest < 0.002F);
        CHECK((first->grounded && second->grounded));
        CHECK(second->velocity == Vec3{});
        yard.remove(first);
        yard.play(1s);
        CHECK(second->position.y == Near{0.28 / cosine(60) - 0.28, 0.005});
    });
}

TEST_CASE("overlapping players are eased apart, but not through a wall") {
    Yard yard{joined({flat_floor(), wall_at(-0.3F)})};
    std::vector<Actor> players;
    players.reserve(12);
    for (int i = 0; i < 12; ++i) {
        players.push_back(yard.spawn());
    }
    yard.play(5s, [&] { CHECK(speed_of(players[0]) <= 3.001F); });
    for (const Actor& player : players) {
        CHECK(player->position.z > -0.021F);
        CHECK(player->velocity == Vec3{});
        for (const Actor& other : players) {
            CHECK((other.id() == player.id() ||
                   distance(player->position, other->position) > 0.555F));
        }
    }
}

TEST_CASE("overlapping players are eased apart while they run at each other") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto first = yard.spawn().run().move(0, 1);
        auto second = yard.spawn(Vec3{0, 0, -0.2F}, 180).run().move(0, 1).wait(0.5s);
        CHECK(overlap_of(first, second) == Near{0, 0.001});
    });
}

TEST_CASE("a heap of 200 players at one place comes apart") {
    Yard yard{flat_floor(), {20}};
    Simulator simulator{yard.scene()};
    World world = yard.world();
    TickInput input{.commands = std::vector<Command>(200)};
    for (PlayerId id = 1; id <= input.commands.size(); ++id) {
        input.joins.push_back({id, Vec3{}});
    }
    for (int tick = 0; tick < 600; ++tick) {
        simulator.step(world, input);
        input.joins.clear();
    }
    float nearest = 1;
    for (std::size_t i = 0; i < world.players.size(); ++i) {
        for (const Player& other : std::span{world.players}.first(i)) {
            nearest = std::min(nearest, distance(other.position, world.players[i].position));
        }
    }
    CHECK(nearest > 0.55F);
}

TEST_CASE("256 players join at two spawn points without overlap") {
    Yard yard{
        Level{.mesh = joined({flat_floor(), wall_at(-2)}), .spawns = {{{}, 90}, {{5, 0, 0}, 90}}}};
    for (int i = 0; i < 256; ++i) {
        const auto player = yard.spawn(std::nullopt);
        CHECK(player->yaw == 90);
        CHECK(player->position.z > -2);
        CHECK(player->velocity == Vec3{});
    }
}

}  // namespace footfall::test
