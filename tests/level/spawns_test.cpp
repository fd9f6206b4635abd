#include <regex>

#include "nav/query.hpp"
#include "sim/math/random.hpp"
#include "sim/playground/playground.hpp"
#include "tests/level/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tools/importer/spawns/tiles.hpp"

namespace footfall::test {
namespace {

std::vector<Spawn> spawns_in(const std::string& obj, std::uint32_t rules = latest_rules_version) {
    std::vector<Spawn> spawns =
        importer::import_level(obj, {"level"}, default_tuning(Rules{rules})).value().level.spawns;
    REQUIRE_FALSE(spawns.empty());
    return spawns;
}

/// The test case runs once for each.
std::uint32_t each_rules_version() {
    std::uint32_t version = latest_rules_version;
    SUBCASE("rules 1") {
        version = first_rules_version;
    }
    SUBCASE("the latest rules") {}
    return version;
}

std::size_t count_in(const std::vector<Spawn>& spawns, const Box& box) {
    return std::ranges::count_if(spawns, [&](const Spawn& spawn) {
        return contains(grown(box, 0.001F), {spawn.position, spawn.position});
    });
}

bool all_at_height(const std::vector<Spawn>& spawns, float y) {
    return count_in(spawns, {{-1e4F, y, -1e4F}, {1e4F, y, 1e4F}}) == spawns.size();
}

Mesh inside_out(Mesh mesh) {
    for (auto& corners : mesh.triangles) {
        std::swap(corners[1], corners[2]);
    }
    return mesh;
}

/// Each stands on the level, clear of it and of the others.
void check_room_for_256(const Level& level) {
    const LevelTree tree{level.mesh};
    CHECK(level.spawns.size() >= 256);
    int faults = 0;
    for (std::size_t i = 0; i < level.spawns.size(); ++i) {
        const Vec3 at = level.spawns[i].position;
        faults += tree.touches({at + upward(0.01F), 0.28F, 1.8F}) ? 1 : 0;
        faults += tree.touches({at - upward(0.01F), 0.28F, 1.8F}) ? 0 : 1;
        for (std::size_t k = 0; k < i; ++k) {
            const Vec3 apart = level.spawns[k].position - at;
            faults += length(horizontal(apart)) < 0.56F && std::abs(apart.y) < 1.8F ? 1 : 0;
        }
    }
    CHECK(faults == 0);
}

TEST_CASE("256 players fit on a floor of 11 metres, on a slope, and in the playground") {
    check_room_for_256(imported(obj_floor(5.5F)).level);
    check_room_for_256(imported("v 0 0 0\nv 0 0 20\nv 20 14 20\nv 20 14 0\nf 1 2 3 4").level);
    check_room_for_256(playground_level());
    CHECK(check_level(playground_level()).has_value());
}

TEST_CASE("players start inside a closed room and not on its larger roof") {
    const std::uint32_t rules = each_rules_version();
    std::string walls;
    for (const float side : {-8.2F, 8.0F}) {
        walls += obj_box({{side, 0, -8}, {side + 0.2F, 3, 8}}) +
                 obj_box({{-8, 0, side}, {8, 3, side + 0.2F}});
    }
    const std::string slab = obj_box({{-8, -0.2F, -8}, {8, 0, 8}});
    CHECK(all_at_height(spawns_in(slab + walls + obj_box({{-9, 3, -9}, {9, 3.2F, 9}}), rules), 0));
    CHECK(all_at_height(spawns_in(slab + walls + obj_box({{-9, 3, -9}, {9, 6, 9}}), rules), 0));
    CHECK(all_at_height(spawns_in(obj_floor(8) + walls + obj_floor(8, 3), rules), 0));
    CHECK(all_at_height(spawns_in(obj_of(inside_out(box_mesh({16, 4, 16}))), rules), -2));
}

TEST_CASE("players start in a room and not on its roof, though that goes on over solid rock") {
    std::string obj =
        obj_box({{-10, -1, -10}, {10, 0, 10}}) + obj_box({{-11, 3, -11}, {38, 3.2F, 11}});
    for (const float side : {-10.2F, 10.0F}) {
        obj += obj_box({{side, 0, -10}, {side + 0.2F, 3, 10}}) +
               obj_box({{-10, 0, side}, {10, 3, side + 0.2F}});
    }
    CHECK(all_at_height(spawns_in(obj), 0));
}

TEST_CASE("players start around a block, not in it or on it") {
    const std::uint32_t rules = each_rules_version();
    for (const float bottom : {0.0F, -1.0F}) {
        const Box block{{-15, bottom, -15}, {15, 5, 15}};
        const std::vector<Spawn> spawns = spawns_in(obj_floor(20) + obj_box(block), rules);
        CHECK(all_at_height(spawns, 0));
        CHECK(count_in(spawns, block) == 0);
    }
}

TEST_CASE("players start on thick ground and not inside it") {
    const std::uint32_t rules = each_rules_version();
    CHECK(all_at_height(
        spawns_in(obj_box({{-20, -5, -20}, {20, 0, 20}}) + obj_box({{-3, 0, -3}, {3, 4, 3}}),
                  rules),
        0));
}

TEST_CASE("a floor that is wound upside down serves as well") {
    const std::uint32_t rules = each_rules_version();
    Mesh floor;
    add_quad(floor, {-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9});
    CHECK(all_at_height(spawns_in(obj_of(floor), rules), 0));
}

TEST_CASE("the search for floors grows coarser where every point is in many triangles' boxes") {
    constexpr std::uint32_t walls = 20'000;
    Mesh mesh{{{-150, 0, -150}, {-150, 0, 150}, {150, 0, 150}, {150, 0, -150}, {150, 5, 150}},
              {{0, 1, 2}, {0, 2, 3}}};
    mesh.triangles.insert(mesh.triangles.end(), walls, {0, 2, 4});
    const std::size_t points =
        importer::survey_tiles(LevelTree{mesh}, default_tuning().capsule, {}, {}).tiles.size();
    CHECK(points * walls == doctest::Approx(1e7).epsilon(0.1));
}

TEST_CASE("under rules 1, large islands get spawn points, but no rock, pen or crawl space does") {
    const Box east{{30, -1, -10}, {50, 0, 10}};
    const Box rock{{15, -1, 0}, {19, 0, 4}};
    const Box pen{{-8, 0, -8}, {-4, 1.5F, -4}};
    std::string obj =
        obj_floor(10) + obj_box(east) + obj_box(rock) + obj_box({{2, 1.5F, 2}, {6, 1.6F, 6}});
    Mesh fence;
    add_box(fence, pen);
    fence.triangles.erase(fence.triangles.begin() + 4, fence.triangles.begin() + 8);
    const std::vector<Spawn> spawns = spawns_in(obj + obj_of(fence), 1);
    CHECK(count_in(spawns, east) > spawns.size() / 3);
    CHECK(count_in(spawns, {{-10, 0, -10}, {10, 0, 10}}) > spawns.size() / 3);
    CHECK(count_in(spawns, rock) == 0);
    CHECK(count_in(spawns, pen) == 0);
    CHECK(count_in(spawns, {{2, 0, 2}, {6, 2, 6}}) == 0);
}

TEST_CASE("an upper floor that stairs lead to gets spawn points") {
    const std::uint32_t rules = each_rules_version();
    std::string obj = obj_floor(12) + obj_box({{-10, 2.5F, -10}, {10, 2.7F, 0}});
    for (int step = 0; step < 15; ++step) {
        const auto n = static_cast<float>(step);
        obj += obj_box({{0, 0, 0.28F * n}, {2, 2.7F - 0.18F * n, 0.28F * (n + 1)}});
    }
    CHECK(count_in(spawns_in(obj, rules), {{-10, 2.7F, -10}, {10, 2.7F, 0}}) > 50);
}

TEST_CASE("nobody starts in a kill volume or a prop, or at the brink") {
    const std::uint32_t rules = each_rules_version();
    const std::vector<Spawn> spawns = spawns_in(
        obj_floor(12) + obj_floor(40, -9) + obj_box({{-50, -10, -50}, {50, -8, 50}}, "kill") +
            obj_box({{-2, 0, -2}, {2, 1, 2}}, "prop_crate"),
        rules);
    CHECK(count_in(spawns, {{-11.5F, 0, -11.5F}, {11.5F, 0, 11.5F}}) == spawns.size());
    CHECK(count_in(spawns, {{-2.28F, 0, -2.28F}, {2.28F, 1, 2.28F}}) == 0);
}

TEST_CASE("players start on an arena that floats over a bare sea, however wide") {
    const std::uint32_t rules = each_rules_version();
    const std::string arena = obj_box({{-10, -1, -10}, {10, 0, 10}});
    for (const std::string& sea :
         {obj_floor(20, -9), obj_floor(5000, -9), obj_box({{-30, -20, -30}, {30, -9, 30}})}) {
        const std::vector<Spawn> spawns = spawns_in(arena + sea, rules);
        CHECK(spawns.size() >= 256);
        CHECK(all_at_height(spawns, 0));
    }
}

TEST_CASE("a floor under something that floats is no sea if it is built on, or is the only room") {
    const std::uint32_t rules = each_rules_version();
    const std::string canopy = obj_floor(20, -9) + obj_floor(8);
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, 0, 1}}), rules), -9));
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, -7, 1}}), rules), -9));
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, -8, 1}}, "prop"), rules), -9));
    CHECK(all_at_height(spawns_in(obj_floor(20, -9) + obj_floor(20), rules), -9));
    CHECK(all_at_height(spawns_in(obj_floor(20, -9) + obj_floor(2), rules), -9));
}

