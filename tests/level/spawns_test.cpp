#include "sim/playground/playground.hpp"
#include "tests/level/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tools/importer/floors.hpp"

namespace footfall::test {
namespace {

std::vector<Spawn> spawns_in(const std::string& obj) {
    std::vector<Spawn> spawns = imported(obj).level.spawns;
    REQUIRE_FALSE(spawns.empty());
    return spawns;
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
    std::string walls;
    for (const float side : {-8.2F, 8.0F}) {
        walls += obj_box({{side, 0, -8}, {side + 0.2F, 3, 8}}) +
                 obj_box({{-8, 0, side}, {8, 3, side + 0.2F}});
    }
    const std::string slab = obj_box({{-8, -0.2F, -8}, {8, 0, 8}});
    CHECK(all_at_height(spawns_in(slab + walls + obj_box({{-9, 3, -9}, {9, 3.2F, 9}})), 0));
    CHECK(all_at_height(spawns_in(slab + walls + obj_box({{-9, 3, -9}, {9, 6, 9}})), 0));
    CHECK(all_at_height(spawns_in(obj_floor(8) + walls + obj_floor(8, 3)), 0));
    CHECK(all_at_height(spawns_in(obj_of(inside_out(box_mesh({16, 4, 16})))), -2));
}

TEST_CASE("players start around a block, not in it or on it") {
    for (const float bottom : {0.0F, -1.0F}) {
        const Box block{{-15, bottom, -15}, {15, 5, 15}};
        const std::vector<Spawn> spawns = spawns_in(obj_floor(20) + obj_box(block));
        CHECK(all_at_height(spawns, 0));
        CHECK(count_in(spawns, block) == 0);
    }
}

TEST_CASE("players start on thick ground and not inside it") {
    CHECK(all_at_height(
        spawns_in(obj_box({{-20, -5, -20}, {20, 0, 20}}) + obj_box({{-3, 0, -3}, {3, 4, 3}})), 0));
}

TEST_CASE("a floor that is wound upside down serves as well") {
    Mesh floor;
    add_quad(floor, {-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9});
    CHECK(all_at_height(spawns_in(obj_of(floor)), 0));
}

TEST_CASE("the search for floors grows coarser where every point is in many triangles' boxes") {
    constexpr std::uint32_t walls = 20'000;
    Mesh mesh{{{-150, 0, -150}, {-150, 0, 150}, {150, 0, 150}, {150, 0, -150}, {150, 5, 150}},
              {{0, 1, 2}, {0, 2, 3}}};
    mesh.triangles.insert(mesh.triangles.end(), walls, {0, 2, 4});
    const std::size_t points =
        importer::survey_floors(LevelTree{mesh}, default_tuning().capsule, {}).size();
    CHECK(points * walls == doctest::Approx(1e7).epsilon(0.1));
}

TEST_CASE("large islands get spawn points, but small ones, pens and crawl spaces do not") {
    const Box east{{30, -1, -10}, {50, 0, 10}};
    const Box rock{{15, -1, 0}, {19, 0, 4}};
    const Box pen{{-8, 0, -8}, {-4, 1.5F, -4}};
    std::string obj =
        obj_floor(10) + obj_box(east) + obj_box(rock) + obj_box({{2, 1.5F, 2}, {6, 1.6F, 6}});
    Mesh fence;
    add_box(fence, pen);
    fence.triangles.erase(fence.triangles.begin() + 4, fence.triangles.begin() + 8);
    const std::vector<Spawn> spawns = spawns_in(obj + obj_of(fence));
    CHECK(count_in(spawns, east) > spawns.size() / 3);
    CHECK(count_in(spawns, {{-10, 0, -10}, {10, 0, 10}}) > spawns.size() / 3);
    CHECK(count_in(spawns, rock) == 0);
    CHECK(count_in(spawns, pen) == 0);
    CHECK(count_in(spawns, {{2, 0, 2}, {6, 2, 6}}) == 0);
}

TEST_CASE("an upper floor that stairs lead to gets spawn points") {
    std::string obj = obj_floor(12) + obj_box({{-10, 2.5F, -10}, {10, 2.7F, 0}});
    for (int step = 0; step < 15; ++step) {
        const auto n = static_cast<float>(step);
        obj += obj_box({{0, 0, 0.28F * n}, {2, 2.7F - 0.18F * n, 0.28F * (n + 1)}});
    }
    CHECK(count_in(spawns_in(obj), {{-10, 2.7F, -10}, {10, 2.7F, 0}}) > 50);
}

TEST_CASE("nobody starts in a kill volume or a prop, or at the brink") {
    const std::vector<Spawn> spawns = spawns_in(obj_floor(12) + obj_floor(40, -9) +
                                                obj_box({{-50, -10, -50}, {50, -8, 50}}, "kill") +
                                                obj_box({{-2, 0, -2}, {2, 1, 2}}, "prop_crate"));
    CHECK(count_in(spawns, {{-11.5F, 0, -11.5F}, {11.5F, 0, 11.5F}}) == spawns.size());
    CHECK(count_in(spawns, {{-2.28F, 0, -2.28F}, {2.28F, 1, 2.28F}}) == 0);
}

TEST_CASE("players start on an arena that floats over a bare sea, however wide") {
    const std::string arena = obj_box({{-10, -1, -10}, {10, 0, 10}});
    for (const std::string& sea :
         {obj_floor(20, -9), obj_floor(5000, -9), obj_box({{-30, -20, -30}, {30, -9, 30}})}) {
        const std::vector<Spawn> spawns = spawns_in(arena + sea);
        CHECK(spawns.size() >= 256);
        CHECK(all_at_height(spawns, 0));
    }
}

TEST_CASE("a floor under something that floats is no sea if it is built on, or is the only room") {
    const std::string canopy = obj_floor(20, -9) + obj_floor(8);
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, 0, 1}})), -9));
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, -7, 1}})), -9));
    CHECK(all_at_height(spawns_in(canopy + obj_box({{0, -9, 0}, {1, -8, 1}}, "prop")), -9));
    CHECK(all_at_height(spawns_in(obj_floor(20, -9) + obj_floor(20)), -9));
    CHECK(all_at_height(spawns_in(obj_floor(20, -9) + obj_floor(2)), -9));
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

}  // namespace
}  // namespace footfall::test
