#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

namespace {

Level with_volume(VolumeKind kind, const Mesh& shape) {
    return {.mesh = flat_floor(), .spawns = {{{20, 0, 0}, 45}}, .volumes = {{"zone", kind, shape}}};
}

}  // namespace

TEST_CASE("at zero health a player dies, and after 3 s respawns as new") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{with_volume(VolumeKind::trigger, {}), {rate, {{"punch.damage", 150}}}};
        auto victim = yard.spawn(Vec3{0, 0, -1}).equip(Button::weapon1);
        auto attacker = yard.spawn().press(Button::attack);
        time_until(yard, victim, State::dead);
        CHECK(victim->health == 0);
        CHECK(yard.events(EventType::hit).at(0).amount == 100);
        CHECK(yard.events(EventType::death).at(0).other == attacker.id());

        attacker.move(0, 1);
        victim.prime(Button::jump).prime(Button::attack);
        CHECK(yard.about(time_until(yard, victim, State::idle), 3));
        CHECK(attacker->position.z < -5);
        CHECK(victim->position == Vec3{20, 0, 0});
        CHECK(victim->yaw == 45);
        CHECK(victim->health == 100);
        CHECK(victim->weapon == 0);
        CHECK(yard.events(EventType::respawn).size() == 1);
        CHECK(yard.events(EventType::projectile_spawn).empty());
    });
}

TEST_CASE("a player dies 50 m below the level") {
    Yard yard{flat_floor(-2, 5)};
    auto player = yard.spawn(Vec3{9, 0, 0});
    time_until(yard, player, State::dead);
    const double ticks_fall = 0.7;
    CHECK(player->position.y == Near{-2 - 50 - ticks_fall / 2, ticks_fall / 2});
}

TEST_CASE("a kill volume kills on a touch, however thin it is and however fast the player") {
    Yard pit{with_volume(VolumeKind::kill, block({-5, -1, -9}, {5, 5, -3}))};
    auto player = pit.spawn().move(0, 1);
    time_until(pit, player, State::dead);
    CHECK(player->position.z == Near{-3 + 0.28 - 0.02, 0.02});

    for (const float height : {300.0F, 301.0F, 302.0F}) {
        Yard sheet{with_volume(VolumeKind::kill, flat_floor(50, 5)), {20}};
        CHECK(time_until(sheet, sheet.spawn(Vec3{0, height, 0}), State::dead) < 7);
    }
}

TEST_CASE("a trigger announces each entry and exit once, and is not solid") {
    Yard yard{with_volume(VolumeKind::trigger, block({-5, -1, -9}, {5, 5, -3}))};
    yard.spawn().move(0, 1).wait(8s);
    REQUIRE(yard.events(EventType::trigger_enter).size() == 1);
    REQUIRE(yard.events(EventType::trigger_leave).size() == 1);
    CHECK(yard.events(EventType::trigger_enter)[0].position.z == Near{-3 + 0.28 - 0.02, 0.02});
    CHECK(yard.events(EventType::trigger_leave)[0].position.z == Near{-9 - 0.28 - 0.02, 0.02});

    const auto visitor = yard.spawn(Vec3{0, 0, -6});
    CHECK(yard.events(EventType::trigger_enter).size() == 2);
    yard.remove(visitor);
    CHECK(yard.events(EventType::trigger_leave).size() == 2);
}

}  // namespace footfall::test
