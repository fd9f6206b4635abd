#include <thread>

#include <doctest/doctest.h>

#include "sim/collision/prop_dynamics.hpp"
#include "sim/math/angle.hpp"
#include "sim/playground/playground.hpp"
#include "sim/state/platform.hpp"

namespace footfall::props {
namespace {

constexpr float g = 9.81F;
constexpr std::array<std::uint32_t, 5> rates{20, 30, 60, 144, 240};

/// Squares of one metre, tilted about the z axis so that +x is uphill.
Mesh tiled_floor(float degrees = 0, int half = 12) {
    const SinCos tilt = sin_cos(degrees);
    const auto at = [&](int x, int z) {
        return Vec3{tilt.cos, tilt.sin, 0} * static_cast<float>(x) +
               Vec3{0, 0, static_cast<float>(z)};
    };
    Mesh mesh;
    for (int x = -half; x < half; ++x) {
        for (int z = -half; z < half; ++z) {
            add_quad(mesh, at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
        }
    }
    return mesh;
}

Quat turn_about(Vec3 axis, float degrees) {
    const SinCos half = sin_cos(degrees / 2);
    const Vec3 part = normalized(axis) * half.sin;
    return {part.x, part.y, part.z, half.cos};
}

PropSpec barrel(Vec3 position) {
    PropSpec prop{.shape = PropShape::hull, .position = position};
    for (int i = 0; i < 24; ++i) {
        prop.points.push_back(
            with_height(heading(30 * static_cast<float>(i)) * 0.4F, i < 12 ? -0.5F : 0.5F));
    }
    return prop;
}

struct Table {
    explicit Table(Level from, std::uint32_t tick_rate = 60)
        : level{std::move(from)}, tree{level.mesh}, rate{tick_rate}, dynamics{level, tree, rate} {
        for (const PropSpec& spec : level.props) {
            props.push_back({.position = spec.position, .rotation = spec.rotation});
        }
    }

    void step(std::span<const Shove> shoves = {}) { dynamics.step(props, tick++, players, shoves); }

    void wait(float seconds) {
        for (auto left = std::lround(seconds * static_cast<float>(rate)); left > 0; --left) {
            step();
        }
    }

    void launch(std::uint32_t prop, Vec3 velocity) {
        step(std::array{Shove{prop, props[prop].position, velocity * level.props[prop].mass}});
    }

    bool all_asleep() const { return std::ranges::all_of(props, &Prop::asleep); }

    Level level;
    LevelTree tree;
    std::uint32_t rate;
    PropDynamics dynamics;
    std::vector<Prop> props;
    std::vector<Capsule> players;
    std::uint64_t tick = 0;
};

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

TEST_CASE("a stack of five boxes stands for a minute and sleeps, at every tick rate") {
    for (const std::uint32_t rate : rates) {
        for (const float untidy : {0.0F, 1.0F}) {
            CAPTURE(rate);
            CAPTURE(untidy);
            Level level{.mesh = tiled_floor()};
            for (const float i : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
                level.props.push_back({.position = with_height(heading(140 * i) * (0.1F * untidy),
                                                               0.5F + i * (1 + 0.02F * untidy)),
                                       .rotation = turn_about(upward(1), 17 * i * untidy)});
            }
            Table table{level, rate};
            table.wait(3);
            CHECK(table.all_asleep());
            const std::vector<Prop> settled = table.props;
            table.wait(57);
            CHECK(table.props == settled);
            for (std::size_t i = 0; i < 5; ++i) {
                const Vec3 position = table.props[i].position;
                CHECK(length(horizontal(position - level.props[i].position)) < 0.01F);
                CHECK(std::abs(position.y - (0.5F + static_cast<float>(i))) < 0.01F);
            }
        }
    }
}

TEST_CASE("a light box bears a heavy one") {
    for (const float mass : {30.0F, 100.0F, 400.0F, 1000.0F, 10000.0F}) {
        CAPTURE(mass);
        Table table{{.mesh = tiled_floor(),
                     .props = {{.position = {0, 0.5F, 0}, .mass = 10},
                               {.position = {0.1F, 1.5F, 0}, .mass = mass}}}};
        table.wait(5);
        CHECK(length(table.props[1].position - Vec3{0.1F, 1.5F, 0}) < 0.01F);
        CHECK(table.all_asleep());
    }
}

TEST_CASE("a wall of 21 boxes and a tower of ten settle and sleep") {
    Level level{.mesh = tiled_floor()};
    for (int row = 0; row < 10; ++row) {
        const auto y = static_cast<float>(row);
        level.props.push_back({.position = {-5, y + 0.5F, 0}});
        for (int column = 0; column < 6 - row; ++column) {
            level.props.push_back(
                {.position = {1.05F * (static_cast<float>(column) + y / 2), y + 0.5F, 0}});
        }
    }
    Table table{level};
    table.wait(5);
    for (std::size_t i = 0; i < level.props.size(); ++i) {
        CAPTURE(i);
        CHECK(length(table.props[i].position - level.props[i].position) < 0.03F);
        CHECK(table.props[i].asleep);
    }
}

TEST_CASE("a prop falls as gravity says") {
    for (const std::uint32_t rate : rates) {
        Table table{{.mesh = tiled_floor(), .props = {{.position = {0, 30, 0}}}}, rate};
        table.wait(2);
        CHECK(30 - table.props[0].position.y == doctest::Approx(g * 2 * 2 / 2).epsilon(0.01));
    }
}

TEST_CASE("a box slides over a floor's seams as far as its friction says, and straight") {
    for (const std::uint32_t rate : rates) {
        for (const float yaw : {0.0F, 30.0F, 45.0F, 90.0F}) {
            CAPTURE(rate);
            CAPTURE(yaw);
            Table table{
                {.mesh = tiled_floor(), .props = {{.position = {0, 0.5F, 0}, .friction = 0.25F}}},
                rate};
            table.launch(0, heading(yaw, 0) * 6);
            table.wait(4);
            const Vec2 way = horizontal(table.props[0].position);
            CHECK(dot(way, heading(yaw)) == doctest::Approx(6 * 6 / (2 * 0.25F * g)).epsilon(0.02));
            CHECK(std::abs(cross(way, heading(yaw))) < 0.02F);
            CHECK(table.all_asleep());
        }
    }
}

TEST_CASE("a box holds on a slope whose tangent is below its friction, and no other") {
    for (const float degrees : {10.0F, 25.0F, 36.0F}) {
        const Quat tilt = turn_about({0, 0, 1}, degrees);
        const Vec3 start = rotated({5, 0.25F, 0.3F}, tilt);
        Table table{{.mesh = tiled_floor(degrees),
                     .props = {{.size = {1, 0.5F, 1}, .position = start, .rotation = tilt}}}};
        table.wait(2);
        const SinCos slope = sin_cos(degrees);
        const float pull = std::max(0.0F, g * (slope.sin - 0.6F * slope.cos));
        CHECK(std::abs(length(table.props[0].position - start) - pull * 2 * 2 / 2) < 0.05F);
        CHECK(table.all_asleep() == (pull == 0));
    }
}

TEST_CASE("a ball rolls over seams without a hop, and comes to rest") {
    Table table{{.mesh = tiled_floor(),
                 .props = {{.shape = PropShape::sphere, .position = {-10, 0.5F, -3}}}}};
    table.launch(0, {4, 0, 1});
    for (int tick = 0; tick < 900; ++tick) {
        table.step();
        REQUIRE(std::abs(table.props[0].position.y - 0.5F) < 0.002F);
    }
    CHECK(table.props[0].position.x > -3);
    CHECK(table.all_asleep());
}

TEST_CASE("a box shoved along a ledge goes over its edge") {
    Level level{.mesh = tiled_floor(), .props = {{.position = {0, 2.5F, 0}, .friction = 0.2F}}};
    add_box(level.mesh, {{-2, 0, -2}, {2, 2, 2}});
    Table table{level};
    table.wait(1);
    table.launch(0, {4, 0, 0});
    table.wait(5);
    CHECK(table.props[0].position.x > 2.5F);
    CHECK(table.props[0].position.y == doctest::Approx(0.5).epsilon(0.002));
}

TEST_CASE("a tumbling prop of any shape ends asleep on the floor, and not in it") {
    for (int i = 0; i < 18; ++i) {
        CAPTURE(i);
        PropSpec prop = i % 2 == 0 ? barrel({0.3F, 3, 0.1F})
                                   : PropSpec{.size = {2, 0.1F, 0.5F}, .position = {0.3F, 3, 0.1F}};
        prop.rotation =
            turn_about({1, 0.3F, static_cast<float>(i % 5)}, 23 * static_cast<float>(i));
        Table table{{.mesh = tiled_floor(), .props = {prop}}};
        table.wait(12);
        float lowest_point = HUGE_VALF;
        for (const Vec3 vertex : mesh_of(prop).vertices) {
            lowest_point =
                std::min(lowest_point,
                         (table.props[0].position + rotated(vertex, table.props[0].rotation)).y);
        }
        CHECK(std::abs(lowest_point) < 0.003F);
        CHECK(table.all_asleep());
    }
}

TEST_CASE("a small, fast prop does not pass through a wall of no thickness") {
    for (const PropShape shape : {PropShape::box, PropShape::sphere}) {
        Level level{.mesh = tiled_floor(),
                    .props = {{.shape = shape, .size = {0.1F, 0.1F, 0.1F}, .position = {0, 2, 0}}}};
        add_quad(level.mesh, {5, 0, -9}, {5, 0, 9}, {5, 9, 9}, {5, 9, -9});
        Table table{level, 20};
        table.launch(0, {55, 0, 3});
        table.wait(2);
        CHECK(table.props[0].position.x < 4.96F);
    }
}

TEST_CASE("a collision keeps momentum, and wakes what it hits") {
    Table table{{.mesh = tiled_floor(),
                 .props = {{.position = {-3, 0.5F, 0}, .mass = 30, .friction = 0},
                           {.position = {0, 0.5F, 0}, .mass = 10, .friction = 0}}}};
    table.wait(1);
    REQUIRE(table.all_asleep());
    table.launch(0, {4, 0, 0});
    table.wait(1);
    CHECK(table.props[0].velocity.x == doctest::Approx(3).epsilon(0.01));
    CHECK(table.props[1].velocity.x == doctest::Approx(3).epsilon(0.01));
}

TEST_CASE("a sleeping box falls when the one under it is knocked away") {
    Table table{
        {.mesh = tiled_floor(), .props = {{.position = {0, 1.5F, 0}}, {.position = {0, 0.5F, 0}}}}};
    table.wait(2);
    REQUIRE(table.all_asleep());
    table.launch(1, {9, 0, 0});
    table.wait(4);
    CHECK(table.props[0].position.y == doctest::Approx(0.5).epsilon(0.002));
}

TEST_CASE("a player stops a sliding box, and standing on one does not disturb it") {
    Table table{{.mesh = tiled_floor(), .props = {{.position = {0, 0.5F, 0}, .friction = 0.1F}}}};
    table.players = {{{3, 0, 0}, 0.28F, 1.8F}};
    table.launch(0, {5, 0, 0});
    table.wait(3);
    CHECK(table.props[0].position.x == doctest::Approx(3 - 0.28 - 0.5).epsilon(0.01));

    const Prop before = table.props[0];
    table.players = {{before.position + Vec3{0.3F, 0.49F, 0}, 0.28F, 1.8F}};
    table.launch(0, {});
    table.wait(1);
    CHECK(length(table.props[0].position - before.position) < 0.001F);
    CHECK(table.all_asleep());
}

TEST_CASE("a box that lands on a player's head falls when the player leaves") {
    Table table{{.mesh = tiled_floor(), .props = {{.position = {0, 2.4F, 0}}}}};
    table.players = {{{0, 0, 0}, 0.28F, 1.8F}};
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
    table.players = {{{-13, 0, -17.5F}, 0.28F, 1.8F}};
    for (int tick = 0; tick < 240; ++tick) {
        std::vector<Prop> copy = table.props;
        PropDynamics{table.level, table.tree, table.rate}.step(copy, table.tick, table.players, {});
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

TEST_CASE("a prop's mesh is closed, faces outward and has the shape's volume") {
    const auto volume_of = [](const PropSpec& prop) {
        const Mesh mesh = mesh_of(prop);
        float volume = 0;
        for (const auto& [a, b, c] : mesh.triangles) {
            volume += dot(mesh.vertices[a], cross(mesh.vertices[b], mesh.vertices[c])) / 6;
        }
        return volume;
    };
    CHECK(volume_of({.size = {1, 2, 3}}) == doctest::Approx(6));
    CHECK(volume_of(barrel({})) == doctest::Approx(3 * 0.4 * 0.4).epsilon(0.001));
    CHECK(volume_of({.shape = PropShape::sphere, .size = {2, 2, 2}}) ==
          doctest::Approx(4.19).epsilon(0.1));
    // A flat hull is given a centimetre of thickness.
    CHECK(volume_of({.shape = PropShape::hull,
                     .points = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}}) ==
          doctest::Approx(2.01 * 2.01 * 0.01).epsilon(0.001));
}

}  // namespace
}  // namespace footfall::props
