#include "sim/math/angle.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// How far from what the look meets a throw first strikes a wall that is `away` ahead.
float miss_at_wall(const YardOptions& options, Button weapon, float facing, float away,
                   float pitch = 0) {
    Yard yard{joined({flat_floor(), wall_at(-away)}), options};
    yard.spawn(Vec3{}, facing).equip(weapon).look(0, pitch).press(Button::attack).wait(2s);
    const EventType first =
        weapon == Button::weapon1 ? EventType::projectile_hit : EventType::projectile_bounce;
    const Vec3 place = yard.events(first).at(0).position;
    return distance(place, {0, 1.4F + away * static_cast<float>(tangent(pitch)), -away});
}

}  // namespace

TEST_CASE("with aim_at_look a throw strikes what the look meets, however the body faces") {
    at_each_rate([](std::uint32_t rate) {
        // The projectile's centre stops a radius short of the wall, a little more on a slant.
        const YardOptions options{
            rate, {{"combat.aim_at_look", 1}, {"weapon1.radius", 0.01}, {"weapon2.radius", 0.01}}};
        for (const float facing : {0.0F, 70.0F, 180.0F, -110.0F}) {
            for (const float away : {0.4F, 1.0F, 8.0F}) {
                CAPTURE(facing);
                CAPTURE(away);
                CHECK(miss_at_wall(options, Button::weapon1, facing, away, 20) < 0.025F);
                CHECK(miss_at_wall(options, Button::weapon2, facing, away) < 0.025F);
            }
        }
    });
}

TEST_CASE("without aim_at_look a throw flies beside the look, as far as the hand is") {
    CHECK(miss_at_wall({60, {{"weapon1.radius", 0.01}}}, Button::weapon1, 90, 8) ==
          Near{0.5, 0.01});
}

TEST_CASE("with aim_at_look a throw hits the player that is looked at, where the thrower saw it") {
    for (const int aims : {0, 1}) {
        Yard yard{flat_floor(), {60, {{"combat.aim_at_look", aims}}}};
        auto victim = yard.spawn(Vec3{0, 0, -15});
        yard.spawn(Vec3{}, 90)
            .equip(Button::weapon1)
            .look(0)
            .rewind(10)
            .press(Button::attack)
            .wait(2s);
        CHECK(victim->health == (aims != 0 ? 80 : 100));
    }
}

TEST_CASE("with aim_at_look a throw at the open sky goes along the look") {
    Yard yard{flat_floor(), {60, {{"combat.aim_at_look", 1}}}};
    yard.spawn(Vec3{}, 90).equip(Button::weapon1).look(30, 40).press(Button::attack).wait(0.5s);
    CHECK(distance(yard.world().projectiles.at(0).velocity, heading(30, 40) * 20) < 0.02F);
}

}  // namespace footfall::test