constexpr Box west_room{{-12, 0, -6}, {0, 0, 6}};
constexpr Box east_room{{0, 0, -6}, {10, 0, 6}};

/// Two rooms, and between them a wall with a doorway of this width from `z`.
std::string two_rooms(float z, float width) {
    return obj_box({{-12, -1, -6}, {10, 0, 6}}) + obj_box({{-0.1F, 0, -6}, {0.1F, 3, z}}) +
           obj_box({{-0.1F, 0, z + width}, {0.1F, 3, 6}});
}

TEST_CASE("nobody starts behind a door with a gap under it, as some do under rules 1") {
    const std::string obj = two_rooms(-1, 2) + obj_box({{-0.02F, 0.5F, -1}, {0.02F, 3, 1}}, "door");
    CHECK(count_in(spawns_in(obj, 1), east_room) > 100);

    const importer::LoadedLevel loaded = imported(obj);
    CHECK(count_in(loaded.level.spawns, west_room) == loaded.level.spawns.size());
    CHECK(warns(loaded, "which no walk joins to it"));
}

TEST_CASE("a doorway joins two rooms wherever the grid's lines fall, unless it is too narrow") {
    for (const float z : {0.0F, 0.1F, 0.2F, 0.3F, 0.4F, 0.5F}) {
        CAPTURE(z);
        const importer::LoadedLevel open = imported(two_rooms(z, 0.8F));
        CHECK(count_in(open.level.spawns, east_room) > 100);
        CHECK(open.report.warnings.empty());
        CHECK(count_in(spawns_in(two_rooms(z, 0.5F)), east_room) == 0);
    }
}

