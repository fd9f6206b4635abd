#include "server/visibility/sight_table.hpp"

#include <doctest/doctest.h>

#include "tests/network/test_network.hpp"
#include "tests/sim/yard/pieces.hpp"
#include "tests/visibility/sight_lines.hpp"

namespace footfall::test {
namespace {

using visibility::SightOptions;
using visibility::SightTable;

constexpr Vec3 west{-9, 0, 0};
constexpr Vec3 east{9, 0, 0};

bool may_see(const SightTable& table, Vec3 viewer, Vec3 target, float travel = 0) {
    return table.outlook_from(viewer, travel).may_see(table.target_at(target));
}

/// A closed hall with something across its middle, all turned about the vertical.
Scene hall_with(const Mesh& divider, float yaw = 0) {
    Level level{.mesh = turned_by(joined({block({-12, 0, -3}, {12, 4, 3}), divider}), yaw),
                .spawns = {{turned_by(west, yaw)}, {turned_by(east, yaw)}}};
    return scene_of(std::move(level));
}

Mesh panel(float from_z, float to_z, float bottom = 0, float top = 4) {
    return quad({0, bottom, from_z}, {0, bottom, to_z}, {0, top, to_z}, {0, top, from_z});
}

bool sees_past(const Mesh& divider, float yaw) {
    const SightTable table{hall_with(divider, yaw), {.camera_distance = 1}};
    return may_see(table, turned_by(west, yaw), turned_by(east, yaw));
}

/// A closed floor of leaning walls that cut through the floor, the ceiling and one another.
Scene maze(Random& random) {
    Level level{.mesh = block({-14, 0, -14}, {14, 4, 14})};
    for (int wall = 0; wall < 16; ++wall) {
        const float half = random.between(2, 8);
        const float top = wall % 4 == 0 ? random.between(1, 4) : 5;
        const float lean = random.between(-1, 1);
        const Mesh mesh = wall % 2 == 0 ? block({-0.1F, -1, -half}, {0.1F, top, half})
                                        : quad({0, 0, -half}, {0, 0, half}, {lean, top, half},
                                               {lean, top, -half});
        const Vec3 place{random.between(-12, 12), 0, random.between(-12, 12)};
        level.mesh = joined({level.mesh, moved_by(turned_by(mesh, random.between(0, 360)), place)});
    }
    const LevelTree tree{level.mesh};
    while (level.spawns.size() < 30) {
        const Vec3 place{random.between(-13, 13), random.between(0.01F, 1),
                         random.between(-13, 13)};
        if (!tree.touches({place, 0.28F, 1.8F})) {
            level.spawns.push_back({place});
        }
    }
    return scene_of(std::move(level));
}

}  // namespace

TEST_CASE("a wall hides a player however its triangles meet, and any slit shows one") {
    for (const float yaw : {0.0F, 33.0F}) {
        INFO("yaw ", yaw);
        CHECK(sees_past({}, yaw));
        CHECK_FALSE(sees_past(block({-0.2F, -1, -4}, {0.2F, 5, 4}), yaw));
        // With T-junctions, and a crack of a millimetre.
        CHECK_FALSE(sees_past(
            joined({panel(-3, 0.4F), panel(0.401F, 3, 0, 1.7F), panel(0.401F, 3, 1.7F, 4)}), yaw));
        CHECK(sees_past(joined({panel(-3, 0.4F), panel(0.42F, 3)}), yaw));
        // Two sheets that overlap, 3 cm apart.
        CHECK_FALSE(
            sees_past(joined({panel(-3, 0.4F), moved_by(panel(0.3F, 3), {0.03F, 0, 0})}), yaw));
        // An arrow slit of 3 cm in a thick wall.
        CHECK(sees_past(joined({block({-1, -1, -4}, {1, 5, 0}), block({-1, -1, 0.03F}, {1, 5, 4})}),
                        yaw));
    }
}

TEST_CASE("a camera may be behind a wall, and its player may get nearer") {
    const Scene scene = hall_with(panel(-3, 3));
    const SightTable table{scene, {}};
    CHECK(may_see(table, {-3.9F, 0, 0}, east));
    CHECK_FALSE(may_see(table, west, east));
    CHECK(may_see(table, west, east, 5.1F));
    CHECK(may_see(table, {-11, 0, 0}, east, visibility::max_viewer_travel + 0.1F));
    CHECK(may_see(SightTable{scene, {.camera_distance = 9.1F}}, west, east));
}

TEST_CASE("a see-through surface hides nothing") {
    Level level = *hall_with(panel(-3, 3)).level;
    level.surfaces = {"ice", "glass"};
    level.mesh.surfaces.assign(level.mesh.triangles.size() - 2, 1);
    level.mesh.surfaces.resize(level.mesh.triangles.size(), 2);
    const Scene scene = scene_of(level);
    CHECK_FALSE(may_see(SightTable{scene, {}}, west, east));
    CHECK(may_see(SightTable{scene, {.see_through = {"glass"}}}, west, east));
}

TEST_CASE("a player far from any floor sees everyone, and is seen by everyone") {
    const SightTable table{hall_with(panel(-3, 3)), {}};
    CHECK_FALSE(may_see(table, west, east));
    for (const Vec3 away : {Vec3{-9, 14, 0}, Vec3{30000, 0, 0}}) {
        CHECK(may_see(table, away, east));
        CHECK(may_see(table, west, away));
    }
}

TEST_CASE("in random mazes, no ray reaches a player whom the table hides") {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        Random random{seed};
        const Scene scene = maze(random);
        const float camera_distance = seed == 1 ? 4 : 0.5F;
        const SightTable table{scene, {.camera_distance = camera_distance}};
        SightLines lines{scene, camera_distance, seed};
        int hidden = 0;
        for (const Spawn& viewer : scene.level->spawns) {
            for (const Spawn& target : scene.level->spawns) {
                if (!may_see(table, viewer.position, target.position)) {
                    ++hidden;
                    INFO("seed ", seed, ", pair ", hidden);
                    CHECK_FALSE(lines.find_one(viewer.position, target.position, 1.8F, 60));
                }
            }
        }
        CHECK(hidden >= 20);
    }
}

}  // namespace footfall::test
