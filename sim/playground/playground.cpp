#include "sim/playground/playground.hpp"

#include <algorithm>
#include <tuple>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr float half_width = 36;
constexpr float stair_rise = 0.18F;
constexpr float stair_tread = 0.28F;

constexpr Vec2 north{0, -1};
constexpr Vec2 south{0, 1};
constexpr Vec2 east{1, 0};
constexpr Vec2 west{-1, 0};

/// Where a flight of stairs or a slope begins: the middle of its lowest edge, and the way up.
struct Foot {
    Vec3 middle;
    Vec2 way;
    float width = 3;

    Vec3 at(float ahead, float side, float up) const {
        return middle + with_height(way * ahead + to_the_right(way) * (side * width / 2), up);
    }
};

void add_stairs(Mesh& mesh, const Foot& foot, int steps) {
    for (int step = 0; step < steps; ++step) {
        const float ahead = static_cast<float>(step) * stair_tread;
        const float height = static_cast<float>(step + 1) * stair_rise;
        add_box(mesh, box_around(foot.at(ahead, -1, 0), foot.at(ahead + stair_tread, 1, height)));
    }
}

void add_triangle(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
}

/// A wedge, open at its high end, where it leans on something.
void add_slope(Mesh& mesh, const Foot& foot, float run, float rise) {
    add_quad(mesh, foot.at(0, -1, 0), foot.at(0, 1, 0), foot.at(run, 1, rise),
             foot.at(run, -1, rise));
    add_triangle(mesh, foot.at(0, 1, 0), foot.at(run, 1, 0), foot.at(run, 1, rise));
    add_triangle(mesh, foot.at(0, -1, 0), foot.at(run, -1, rise), foot.at(run, -1, 0));
}

constexpr float pillar_height = 3.2F;

/// Pairs of pillars line the four avenues, as cover in a fight.
void for_each_pillar(const auto& add) {
    for (const Vec2 way : {north, south, east, west}) {
        for (const float ahead : {15.0F, 23.0F, 31.0F}) {
            for (const float side : {-4.0F, 4.0F}) {
                add(with_height(way * ahead + to_the_right(way) * side, 0), way);
            }
        }
    }
}

void add_yard(Mesh& mesh) {
    constexpr float in = half_width;
    constexpr float out = half_width + 1;
    constexpr float height = 4;
    add_quad(mesh, {-out, 0, -out}, {-out, 0, out}, {out, 0, out}, {out, 0, -out});
    add_box(mesh, {{-out, 0, -out}, {out, height, -in}});
    add_box(mesh, {{-out, 0, in}, {out, height, out}});
    add_box(mesh, {{-out, 0, -in}, {-in, height, in}});
    add_box(mesh, {{in, 0, -in}, {out, height, in}});
    for_each_pillar([&](Vec3 base, Vec2 /*outward*/) {
        add_box(mesh, {base - Vec3{0.5F, 0, 0.5F}, base + Vec3{0.5F, pillar_height, 0.5F}});
    });
}

/// Two rails and their rungs, on the side of each pillar that faces the middle.
void add_ladders(Level& level) {
    for_each_pillar([&](Vec3 base, Vec2 outward) {
        const Foot foot{base - with_height(outward * 0.56F, 0), outward, 0.5F};
        for (const float side : {-1.0F, 1.0F}) {
            add_box(level.mesh,
                    box_around(foot.at(0, 0.8F * side, 0), foot.at(0.06F, side, pillar_height)));
        }
        for (int rung = 1; rung <= 10; ++rung) {
            const float up = 0.3F * static_cast<float>(rung);
            add_box(level.mesh,
                    box_around(foot.at(0, -0.8F, up - 0.04F), foot.at(0.04F, 0.8F, up)));
        }
        level.ladders.push_back(
            {foot.middle, foot.at(0, 0, pillar_height), yaw_of(outward), foot.width});
    });
}

/// Ten steps high, and reached by stairs and by slopes on both sides of the slope limit.
void add_terrace(Mesh& mesh) {
    constexpr int steps = 10;
    constexpr float height = steps * stair_rise;
    constexpr float edge = -21;
    add_box(mesh, {{-29, 0, -29}, {-11, height, edge}});
    add_stairs(mesh, {{-13, 0, edge + steps * stair_tread}, north, 4}, steps);
    float x = -16.75F;
    for (const float degrees : {15.0F, 30.0F, 40.0F, 50.0F}) {
        const SinCos angle = sin_cos(degrees);
        const float run = height * angle.cos / angle.sin;
        add_slope(mesh, {{x, 0, edge + run}, north, 3.5F}, run, height);
        x -= 3.5F;
    }
    add_slope(mesh, {{-7, 0, -26}, west, 4}, 4, height);
}

