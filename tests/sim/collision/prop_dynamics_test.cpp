// Props against the laws of mechanics.

#include <doctest/doctest.h>

#include "sim/collision/prop_shape.hpp"
#include "tests/sim/collision/prop_table.hpp"

namespace footfall::props {
namespace {

constexpr float g = 9.81F;
constexpr std::array<std::uint32_t, 5> rates{20, 30, 60, 144, 240};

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
