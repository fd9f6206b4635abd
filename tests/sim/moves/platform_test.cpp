#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

namespace {

/// A floor at -5, and a 6 m platform whose top starts at height 0.
Level with_platform(Vec3 path_end, float speed, float spin = 0, const Mesh& more = {}) {
    const Vec3 start{0, -0.25F, 0};
    return {.mesh = joined({flat_floor(-5), more}),
            .platforms = {{box_mesh({6, 0.5F, 6}), {start, start + path_end}, speed, spin}}};
}

/// How far along its path of this length a platform is when the world's tick is next.
double gone(const Yard& yard, double speed, double path_length) {
    const double way =
        std::fmod(static_cast<double>(yard.world().tick) * yard.dt() * speed, 2 * path_length);
    return way < path_length ? way : 2 * path_length - way;
}

}  // namespace

TEST_CASE("lift: a rider keeps its place and its feet on the platform for a minute") {
    for (const Vec3 way : {Vec3{0, 5, 0}, Vec3{3, 0, -4}, Vec3{3, 4, 0}}) {
        at_each_rate([&](std::uint32_t rate) {
            Yard yard{with_platform(way, 2), {rate}};
            auto player = yard.spawn(Vec3{1, 0, 2});
            float drift = 0;
            bool steady = true;
            yard.play(60s, [&] {
                const Vec3 expected =
                    Vec3{1, 0, 2} + way * static_cast<float>(gone(yard, 2, 5) / 5);
                drift = std::max({drift, distance(player->position, expected),
                                  std::fabs(player->ik.left.target.y - expected.y - 0.05F)});
                steady = steady && player->grounded && player->ground_speed == 0;
            });
            CHECK(drift < 0.005F);
            CHECK(steady);
        });
    }
}

TEST_CASE("lift: a rider turns with a spinning platform for a minute") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{with_platform({}, 0, 50), {rate}};
        auto player = yard.spawn(Vec3{2.5F, 0, 0}).wait(60s);
        const auto turn =
            static_cast<float>(50 * yard.dt() * static_cast<double>(yard.world().tick));
        CHECK(distance(player->position, turned_by(Vec3{2.5F, 0, 0}, turn)) < 0.01F);
        CHECK(sine(player->yaw - turn) == Near{0, 0.005});
    });
}

TEST_CASE("a rider keeps the platform's velocity in a jump, and lands where it stood") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{with_platform({30, 40, 0}, 5), {rate}};
        auto player = yard.spawn().wait(1s).press(Button::jump);
        CHECK(player->velocity.x == within_2_percent(3));
        CHECK(player->velocity.y == Near{4 + 6 - 15 * yard.dt(), 0.01});
        player.wait(2s);
        CHECK(player->state == State::idle);
        CHECK(player->position.x == Near{0.6 * gone(yard, 5, 50), 0.001});
        CHECK(player->position.y == Near{0.8 * gone(yard, 5, 50), 0.005});
    });
}

TEST_CASE("a jump on a sinking lift is the jump that it is on the ground") {
    for (const float speed : {2.5F, 6.5F}) {
        at_each_rate([&](std::uint32_t rate) {
            Level level = with_platform({0, -40, 0}, speed);
            level.mesh = flat_floor(-50);
            Yard yard{level, {rate}};
            auto player = yard.spawn().wait(0.5s).press(Button::jump);
            CHECK(yard.time_until([&] { return player->grounded; }) == Near{0.8, 1.01 * yard.dt()});
            CHECK(player->state == State::idle);
        });
    }
}

TEST_CASE("a player placed wholly inside a platform or a prop comes out on top") {
    const Platform crate{box_mesh({2, 2, 2}), {{0, 1, 0}}};
    for (const Level& level :
         {Level{.mesh = flat_floor(), .platforms = {crate}},
          Level{.mesh = flat_floor(), .props = {{.size = {2, 2, 2}, .position = {0, 1, 0}}}}}) {
        Yard yard{level};
        CHECK(yard.spawn().wait(1s)->position.y == Near{2, 0.01});
    }
}

TEST_CASE("a platform that pushes a player into a light prop moves both, and a heavy one crushes") {
    at_each_rate([](std::uint32_t rate) {
        const auto pushed_into = [&](float mass) {
            Yard yard{Level{.mesh = flat_floor(),
                            .platforms = {{box_mesh({4, 2, 1}), {{0, 1, 1.5F}, {0, 1, -50}}, 2}},
                            .props = {{.position = {0, 0.5F, -2}, .mass = mass}}},
                      {rate}};
            return *yard.spawn().wait(3s);
        };
        CHECK(pushed_into(5).health == 100);
        CHECK(pushed_into(5).position.z == Near{1 - 6 - 0.28, 0.11});
        CHECK(pushed_into(500).state == State::dead);
    });
}

TEST_CASE("a player stops a prop that another pushes at it") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{Level{.mesh = flat_floor(), .props = {{.position = {0, 0.5F, -2}}}}, {rate}};
        auto bystander = yard.spawn(Vec3{0, 0, -4});
        yard.spawn().move(0, 1).wait(5s);
        CHECK(bystander->position.z == Near{-4, 0.05});
    });
}