TEST_CASE("nobody starts in a pit or on a perch that is more than a step from the floor") {
    const float step = default_tuning().capsule.step_height;
    for (const float rise : {-2.0F, -0.5F, -0.35F, -0.25F, 0.25F, 0.35F, 0.5F, 2.0F}) {
        CAPTURE(rise);
        const std::vector<Spawn> spawns =
            spawns_in(obj_box({{-12, -3, -6}, {0, 0, 6}}) + obj_box({{0, -3, -6}, {6, rise, 6}}));
        CHECK((count_in(spawns, {{0.3F, rise, -6}, {6, rise, 6}}) > 0) == (std::abs(rise) < step));
    }
}

TEST_CASE("a gap or a kill volume that is narrower than the grid parts two floors") {
    const std::string west = obj_box({{-12, -1, -6}, {0, 0, 6}});
    const Box beyond{{0, 0, -6}, {8, 0, 6}};
    CHECK(count_in(spawns_in(west + obj_box({{0.7F, -1, -6}, {8, 0, 6}})), beyond) == 0);
    for (const float x : {0.0F, 0.2F, 0.4F}) {
        CHECK(count_in(spawns_in(west + obj_box({{0, -1, -6}, {8, 0, 6}}) +
                                 obj_box({{x - 0.01F, 0, -6}, {x, 2, 6}}, "kill")),
                       beyond) == 0);
    }
}

TEST_CASE("players start on one of two islands, and the warning says where both are") {
    const importer::LoadedLevel loaded =
        imported(obj_box({{990, -1, -10}, {1010, 0, 10}}) + obj_box({{1030, 4, -8}, {1046, 5, 8}}));
    CHECK(all_at_height(loaded.level.spawns, 0));
    REQUIRE(loaded.report.warnings.size() == 1);
    const std::string& warning = loaded.report.warnings[0];
    const std::regex floor{R"(floor of (\d+) m² around \(([-.\d]+), ([-.\d]+), )"};
    std::sregex_iterator found{warning.begin(), warning.end(), floor};
    for (const auto& [area, x, y] : {std::array{400.0, 1000.0, 0.0}, {256.0, 1038.0, 5.0}}) {
        REQUIRE(found != std::sregex_iterator{});
        CHECK(std::stod((*found)[1]) == doctest::Approx(area).epsilon(0.07));
        CHECK(std::abs(std::stod((*found)[2]) - x) < 1);
        CHECK(std::stod((*found)[3]) == y);
        ++found;
    }
}

TEST_CASE("a furnished floor is preferred to a bare one that is a little larger") {
    std::string obj = obj_box({{-8, -1, -8}, {8, 0, 8}}) + obj_box({{20, -1, -9}, {38, 0, 9}});
    for (const float x : {-6.0F, -2.0F, 2.0F, 6.0F}) {
        obj += obj_box({{x, 0, -5}, {x + 0.2F, 1, 5}});
    }
    const std::vector<Spawn> spawns = spawns_in(obj);
    CHECK(count_in(spawns, {{-8, 0, -8}, {8, 0, 8}}) == spawns.size());
}

