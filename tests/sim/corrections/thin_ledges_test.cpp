#include "tests/sim/collision/setting.hpp"

namespace footfall::test {
namespace {

Mesh courses(float rise, float depth, float height = 3) {
    Mesh mesh = flat_floor();
    for (int i = 0; static_cast<float>(i) * rise < height; ++i) {
        const float y = static_cast<float>(i) * rise;
        const float z = -1 - static_cast<float>(i) * depth;
        add_quad(mesh, {-9, y, z}, {9, y, z}, {9, y + rise, z}, {-9, y + rise, z});
        add_quad(mesh, {-9, y + rise, z}, {9, y + rise, z}, {9, y + rise, z - depth},
                 {-9, y + rise, z - depth});
    }
    return mesh;
}

float highest_in(Yard& yard, const Actor& player, Seconds time) {
    float highest = 0;
    yard.play(time, [&] { highest = std::max(highest, player->position.y); });
    return highest;
}

}  // namespace

TEST_CASE("thin_ledges: a wall of courses set back by 5 mm is no stairs, unlike in rules 1") {
    const auto height_under = [](Rules rules) {
        // In rules 1 it is rounding that lets a player up, so the wall stands in several places.
        float highest = 0;
        for (const float z : {0.0F, -0.5F, -1.0F, -1.3F, -2.0F, -2.2F}) {
            Yard yard{moved_by(courses(0.25F, 0.005F, 6), {0, 0, z}), {.rules = rules}};
            highest = std::max(highest, highest_in(yard, yard.spawn().move(0, 1), 3s));
        }
        return highest;
    };
    CHECK(height_under(Rules{}) == 0);
    CHECK(height_under(Rules{1}) > 5);
}

TEST_CASE("thin_ledges: steps never climb a face of 77 degrees or more") {
    for (const float rise : {0.05F, 0.15F, 0.22F, 0.3F}) {
        for (const float degrees : {77.0F, 83.0F, 89.0F}) {
            CAPTURE(rise);
            CAPTURE(degrees);
            const Mesh wall = courses(rise, rise / static_cast<float>(tangent(degrees)), 1.5F);
            in_each_setting([&](const Setting& setting) {
                Yard yard = setting.yard(wall);
                const Actor straight = setting.spawn(yard).move(0, 1);
                CHECK(highest_in(yard, straight, 0.6s) < 0.01F);
                const Actor slanting = setting.spawn(yard, {2, 0, 0}, -65).move(0, 1);
                CHECK(highest_in(yard, slanting, 0.8s) < 0.01F);
            });
        }
    }
}

TEST_CASE("thin_ledges: jumps gain no foothold on them") {
    in_each_setting([](const Setting& setting) {
        Yard yard = setting.yard(courses(0.25F, 0.04F));
        auto player = setting.spawn(yard).move(0, 1);
        float highest = 0;
        yard.play(3s, [&] { highest = std::max(highest, player.prime(Button::jump)->position.y); });
        CHECK(highest == within_2_percent(1.2));
    });
}

TEST_CASE("thin_ledges: stairs with 10 cm treads are climbed and descended, at any angle") {
    for (const float rise : {0.1F, 0.2F, 0.3F}) {
        for (const float facing : {0.0F, 50.0F}) {
            CAPTURE(rise);
            CAPTURE(facing);
            in_each_setting([&](const Setting& setting) {
                Yard yard = setting.yard(joined({flat_floor(), stairs(8, rise, 0.1F, -1)}));
                auto player = setting.spawn(yard, {}, facing).move(0, 1).wait(1.2s);
                CHECK(player->position.y == Near{8 * rise, 0.001});
                CHECK(player.move(0, -1).wait(2s)->position.y == 0);
            });
        }
    }
}

TEST_CASE("thin_ledges: a moulding is no bar to a step, and no help past the step height") {
    in_each_setting([](const Setting& setting) {
        const auto height_after = [&](float lip, float top) {
            Yard yard = setting.yard(joined({flat_floor(), ledge(lip, -1), ledge(top, -1.025F)}));
            return setting.spawn(yard).move(0, 1).wait(1s)->position.y;
        };
        CHECK(height_after(0.18F, 0.3F) == Near{0.3, 0.001});
        CHECK(height_after(0.25F, 0.45F) == 0);
    });
}

TEST_CASE("thin_ledges: stairs are climbed while brushing the wall beside them") {
    in_each_setting([](const Setting& setting) {
        Yard yard = setting.yard(
            joined({flat_floor(), stairs(8, 0.25F, 0.1F, -1), block({0.3F, 0, -50}, {1, 9, 9})}));
        CHECK(setting.spawn(yard, {}, -30).move(0, 1).wait(1.2s)->position.y == Near{2, 0.001});
    });
}

}  // namespace footfall::test