TEST_CASE("a player wedged between a wall and a platform falls when the platform leaves") {
    at_each_rate([](std::uint32_t rate) {
        // The gap is 0.5 m at first, and 0.56 m lets the capsule through.
        const Platform door{box_mesh({4, 2, 2}), {{0, 1, 1.22F}, {0, 1, 9}}, 0.02F};
        Yard yard{Level{.mesh = joined({flat_floor(), wall_at(-0.28F)}), .platforms = {door}},
                  {rate}};
        auto player = yard.spawn(Vec3{0, 2.2F, 0}).wait(1s);
        CHECK(player->position.y > 1.7F);
        CHECK(player.wait(5s)->position.y == 0);
    });
}

TEST_CASE("a wall scrapes a rider off its platform") {
    Yard yard{with_platform({0, 0, -20}, 2, 0, wall_at(-2))};
    auto player = yard.spawn();
    yard.play(5s, [&] { CHECK(player->position.z > -1.721F); });
    CHECK(player->position.y == -5);
    CHECK(player->health == 100);
}

TEST_CASE("a platform pushes a player aside, and crushes it against a wall") {
    for (const float speed : {2.0F, 30.0F}) {
        CAPTURE(speed);
        at_each_rate([&](std::uint32_t rate) {
            const Platform ram{box_mesh({4, 2, 0.1F}), {{0, 1, 2.05F}, {0, 1, -100}}, speed};
            Yard yard{Level{.mesh = joined({flat_floor(), wall_at(-8)}), .platforms = {ram}},
                      {rate}};
            auto player = yard.spawn().wait(Seconds{6 / speed});
            CHECK(player->position.z == Near{2 - gone(yard, speed, 102.05) - 0.28, 0.002});
            CHECK(player->health == 100);
            player.wait(Seconds{5 / speed});
            CHECK(player->state == State::dead);
            CHECK(player->position.z > -7.721F);
        });
    }
}

TEST_CASE("a platform crushes a player against a floor or a ceiling") {
    at_each_rate([](std::uint32_t rate) {
        Yard below{with_platform({0, -6, 0}, 2), {rate}};
        auto player = below.spawn(Vec3{0, -5, 0});
        CHECK(time_until(below, player, State::dead) == Near{(4.5 - 1.8) / 2, 0.06});
        below.play(1s, [&] { CHECK(player->position.y >= -5); });

        Yard above{with_platform({0, 6, 0}, 2, 0, roof(4, 9)), {rate}};
        player = above.spawn();
        CHECK(time_until(above, player, State::dead) == Near{(4 - 1.8) / 2, 0.06});
        CHECK(player.wait(1s)->position.y < 2.201F);
    });
}

TEST_CASE(
    "a lift that rises through the floor takes a player up, and leaves it there coming down") {
    Yard yard{with_platform({0, 3, 0}, 2, 0, flat_floor(1))};
    auto player = yard.spawn(Vec3{0, 1, 0});
    yard.play(6s,
              [&] { CHECK(player->position.y == Near{std::max(1.0, gone(yard, 2, 3)), 0.005}); });
}

TEST_CASE("projectiles hit and bounce off a platform") {
    const Platform board{box_mesh({4, 4, 0.2F}), {{-1, 2, -5.1F}, {1, 2, -5.1F}}, 1};
    Yard yard{Level{.mesh = flat_floor(), .platforms = {board}}};
    auto player = yard.spawn().equip(Button::weapon1).press(Button::attack).wait(1s);
    CHECK(yard.events(EventType::projectile_hit).at(0).position.z == Near{-4.85, 0.001});
    player.look(0, 15).equip(Button::weapon2).press(Button::attack).wait(0.75s);
    CHECK(yard.events(EventType::projectile_bounce).at(0).position.z == Near{-4.9, 0.001});
    CHECK(yard.world().projectiles.at(0).velocity.z > 0);
}

TEST_CASE("a player pushes a light prop and is stopped by a heavy one") {
    at_each_rate([](std::uint32_t rate) {
        const auto walk_into = [&](float mass) {
            Yard yard{
                Level{.mesh = flat_floor(), .props = {{.position = {0, 0.5F, -2}, .mass = mass}}},
                {rate}};
            auto player = yard.spawn().move(0, 1).wait(4s);
            CHECK(player->position.z - yard.world().props[0].position.z == Near{0.85, 0.1});
            return player->position.z;
        };
        CHECK(walk_into(20) < -6);
        CHECK(walk_into(200) == Near{-1.5 + 0.28, 0.005});
    });
}

TEST_CASE("a player stands on a prop without jitter and lets it sleep") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{Level{.mesh = flat_floor(), .props = {{.position = {0, 0.5F, 0}, .mass = 1}}},
                  {rate}};
        auto player = yard.spawn(Vec3{0.3F, 2, 0.3F}).wait(3s);
        yard.play(2s, [&] { CHECK(length(player->velocity) < 1e-4F); });
        CHECK(player->position.y == Near{1, 0.005});
        CHECK(distance(yard.world().props[0].position, {0, 0.5F, 0}) < 0.005F);
        CHECK(yard.world().props[0].asleep);
    });
}

TEST_CASE("a projectile knocks a prop about") {
    Yard yard{Level{.mesh = flat_floor(),
                    .props = {{.size = {1, 1.6F, 1}, .position = {0.25F, 0.8F, -5}, .mass = 10}}}};
    yard.spawn().equip(Button::weapon1).wait(2s).press(Button::attack).wait(3s);
    CHECK(yard.world().props[0].position.z < -5.3F);
}

}  // namespace footfall::test