TEST_CASE("players start on an arena that stands on a wide plane, with a warning") {
    const std::string arena =
        obj_box({{-10, 0, -10}, {10, 1, 10}}) + obj_box({{-2, 1, -2}, {2, 4, 2}});
    const std::string on_legs = obj_box({{-10, 0.8F, -10}, {10, 1, 10}}) +
                                obj_box({{-2, 1, -2}, {2, 4, 2}}) +
                                obj_box({{0, -3, 0}, {1, 0.8F, 1}});
    const std::string far_rock = obj_box({{150, 0, 150}, {151, 1, 151}});
    std::string posts;
    for (float x = -9; x < 10; x += 2) {
        for (const float z : {-9.5F, -7.0F, 7.0F, 9.5F}) {
            posts += obj_box({{x, 1, z}, {x + 0.1F, 2, z + 0.1F}});
        }
    }
    const std::string cluttered = arena + posts + far_rock;
    for (const std::string& obj :
         {arena + obj_floor(60), arena + obj_floor(5000), on_legs + obj_floor(200, -3),
          arena + obj_box({{-200, -9, -200}, {200, 0, 200}}), cluttered + obj_floor(200)}) {
        CAPTURE(obj.size());
        const importer::LoadedLevel loaded = imported(obj);
        CHECK(loaded.level.spawns.size() >= 256);
        CHECK(all_at_height(loaded.level.spawns, 1));
        CHECK(warns(loaded, "bare plane at y = "));
    }
}

TEST_CASE("on a wide plane, players start among the houses and not on them") {
    std::string obj = obj_floor(300);
    for (const float x : {100.0F, 115.0F, 130.0F}) {
        obj += obj_box({{x, 0, -12}, {x + 6, 4, -6}}) + obj_box({{x, 0, 6}, {x + 6, 4, 12}});
    }
    const importer::LoadedLevel loaded = imported(obj);
    CHECK(loaded.level.spawns.size() == 512);
    CHECK(count_in(loaded.level.spawns, {{100, 0, -12}, {136, 0, 12}}) == 512);
    CHECK(loaded.report.warnings.empty());
}

TEST_CASE("a level with no floor loads, with a warning") {
    const importer::LoadedLevel loaded = imported("v 0 0 0\nv 9 0 0\nv 9 12 9\nf 1 2 3");
    CHECK(loaded.level.spawns.empty());
    CHECK(warns(loaded, "no floor has room"));
}

TEST_CASE("the public walkable levels have room for 256 players, indoors where they have roofs") {
    const auto folder = public_levels();
    if (!folder) {
        return;
    }
    for (const char* name : {"dungeon.obj", "test_map01.obj", "zdm2.glb"}) {
        CAPTURE(name);
        const importer::LoadedLevel loaded = imported(contents_of(*folder / "walkable" / name));
        check_room_for_256(loaded.level);
        CHECK(loaded.report.warnings.empty());
        const auto indoors = std::ranges::count_if(loaded.level.spawns, [&](const Spawn& spawn) {
            return !!loaded.tree->raycast(spawn.position + upward(1), spawn.position + upward(99));
        });
        CHECK((2 * indoors > std::ssize(loaded.level.spawns)) == (name[0] != 't'));
    }
}

TEST_CASE("on the public levels, the navmesh joins pairs of spawn points both ways") {
    const auto folder = public_levels();
    if (!folder) {
        return;
    }
    for (const std::string name : {"dungeon.obj", "test_map01.obj", "zdm2.glb"}) {
        CAPTURE(name);
        const importer::LoadedLevel loaded = imported(contents_of(*folder / "walkable" / name));
        const std::vector<Spawn>& spawns = loaded.level.spawns;
        const Scene scene =
            make_scene(loaded.level, default_tuning(), default_tick_rate, loaded.tree).value();
        nav::Query query{nav::build_navmesh(scene, {.threads = 2}).value()};
        const auto is_joined = [&](const Spawn& one, const Spawn& other) {
            return query.has_path(one.position, other.position) &&
                   query.has_path(other.position, one.position);
        };
        // Each is tried against one other, so that none can be alone in a closed room.
        Random random{1};
        const Spawn& hub = spawns[random.below(static_cast<std::uint32_t>(spawns.size()))];
        for (const Spawn& spawn : spawns) {
            INFO(spawn.position.x, ", ", spawn.position.y, ", ", spawn.position.z);
            CHECK(is_joined(spawn, hub));
        }
    }
}

}  // namespace
}  // namespace footfall::test
