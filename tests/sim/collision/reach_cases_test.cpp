// The same kind of cases, for what reaches out from a player: its shots and its feet.

#include "tests/sim/collision/setting.hpp"

namespace footfall::test {

TEST_CASE("fast shot: it hits a wall of no thickness") {
    in_each_setting([&](const Setting& setting) {
        Yard yard = setting.yard(joined({flat_floor(), wall_at(-10)}),
                                 {.keys = {{"weapon1.speed", 500}, {"weapon1.radius", 0.05}}});
        setting.spawn(yard).equip(Button::weapon1).press(Button::attack).wait(1s);
        const auto hits = yard.events(EventType::projectile_hit);
        REQUIRE(hits.size() == 1);
        CHECK(setting.local(hits[0].position).z == Near{-9.95, 0.001});
    });
}

TEST_CASE("crossing: a shot hits a runner whose path it crosses within one tick") {
    // In the tick, the runner goes from 1 m left of the line of fire to 1 m right of it, and the
    // shot from 5 m before the runner to 5 m past.
    for (const float yaw : case_yaws) {
        const Setting setting{20, yaw};
        Yard yard = setting.yard(flat_floor(), {.keys = {{"move.run_speed", 40},
                                                         {"move.response", 1e5},
                                                         {"weapon1.speed", 200},
                                                         {"weapon1.windup", 0}}});
        auto runner = setting.spawn(yard, {-0.75F, 0, -5.5F});
        setting.spawn(yard).equip(Button::weapon1).press(Button::attack);
        runner.run().move(1, 0);
        yard.tick();
        CHECK(setting.local(runner->position).x == Near{1.25, 0.01});
        CHECK(runner->health == 80);
    }
}

TEST_CASE("point blank: a throw spawns and hits on the near side") {
    for (const Button weapon : {Button::weapon1, Button::weapon2}) {
        in_each_setting([&](const Setting& setting) {
            const auto first_touch = [&](const Mesh& obstacle, float pitch, bool someone) {
                Yard yard = setting.yard(joined({flat_floor(), obstacle}));
                if (someone) {
                    setting.spawn(yard, {0, 0, -0.56F});
                }
                setting.spawn(yard)
                    .look(setting.yaw, pitch)
                    .equip(weapon)
                    .press(Button::attack)
                    .wait(1s);
                CHECK(yard.events(EventType::projectile_spawn).size() == 1);
                const auto bounces = yard.events(EventType::projectile_bounce);
                return bounces.empty() ? yard.events(EventType::projectile_hit).at(0) : bounces[0];
            };
            CHECK(setting.local(first_touch(wall_at(-0.28F), 0, false).position).z > -0.28F);
            CHECK(first_touch(roof(1.801F, 5), 80, false).position.y == Near{1.68, 0.04});
            CHECK(first_touch({}, 0, true).other == 1);
        });
    }
}

TEST_CASE("downhill feet: each sole lies on the slope") {
    for (const float slope : {10.0F, 25.0F, 40.0F}) {
        in_each_setting([&](const Setting& setting) {
            Yard yard = setting.yard(incline(slope));
            const Ik down = setting.spawn(yard, {0, 0.2F, 0}, 180).wait(1.5s)->ik;
            const Ik across = setting.spawn(yard, {3, 0.2F, 0}, 90).wait(1.5s)->ik;
            for (const auto foot : {&Ik::left, &Ik::right}) {
                CHECK((down.*foot).pitch == Near{-slope, 0.1});
                CHECK((down.*foot).roll == Near{0, 0.1});
                CHECK((across.*foot).pitch == Near{0, 0.1});
                CHECK((across.*foot).roll == Near{slope, 0.1});
            }
        });
    }
}

}  // namespace footfall::test
