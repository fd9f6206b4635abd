// Props among players and platforms, and as a part of the world's state.

#include <thread>

#include <doctest/doctest.h>

#include "sim/playground/playground.hpp"
#include "sim/state/platform.hpp"
#include "tests/sim/collision/prop_table.hpp"

namespace footfall::props {
namespace {

/// Boxes, balls and barrels that rain on the playground's stairs, ferry and turntable.
Level downpour(int count) {
    Level level = playground_level();
    for (int i = 0; i < count; ++i) {
        constexpr std::array<Vec3, 3> targets{{{-13, 3, -20}, {14.2F, 3, 27.5F}, {27, 2, 13}}};
        const auto n = static_cast<float>(i);
        const Vec3 at = targets[i / 3 % 3] + with_height(heading(97 * n) * 0.8F, 0.35F * n);
        PropSpec prop =
            i % 3 == 0 ? barrel(at) : PropSpec{.size = {0.7F, 0.5F, 0.9F}, .position = at};
        prop.shape = i % 3 == 1 ? PropShape::sphere : prop.shape;
        prop.rotation = turn_about({1, n, 2}, 40 * n);
        level.props.push_back(prop);
    }
    return level;
}

TEST_CASE("a player stops a sliding box, and standing on one does not disturb it") {
    Table table{{.mesh = tiled_floor(), .props = {{.position = {0, 0.5F, 0}, .friction = 0.1F}}}};
    table.players = {{{{3, 0, 0}, 0.28F, 1.8F}}};
    table.launch(0, {5, 0, 0});
    table.wait(3);
    CHECK(table.props[0].position.x == doctest::Approx(3 - 0.28 - 0.5).epsilon(0.01));

    const Prop before = table.props[0];
    table.players = {{{before.position + Vec3{0.3F, 0.49F, 0}, 0.28F, 1.8F}}};
    table.launch(0, {});
    table.wait(1);
    CHECK(length(table.props[0].position - before.position) < 0.001F);
    CHECK(table.all_asleep());
}

TEST_CASE("a box that lands on a player's head falls when the player leaves") {
    Table table{{.mesh = tiled_floor(), .props = {{.position = {0, 2.4F, 0}}}}};
    table.players = {{{{0, 0, 0}, 0.28F, 1.8F}}};
    table.wait(1);
    CHECK(table.props[0].position.y > 2.2F);
    table.players.clear();
    table.wait(2);
    CHECK(table.props[0].position.y == doctest::Approx(0.5).epsilon(0.002));
}

TEST_CASE("a prop rides a lift, a ferry and a turntable") {
    const Mesh deck = box_mesh({8, 0.5F, 8});
    for (const std::uint32_t rate : {20U, 60U, 240U}) {
        for (const Platform& platform :
             {Platform{deck, {{0, 1, 0}, {0, 90, 0}}, 2},
              Platform{deck, {{0, 1, 0}, {90, 1, 0}}, 2}, Platform{deck, {{0, 1, 0}}, 0, 45}}) {
            CAPTURE(rate);
            CAPTURE(platform.path.back().x + platform.spin);
            Table table{{.mesh = tiled_floor(),
                         .platforms = {platform},
                         .props = {{.position = {0, 1.75F, 2}}}},
                        rate};
            const auto seat = [&] {
                const PlatformPose pose = pose_of(platform, static_cast<double>(table.tick), rate);
                return turned(table.props[0].position - pose.position, sin_cos(-pose.yaw));
            };
            table.wait(2);
            const Vec3 first_seat = seat();
            table.wait(20);
            CHECK(length(seat() - first_seat) < 0.02F);
            CHECK(std::abs(seat().y - 0.75F) < 0.005F);
        }
    }
}

TEST_CASE("a platform wakes a sleeping prop and sweeps it along") {
    Table table{{.mesh = tiled_floor(),
                 .platforms = {{box_mesh({1, 2, 4}), {{-5, 1, 0}, {5, 1, 0}}, 1}},
                 .props = {{.position = {0, 0.5F, 0}, .friction = 0.3F}}}};
    table.wait(3);
    CHECK(table.all_asleep());
    table.wait(5);
    CHECK(table.props[0].position.x == doctest::Approx(3 + 0.5 + 0.5).epsilon(0.01));
}

TEST_CASE("a prop that falls out of the level returns to where it began") {
    const Vec3 home{1, 0.5F, 0};
    Table table{{.mesh = tiled_floor(0, 2), .props = {{.position = home}}}};
    table.launch(0, {8, 0, 0});
    table.wait(2);
    CHECK(table.props[0].position.y < -10);
    table.wait(3);
    CHECK(length(table.props[0].position - home) < 0.001F);
    CHECK(table.all_asleep());
}

TEST_CASE("props restored into fresh dynamics have the same future, bit for bit") {
    Table table{downpour(36), 30};
    table.players = {{{{-13, 0, -17.5F}, 0.28F, 1.8F}}};
    for (int tick = 0; tick < 240; ++tick) {
        std::vector<Prop> copy = table.props;
        PropDynamics{table.level, table.tree, table.rate, begin_awake}.step(copy, table.tick,
                                                                            table.players, {});
        table.step();
        REQUIRE(copy == table.props);
    }
}

TEST_CASE("sessions on several threads get the result of one alone") {
    const auto play = [](std::vector<Prop>& result) {
        Table table{downpour(18)};
        table.wait(2);
        result = table.props;
    };
    std::array<std::vector<Prop>, 3> results;
    play(results[0]);
    {
        const std::jthread one{play, std::ref(results[1])};
        const std::jthread other{play, std::ref(results[2])};
    }
    CHECK(results[1] == results[0]);
    CHECK(results[2] == results[0]);
}

TEST_CASE("a heap of props ends above the floor and inside the walls") {
    Table table{downpour(45)};
    table.wait(10);
    for (const Prop& prop : table.props) {
        CHECK(contains({{-36, 0.2F, -36}, {36, 6, 36}}, {prop.position, prop.position}));
    }
}

TEST_CASE("the playground's props are at rest as it has them") {
    Table table{playground_level()};
    table.wait(1);
    CHECK(table.all_asleep());
    for (std::size_t i = 0; i < table.props.size(); ++i) {
        CHECK(length(table.props[i].position - table.level.props[i].position) < 0.003F);
    }
}

}  // namespace
}  // namespace footfall::props