/// Stairs wind round three of its sides, and a lift runs up the fourth.
void add_tower(Level& level) {
    constexpr int steps = 12;
    constexpr float flight = steps * stair_rise;
    constexpr float run = steps * stair_tread;
    constexpr float top = 3 * flight;
    Mesh& mesh = level.mesh;
    add_box(mesh, {{15, 0, -21}, {21, top, -15}});

    add_stairs(mesh, {{13.5F, 0, -15}, north}, steps);
    add_box(mesh, {{12, 0, -24}, {15, flight, -15 - run}});
    add_box(mesh, {{15, 0, -24}, {21, flight, -21}});
    add_stairs(mesh, {{21 - run, flight, -22.5F}, east}, steps);
    add_box(mesh, {{21, 0, -24}, {24, 2 * flight, -15}});
    add_stairs(mesh, {{22.5F, 2 * flight, -21}, south}, steps);
    add_box(mesh, {{21, 2 * flight, -21 + run}, {24, top, -15}});

    for (const Vec2 corner : {Vec2{15, -21}, Vec2{20.2F, -21}, Vec2{15, -15.8F}}) {
        const Vec3 base = with_height(corner, top);
        add_box(mesh, {base, base + Vec3{0.8F, 1, 0.8F}});
    }

    Volume summit{.name = "trigger_tower"};
    add_box(summit.mesh, {{16, top, -20}, {20, top + 2, -16}});
    level.volumes.push_back(std::move(summit));
    level.platforms.push_back({.mesh = box_mesh({3, 0.2F, 3}),
                               .path = {{18, 0.1F, -13.45F}, {18, top - 0.1F, -13.45F}},
                               .speed = 1.5F});
}

/// A row of ledges from under the step height to over the jump height, and blocks to hop along.
void add_ledges(Mesh& mesh) {
    float x = -13;
    for (const float height : {0.15F, 0.28F, 0.5F, 0.8F, 1.1F, 1.6F}) {
        add_box(mesh, {{x - 3, 0, 8}, {x, height, 12}});
        x -= 3;
    }
    x = -13;
    for (const float height : {0.6F, 1.2F, 1.8F, 1.2F, 0.6F}) {
        add_box(mesh, {{x - 2.2F, 0, 15.5F}, {x, height, 17.7F}});
        x -= 3.9F;
    }
}

/// One to crouch through, and a short one that only a slide fits under.
void add_tunnels(Mesh& mesh) {
    for (const auto& [x, depth, headroom] :
         {std::tuple{-16.0F, 7.0F, 1.2F}, std::tuple{-26.0F, 1.0F, 0.8F}}) {
        const float front = 26 - depth / 2;
        const float back = 26 + depth / 2;
        add_box(mesh, {{x - 2.5F, 0, front}, {x - 2, headroom, back}});
        add_box(mesh, {{x + 2, 0, front}, {x + 2.5F, headroom, back}});
        add_box(mesh, {{x - 2.5F, headroom, front}, {x + 2.5F, headroom + 0.3F, back}});
    }
}

/// A ferry between two docks, and a turntable.
void add_rides(Level& level) {
    constexpr float dock = 6 * stair_rise;
    for (const float x : {9.0F, 27.0F}) {
        add_box(level.mesh, {{x, 0, 26}, {x + 3, dock, 29}});
        add_stairs(level.mesh, {{x + 1.5F, 0, 26 - 6 * stair_tread}, south}, 6);
    }
    // A player's width is left at each dock, so that the ferry crushes nobody.
    level.platforms.push_back({.mesh = box_mesh({3, dock - 0.02F, 3}),
                               .path = {{14.2F, dock / 2, 27.5F}, {24.8F, dock / 2, 27.5F}},
                               .speed = 2});
    level.platforms.push_back(
        {.mesh = box_mesh({5, 0.2F, 5}), .path = {{27, 0.1F, 13}}, .spin = 30});
}

void add_props(Level& level) {
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3 - row; ++column) {
            const auto across = static_cast<float>(2 * column + row);
            const Vec3 centre{14 + 0.45F * across, 0.4F + 0.8F * static_cast<float>(row), 14};
            level.props.push_back({.size = {0.8F, 0.8F, 0.8F}, .position = centre, .mass = 10});
        }
    }
    level.props.push_back({.size = {1.6F, 1, 1.6F}, .position = {19, 0.5F, 19}, .mass = 400});
    level.props.push_back({.shape = PropShape::sphere, .position = {12, 0.5F, 18}, .mass = 5});
}

/// The 256 points of a grid that are nearest the middle, the nearest first, all facing it.
std::vector<Spawn> plaza_spawns() {
    constexpr int side = 20;
    constexpr float spacing = 1.25F;
    std::vector<Spawn> spawns;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 place = Vec2{static_cast<float>(2 * column + 1 - side),
                                    static_cast<float>(2 * row + 1 - side)} *
                               (spacing / 2);
            spawns.push_back({with_height(place, 0), yaw_of(-place)});
        }
    }
    std::ranges::stable_sort(spawns, {},
                             [](const Spawn& spawn) { return length_squared(spawn.position); });
    spawns.resize(256);
    return spawns;
}

}  // namespace

Level playground_level(bool with_ladders) {
    Level level;
    add_yard(level.mesh);
    add_terrace(level.mesh);
    add_tower(level);
    add_ledges(level.mesh);
    add_tunnels(level.mesh);
    add_rides(level);
    add_props(level);
    if (with_ladders) {
        add_ladders(level);
    }
    level.spawns = plaza_spawns();
    return level;
}

}  // namespace footfall
