// What the engines' names and the likely slips in a file do to a level.

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/level/fixtures.hpp"

namespace footfall::test {
namespace {

using NameSet = std::set<std::string>;

Gltf floor_and_boxes(const std::vector<std::string>& names) {
    Gltf gltf;
    gltf.add_node(R"({"name": "Ground", "translation": [0, -0.5, 0]})", box_mesh({90, 1, 20}));
    for (std::size_t i = 0; i < names.size(); ++i) {
        gltf.add_node(Json{{"name", names[i]}, {"translation", {2 * i, 0.5, 0}}}.dump().c_str(),
                      box_mesh({1, 1, 1}));
    }
    return gltf;
}

std::string floor_and_boxes_as_obj(const std::vector<std::string>& names) {
    std::string text = obj_box({{-45, -1, -10}, {45, 0, 10}}, "Ground");
    float x = 0;
    for (const std::string& name : names) {
        text += obj_box({{x, 0, 0}, {x + 1, 1, 1}}, name);
        x += 2;
    }
    return text;
}

NameSet solids_of(const importer::LoadedLevel& loaded) {
    NameSet names;
    for (const SolidObject& object : loaded.level.objects.value->solids) {
        names.insert(object.name);
    }
    names.erase("Ground");
    return names;
}

/// In both formats, and rules 1 has all of them solid.
void check_solidity(const NameSet& solid, const NameSet& left_out) {
    std::vector<std::string> all{left_out.begin(), left_out.end()};
    all.insert(all.end(), solid.begin(), solid.end());
    for (const std::string& file : {floor_and_boxes(all).glb(), floor_and_boxes_as_obj(all)}) {
        const importer::LoadedLevel loaded = imported(file);
        CHECK(solids_of(loaded) == solid);
        CHECK(NameSet(loaded.report.not_solid.begin(), loaded.report.not_solid.end()) == left_out);
        CHECK(loaded.level.mesh.triangles.size() == 12 * (solid.size() + 1));
        CHECK(loaded.report.triangles == 12 * (all.size() + 1));
        CHECK(solids_of(importer::import_level(file, {"level"}, default_tuning(Rules{1})).value())
                  .size() == all.size());
    }
}

TEST_CASE("Godot's suffixes leave a mesh out, however Godot lets them be written") {
    check_solidity(
        {"Wall-col", "Wall-colonly", "Tower-occ", "navmesh", "Sign-noimpact", "A_navmesh_tile"},
        {"Nav-navmesh", "Nav_NavMesh.001", "Guide-noimp", "Guide$noimp 2", "Block-occonly_Cube"});
}

TEST_CASE("only the first level of detail is solid") {
    check_solidity(
        {"Rock_LOD0", "Tree", "Rock_LOD0.001", "Ski_lodge", "Hut_LOD1st", "Far_LOD1-solid"},
        {"Rock_LOD1", "Rock_lod2", "Rock_LOD10", "Tree_LOD1", "Rock_LOD1.001"});
    CHECK_FALSE(warns(imported(floor_and_boxes({"Rock_LOD0", "Rock_LOD1"}).glb()), "_LOD0"));
    CHECK(warns(imported(floor_and_boxes({"Rock_LOD1", "Rock_LOD2"}).glb()),
                "\"Rock\" has no _LOD0"));
}

TEST_CASE("Unreal's collision meshes replace the mesh that they name, and no other") {
    check_solidity({"UCX_Arch_00", "UCX_Arch_01", "UBX_Box", "USP_Ball_00", "UCP_Pole_00",
                    "Archway", "UCX_Alone", "UCX_Rock_01", "Rock", "Arch.001", "UBX_Box_00.002"},
                   {"Arch", "Box", "Ball_LOD0", "Pole", "Rock_01", "Box.002"});
}

TEST_CASE("a prop keeps its own mesh, and its collision mesh does not stay behind as a wall") {
    const auto loaded =
        imported(floor_and_boxes({"prop_crate", "UBX_prop_crate_00", "prop_crate_LOD1"}).glb());
    CHECK(loaded.level.props.size() == 1);
    CHECK(solids_of(loaded).empty());
}

TEST_CASE("what is hidden is not solid, but for markers and collision meshes") {
    Gltf gltf = floor_and_boxes({"Old", "Child", "Grandchild", "trigger_goal", "UCX_Gate",
                                 "prop_ball", "Fence-solid", "Shown"});
    Json& nodes = gltf.json["nodes"];
    nodes[1]["extensions"]["KHR_node_visibility"]["visible"] = false;
    nodes[1]["children"] = {2, 4, 5, 6, 7};
    nodes[2]["children"] = Json::array({3});
    nodes[3]["extensions"]["KHR_node_visibility"]["visible"] = true;
    nodes[8]["extensions"]["KHR_node_visibility"] = Json::object();
    const auto loaded = imported(gltf.glb());
    CHECK(solids_of(loaded) == NameSet{"UCX_Gate", "Fence-solid", "Shown"});
    CHECK(loaded.level.volumes.size() == 1);
    CHECK(loaded.level.props.empty());
    CHECK(std::ranges::count(loaded.report.why_not_solid, "hidden") == 4);
}

TEST_CASE("-noimp takes all that is under it, markers too") {
    Gltf gltf = floor_and_boxes({"Draft-noimp", "Wall", "kill_pit", "Nav-navmesh", "Bench"});
    const std::size_t spawn = gltf.add_node(R"({"name": "spawn_old"})");
    gltf.json["nodes"][1]["children"] = {2, 3, spawn};
    gltf.json["nodes"][4]["children"] = Json::array({5});
    const auto loaded = imported(gltf.glb());
    CHECK(solids_of(loaded) == NameSet{"Bench"});
    CHECK(loaded.level.volumes.empty());
    CHECK(loaded.level.markers.empty());
    CHECK_FALSE(loaded.report.marked_spawns);
}

TEST_CASE("an empty that Godot would make a collider of gets a warning") {
    Gltf gltf = floor_and_boxes({});
    gltf.add_node(R"({"name": "Barrier-colonly"})");
    CHECK(warns(imported(gltf.glb()), "\"Barrier-colonly\" has no mesh, so it is not solid"));
}

TEST_CASE("a property that is nearly a known one gets a suggestion") {
    Gltf gltf =
        floor_and_boxes({"platform_lift", "prop_crate", "Rink", "trigger_pad", "prop_ball"});
    Json& nodes = gltf.json["nodes"];
    nodes[1]["extras"] =
        Json::parse(R"({"Path": [[0, 0, 0], [0, 5, 0]], "sped": 3, "artist": "Ada"})");
    nodes[2]["extras"] = {{"mas", 500}};
    nodes[3]["extras"] = {{"surfce", "ice"}, {"mas", 1}};
    nodes[4]["extras"] = {{"sped", 3}};
    nodes[5]["extras"] = {{"mass", 5}, {"mask", 2}};
    const auto loaded = imported(gltf.glb());
    for (const char* words :
         {R"("Path" of "platform_lift" is ignored; did you mean "path"?)",
          R"(did you mean "speed"?)", R"("mas" of "prop_crate")", R"(did you mean "surface"?)"}) {
        CHECK_MESSAGE(warns(loaded, words), words);
    }
    CHECK(loaded.report.warnings.size() == 4);
}

TEST_CASE("a name that is a marker only by its first letters keeps its role, with a warning") {
    const auto doubtful = imported(
        floor_and_boxes({"Killer_statue", "killhouse_wall", "SPAWNER", "Triggerfish"}).glb());
    CHECK(doubtful.level.volumes.size() == 3);
    CHECK(doubtful.level.spawns.size() == 1);
    CHECK(doubtful.report.warnings.size() == 4);
    CHECK(
        warns(doubtful, R"("Killer_statue" is a kill volume, since its name begins with "kill")"));

    const std::vector<std::string> meant{"kill",       "KillPit",      "killzone.001", "kill2",
                                         "SpawnPoint", "spawnpoint_3", "TRIGGER_A"};
    CHECK(imported(floor_and_boxes(meant).glb()).report.warnings.empty());

    // The word ends in this one, so only the company that it keeps makes it doubtful.
    CHECK(
        warns(imported(floor_and_boxes({"Killer", "killhouse", "Spawner", "Trigger_guard"}).glb()),
              R"("Trigger_guard" is a trigger)"));
    CHECK_FALSE(
        warns(imported(floor_and_boxes({"Killer", "Trigger_guard"}).glb()), "Trigger_guard"));

    const std::vector<std::string> plain{"Killer_statue-solid", "Spawner-Solid.001",
                                         "prop_crate-solid"};
    for (const std::string& file : {floor_and_boxes(plain).glb(), floor_and_boxes_as_obj(plain)}) {
        CHECK(solids_of(imported(file)) == NameSet(plain.begin(), plain.end()));
        CHECK(imported(file).report.warnings.empty());
    }
}

TEST_CASE("a spawn point faces along the forward axis of the engine that the level names") {
    const auto level_with = [](const char* empty) {
        Gltf gltf = floor_and_boxes({});
        gltf.json["asset"]["generator"] = "UnityGLTF";
        gltf.add_node(R"({"name": "spawn1"})");
        gltf.add_node(
            R"({"name": "spawn2", "translation": [5, 0, 0], "rotation": [0, 0.258819, 0, 0.965926]})");
        gltf.add_node(Json{{"name", empty}}.dump().c_str());
        return gltf;
    };
    // Yaw 0 faces -Z, and a positive yaw turns left: so +Z is 180, and +X is -90.
    for (const auto& [empty, yaw] : {std::pair{"engine_godot", 0.0F},
                                     {"Engine_Unity.001", 180.0F},
                                     {"engine_unreal", -90.0F},
                                     {"engine_room", 0.0F}}) {
        CAPTURE(empty);
        const auto loaded = imported(level_with(empty).glb());
        CHECK(std::fabs(std::remainder(loaded.level.spawns[0].yaw - yaw, 360.0F)) < 0.01F);
        CHECK(std::fabs(std::remainder(loaded.level.spawns[1].yaw - yaw - 30, 360.0F)) < 0.01F);
        CHECK(warns(loaded, "add an empty named engine_unity") ==
              (empty == std::string{"engine_room"}));
    }
    Gltf both = level_with("engine_unity");
    both.add_node(R"({"name": "engine_unreal"})");
    check_refused(both.glb(), "both engine_unity and engine_unreal");
}

TEST_CASE("a file that gltfpack has stripped of its names gets a warning") {
    Gltf gltf = floor_and_boxes({});
    gltf.json["asset"]["generator"] = "gltfpack 0.25";
    CHECK_FALSE(warns(imported(gltf.glb()), "-kn"));
    gltf.json["nodes"][0].erase("name");
    CHECK(warns(imported(gltf.glb()), "-kn"));
}

TEST_CASE("a mesh of 2 cm triangles gets a warning, and one of 10 cm does not") {
    const auto with_rug = [](int squares) {
        Mesh rug;
        const auto at = [&](int x, int z) {
            return Vec3{3 + static_cast<float>(x) / static_cast<float>(squares), 0.5F,
                        static_cast<float>(z) / static_cast<float>(squares)};
        };
        for (int i = 0; i < squares * squares; ++i) {
            const int x = i % squares;
            const int z = i / squares;
            add_quad(rug, at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
        }
        return imported(obj_floor(10) + obj_of(rug, "Rug"));
    };
    CHECK(
        warns(with_rug(50), "\"Rug\" has 5,000 triangles in one cubic metre near (4.0, 0.5, 1.0)"));
    CHECK(with_rug(10).report.warnings.empty());
}

}  // namespace
}  // namespace footfall::test
