#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("a weapon takes 0.3 s to draw, and as long to put away first") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn();
        const auto time_to_hold = [&](Button button, int weapon) {
            player.press(button);
            return yard.time_until([&] { return player->weapon == weapon; });
        };
        CHECK(player->weapon == 0);
        CHECK(yard.about(time_to_hold(Button::weapon1, 1), 0.3));
        CHECK(yard.about(time_to_hold(Button::weapon2, 2), 0.6));
        CHECK(yard.about(time_to_hold(Button::weapon2, 0), 0.3));
        CHECK(player->action == Action::none);
        std::vector<std::uint32_t> held;
        for (const Event& event : yard.events(EventType::equip)) {
            held.push_back(event.subject);
        }
        CHECK(held == std::vector<std::uint32_t>{1, 0, 2, 0});
    });
}

TEST_CASE("after the wind-up a projectile appears at the hand and flies along the look") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        yard.spawn(Vec3{}, 90).look(90, 30).equip(Button::weapon1).press(Button::attack);
        const auto& flying = yard.world().projectiles;
        CHECK(yard.about(yard.time_until([&] { return !flying.empty(); }), 0.2));
        const Vec3 hand{-0.5F, 1.4F, -0.25F};
        CHECK(distance(flying.at(0).position, hand) < 1e-5F);
        yard.play(1s);
        const Vec3 way{static_cast<float>(-20 * cosine(30)), 10, 0};
        CHECK(distance(flying.at(0).position, hand + way) < 0.001F);
        CHECK(yard.about(1 + yard.time_until([&] { return flying.empty(); }), 3));
    });
}

TEST_CASE("a stone falls on a parabola and bounces twice") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        yard.spawn().equip(Button::weapon2).press(Button::attack).wait(4s);
        const auto bounces = yard.events(EventType::projectile_bounce);
        REQUIRE(bounces.size() == 2);
        const double first_flight = std::sqrt(2 * (1.4 - 0.1) / 15);
        CHECK(bounces[0].position.z == within_2_percent(-0.5 - 14 * first_flight));
        // Half the speed comes back, and a hop goes both up and down.
        CHECK(bounces[1].position.z == within_2_percent(-0.5 - 14 * 2 * first_flight));
        CHECK(yard.events(EventType::projectile_hit).size() == 1);
    });
}

TEST_CASE("attacks come no faster than the cooldown") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().equip(Button::weapon1);
        yard.play(5s, [&] { player.prime(Button::attack); });
        CHECK(yard.events(EventType::projectile_spawn).size() == 10);
    });
}

TEST_CASE("a player throws while running or jumping, but not while rolling or sliding") {
    const auto throws_after = [](Button move) {
        Yard yard;
        auto player = yard.spawn().equip(Button::weapon1).move(0, 1).wait(0.2s);
        player.press(move).press(Button::attack).wait(1s);
        player.prime(Button::attack).wait(0.1s).press(move).wait(1s);
        return yard.events(EventType::projectile_spawn).size();
    };
    CHECK(throws_after(Button::run) == 2);
    CHECK(throws_after(Button::jump) == 2);
    CHECK(throws_after(Button::roll) == 0);
    CHECK(throws_after(Button::slide) == 0);
}

TEST_CASE("a projectile never hits its thrower") {
    Yard yard{flat_floor()};
    auto player = yard.spawn().look(153.4F).equip(Button::weapon1).press(Button::attack).wait(1s);
    CHECK(yard.world().projectiles.at(0).position.z > 10);
    CHECK(player->health == 100);
}

TEST_CASE("a hit hurts, staggers for 0.3 s and knocks back") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto victim = yard.spawn(Vec3{0.25F, 0, -5}, 180);
        yard.spawn().equip(Button::weapon1).press(Button::attack);
        time_until(yard, victim, State::hit);
        CHECK(victim->health == 80);
        victim.prime(Button::attack).prime(Button::jump);
        CHECK(yard.about(time_until(yard, victim, State::idle), 0.3));
        // 4 m/s, fading at 4 a second.
        CHECK(victim.wait(3s)->position.z == Near{-5 - 1, 0.005});
        CHECK(victim->velocity == Vec3{});
        CHECK(yard.events(EventType::punch).empty());
        CHECK(yard.events(EventType::hit).at(0).other == 2);
    });
}

TEST_CASE("a hit reports the side it came from") {
    for (const auto& [facing, side] : {std::pair{180.0F, Direction::front},
                                       {0.0F, Direction::back},
                                       {90.0F, Direction::left},
                                       {-90.0F, Direction::right}}) {
        Yard yard;
        auto victim = yard.spawn(Vec3{0, 0, -1}, facing);
        yard.spawn().press(Button::attack).wait(0.1s);
        CHECK(victim->direction == side);
        CHECK(yard.events(EventType::hit).at(0).direction == side);
    }
}

TEST_CASE("a punch reaches 0.8 m, takes 10 health and does not go through walls") {
    const auto health_at = [](float gap, const Mesh& between = {}) {
        Yard yard{joined({flat_floor(), between})};
        auto victim = yard.spawn(Vec3{0, 0, -gap - 0.28F});
        yard.spawn().press(Button::attack).wait(1s);
        return victim->health;
    };
    CHECK(health_at(0.79F) == 90);
    CHECK(health_at(0.81F) == 100);
    CHECK(health_at(0.6F, wall_at(-0.4F)) == 100);
}

TEST_CASE("two players that punch each other at once are both hit") {
    Yard yard;
    auto first = yard.spawn();
    auto second = yard.spawn(Vec3{0, 0, -1}, 180);
    first.prime(Button::attack);
    second.press(Button::attack).wait(1s);
    CHECK(first->health == 90);
    CHECK(second->health == 90);
}

TEST_CASE("nothing hurts a roll from 0.05 s to 0.4 s") {
    const auto health_if_struck_at = [](Seconds time) {
        Yard yard{flat_floor(),
                  {.keys = {{"roll.distance", 0}, {"roll.height", 1.8}, {"punch.windup", 0}}}};
        auto attacker = yard.spawn();
        auto victim = yard.spawn(Vec3{0, 0, -1}).prime(Button::roll).wait(time);
        attacker.press(Button::attack);
        return victim->health;
    };
    CHECK(health_if_struck_at(0.033s) == 90);
    CHECK(health_if_struck_at(0.05s) == 100);
    CHECK(health_if_struck_at(0.383s) == 100);
    CHECK(health_if_struck_at(0.4s) == 90);
}

TEST_CASE("an attack is judged against where the attacker saw its target, up to 250 ms back") {
    for (const bool armed : {false, true}) {
        const auto hits = [&](Seconds since_it_left, std::uint32_t rewind) {
            Yard yard{flat_floor(),
                      {.keys = {{"move.run_speed", 60},
                                {"move.response", 1e5},
                                {"punch.windup", 0},
                                {"weapon1.windup", 0},
                                {"weapon1.speed", 60}}}};
            auto attacker = yard.spawn();
            auto victim = yard.spawn(Vec3{0.1F, 0, armed ? -1.5F : -0.9F});
            if (armed) {
                attacker.equip(Button::weapon1);
            }
            attacker.wait(1s);
            victim.run().move(1, 0).wait(since_it_left);
            attacker.rewind(rewind).press(Button::attack).wait(1s);
            return victim->health < 100;
        };
        CHECK(!hits(0.1s, 0));
        CHECK(hits(0.1s, 8));
        CHECK(hits(0.2s, 255));
        CHECK(!hits(0.3s, 255));
    }
}

}  // namespace footfall::test
