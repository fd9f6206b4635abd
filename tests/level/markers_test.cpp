#include <ranges>

#include "sim/collision/prop_shape.hpp"
#include "sim/math/angle.hpp"
#include "tests/level/fixtures.hpp"

namespace footfall::test {
namespace {

Gltf yard() {
    Gltf gltf;
    gltf.add_node(R"({"name": "Floor", "translation": [0, -0.5, 0]})", box_mesh({20, 1, 20}));
    return gltf;
}

/// A pyramid that lies on its side and points along `yaw`.
Mesh arrow(Vec3 middle, float yaw) {
    Mesh mesh{.vertices = {{0, 0, -0.5F},
                           {-0.2F, -0.2F, 0.5F},
                           {0.2F, -0.2F, 0.5F},
                           {0.2F, 0.2F, 0.5F},
                           {-0.2F, 0.2F, 0.5F}},
              .triangles = {{0, 2, 1}, {0, 3, 2}, {0, 4, 3}, {0, 1, 4}}};
    for (Vec3& vertex : mesh.vertices) {
        vertex = turned(vertex, sin_cos(yaw)) + middle;
    }
    return mesh;
}

TEST_CASE("names mark things in both formats, whatever their case and number") {
    Gltf gltf = yard();
    std::string obj = obj_box({{-10, -1, -10}, {10, 0, 10}});
    for (const char* name :
         {"TRIGGER_door.001", "Kill", "Bush-NoCol.002", "fern-nocol_Cube.003", "Spawn (1)",
          "my_trigger", "wall-nocollapse", "Propeller", "Props", "platform-large", "waypoint"}) {
        gltf.add_node(fmt::format(R"({{"name": "{}"}})", name).c_str(), box_mesh({1, 1, 1}));
        obj += obj_of(box_mesh({1, 1, 1}), name);
    }
    for (const std::string& file : {gltf.glb(), obj}) {
        const auto [level, tree, report] = imported(file);
        CHECK(report.triangles == 12 * 12);
        CHECK(level.mesh.triangles.size() == 7 * 12);
        CHECK(report.not_solid ==
              std::vector<std::string>{"Bush-NoCol.002", "fern-nocol_Cube.003"});
        CHECK(level.spawns.size() == 1);
        REQUIRE(level.volumes.size() == 2);
        CHECK(level.volumes[0].kind == VolumeKind::kill);
        CHECK(level.volumes[1].kind == VolumeKind::trigger);
        CHECK(level.volumes[1].name == "TRIGGER_door.001");
        CHECK(spans(level.volumes[1].mesh, {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}}));
    }
}

TEST_CASE("an OBJ group marks its faces, and the groups inside a marked object are part of it") {
    const importer::LoadedLevel loaded = imported(obj_floor(5) +
                                                  "g kill_pit\nf 1 2 3\ng\nf 1 2 3\n"
                                                  "g kill_pit\nf 1 3 4\n"
                                                  "o trigger_a\ng stone\nf 1 2 3\n");
    CHECK(loaded.level.mesh.triangles.size() == 3);
    REQUIRE(loaded.level.volumes.size() == 2);
    CHECK(loaded.level.volumes[0].mesh.triangles.size() == 2);
}

TEST_CASE("an empty spawn node faces along its -Z, in its parents' space") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "spawn.001", "translation": [2, 0, 0],
                      "rotation": [0, 0.258819, 0, 0.9659258]})");
    gltf.add_node(
        R"({"name": "Spawns", "children": [1], "rotation": [0, 0.7071068, 0, 0.7071068]})");
    const std::vector<Spawn> spawns = imported(gltf.glb()).level.spawns;
    REQUIRE(spawns.size() == 1);
    CHECK(close(spawns[0].position, {0, 0, -2}));
    CHECK(spawns[0].yaw == doctest::Approx(120));
}

TEST_CASE("in a Z-up file, a spawn node faces along its +Y") {
    Gltf gltf;
    gltf.add_node("{}", box_mesh({2000, 2000, 100}));
    gltf.add_node(R"({"name": "spawn", "translation": [100, 200, 50],
                      "rotation": [0, 0, 0.7071068, 0.7071068]})");
    const Spawn spawn =
        imported(gltf.glb(), {"level", 0.01, importer::UpAxis::z}).level.spawns.at(0);
    CHECK(close(spawn.position, {1, 0.5F, -2}));
    CHECK(spawn.yaw == doctest::Approx(90));
}

TEST_CASE("a spawn mesh stands on the floor that it is sunk in, and faces where it points") {
    for (const float yaw : {0.0F, 37.0F, 90.0F, 175.0F, -120.0F}) {
        const Mesh marker = arrow({3, 0.1F, -4}, yaw);
        Gltf gltf = yard();
        gltf.add_node(R"({"name": "spawn"})", marker);
        for (const std::string& file : {gltf.glb(), obj_floor(10) + obj_of(marker, "spawn")}) {
            const Spawn spawn = imported(file).level.spawns.at(0);
            CHECK(close(spawn.position, {3, 0, -4}));
            CHECK(std::abs(spawn.yaw - yaw) < 0.01F);
        }
    }
}

TEST_CASE("a spawn mesh that points nowhere faces as its node does") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "spawn", "translation": [1, 0.9, 2],
                      "rotation": [0, -0.7071068, 0, 0.7071068]})",
                  box_mesh({0.6F, 1.8F, 0.3F}));
    const Spawn spawn = imported(gltf.glb()).level.spawns.at(0);
    CHECK(close(spawn.position, {1, 0, 2}));
    CHECK(spawn.yaw == doctest::Approx(-90));
}

TEST_CASE("a marker that will not do what its author meant gets a warning") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "Pillar", "translation": [0, 1, 0]})", box_mesh({0.2F, 2, 0.2F}));
    gltf.add_node(R"({"name": "spawn_tight"})");
    gltf.add_node(R"({"name": "spawn_far", "translation": [50, 0, 0]})");
    gltf.add_node(R"({"name": "SpawnRoom", "translation": [3, 0, 0]})", box_mesh({9, 1, 9}));
    gltf.add_node(R"({"name": "trigger_empty"})");
    const importer::LoadedLevel loaded = imported(gltf.glb());
    CHECK(warns(loaded, "\"spawn_tight\" has no room"));
    CHECK(warns(loaded, "\"spawn_far\" has no floor"));
    CHECK(warns(loaded, "\"SpawnRoom\" is a large mesh, and is not solid"));
    CHECK(warns(loaded, "\"trigger_empty\" has no faces"));
}

TEST_CASE("an empty marker passes its role to the meshes under it, but a spawn hides nothing") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "Door"})", box_mesh({1, 1, 1}));
    gltf.add_node(R"({"name": "Triggers", "children": [1]})");
    gltf.add_node("{}", box_mesh({2, 2, 2}));
    gltf.add_node(R"({"name": "kill_pit", "children": [3]})");
    gltf.add_node(R"({"name": "Hut", "translation": [5, 0, 0]})", box_mesh({1, 1, 1}));
    gltf.add_node(R"({"name": "spawn_camp", "children": [5]})");
    const Level level = imported(gltf.glb()).level;
    CHECK(level.mesh.triangles.size() == 24);
    REQUIRE(level.volumes.size() == 2);
    CHECK(level.volumes[0].name == "Door");
    CHECK(level.volumes[1].name == "kill_pit");
}

TEST_CASE("a platform's path may be a list of points, a flat list, a string or waypoints") {
    for (const char* fields : {R"("extras": {"speed": 3, "path": [[1, 2, 0], [1, 6, 0]]})",
                               R"("extras": {"speed": 3, "path": [1, 2, 0, 1, 6, 0]})",
                               R"("extras": {"speed": 3, "path": "[[1, 2, 0], [1, 6, 0]]"})",
                               R"("extras": {"speed": 3}, "children": [2])"}) {
        Gltf gltf = yard();
        gltf.add_node(fmt::format(R"({{"name": "Platform.001", "translation": [1, 2, 0],
                                       "scale": [2, 2, 2], {}}})",
                                  fields)
                          .c_str(),
                      box_mesh({2, 0.25F, 1}));
        gltf.add_node(R"({"name": "waypoint", "translation": [0, 2, 0]})");
        const Level level = imported(gltf.glb()).level;
        CHECK(level.mesh.triangles.size() == 12);
        REQUIRE(level.platforms.size() == 1);
        CHECK(level.platforms[0].path == std::vector<Vec3>{{1, 2, 0}, {1, 6, 0}});
        CHECK(level.platforms[0].speed == 3);
        CHECK(spans(level.platforms[0].mesh, {{-2, -0.25F, -1}, {2, 0.25F, 1}}));
    }
}

TEST_CASE("numbers in names count as numbers, for waypoints and for ids") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "waypoint10", "translation": [0, 10, 0]})");
    gltf.add_node(R"({"name": "waypoint2", "translation": [0, 2, 0]})");
    gltf.add_node(R"({"name": "platform", "children": [1, 2]})", box_mesh({1, 1, 1}));
    const std::vector<std::string> names{"kill",     "kill.009", "kill.010",
                                         "kill.100", "kill9",    "kill10"};
    for (const std::string& name : std::views::reverse(names)) {
        gltf.add_node(Json{{"name", name}}.dump().c_str(), box_mesh({1, 1, 1}));
    }
    const Level level = imported(gltf.glb()).level;
    CHECK(level.platforms.at(0).path == std::vector<Vec3>{{0, 0, 0}, {0, 2, 0}, {0, 10, 0}});
    CHECK(std::ranges::equal(level.volumes, names, {}, &Volume::name));
}

TEST_CASE("a platform's children turn with it") {
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "Rail", "translation": [2, 1, 0]})", box_mesh({1, 1, 1}));
    gltf.add_node(R"({"name": "platform", "children": [1], "extras": {"spin": -30}})",
                  box_mesh({4, 1, 4}));
    const Platform platform = imported(gltf.glb()).level.platforms.at(0);
    CHECK(platform.spin == -30);
    CHECK(platform.path.size() == 1);
    CHECK(spans(platform.mesh, {{-2, -0.5F, -2}, {2.5F, 1.5F, 2}}));
}

TEST_CASE("a prop is a box, a sphere or a hull, as its mesh looks or as its properties say") {
    const Mesh ball = mesh_of({.shape = PropShape::sphere, .size = {3, 3, 3}});
    Gltf gltf = yard();
    gltf.add_node(R"({"name": "prop_a", "translation": [1, 2, 3], "scale": [1, 2, -1],
        "rotation": [0, 0.3826834, 0, 0.9238795], "extras": {"mass": 75, "friction": 0.1}})",
                  box_mesh({1, 1, 3}));
    gltf.add_node(R"({"name": "prop_b"})", ball);
    gltf.add_node(R"({"name": "prop_c", "extras": {"shape": "hull"}})", ball);
    gltf.add_node(R"({"name": "PropD"})", arrow({5, 1, 0}, 0));
    std::vector<PropSpec> props = imported(gltf.glb()).level.props;
    REQUIRE(props.size() == 4);
    CHECK(props[0].shape == PropShape::hull);
    CHECK(close(props[0].position, {5, 1, 0.3F}));

    CHECK(props[1].shape == PropShape::box);
    CHECK(close(props[1].size, {1, 2, 3}));
    CHECK(close(props[1].position, {1, 2, 3}));
    CHECK(close(rotated({0, 0, -1}, props[1].rotation), heading(45, 0)));
    CHECK(props[1].mass == 75);
    CHECK(props[1].friction == 0.1F);

    CHECK(props[2].shape == PropShape::sphere);
    CHECK(props[2].size.x == doctest::Approx(3));
    CHECK(props[3].points.size() <= 64);
    CHECK(spans(mesh_of(props[3]), bounds_of(ball), 0.2F));
}

TEST_CASE("a bad property is refused by name") {
    for (const auto& [node, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"name": "prop", "extras": {"mass": -1}})", "nodes[1].extras.mass must be from"},
             {R"({"name": "prop", "extras": {"mass": "1,5"}})", "mass must be a finite number"},
             {R"({"name": "prop", "extras": {"shape": "cone"}})", R"(must be "box")"},
             {R"({"name": "prop_x", "scale": [200, 1, 1]})", "\"prop_x\": its size must be"},
             {R"({"name": "platform", "extras": {"path": [1, 2]}})", "three numbers for each"},
             {R"({"name": "platform", "extras": {"path": "up"}})", "must be a list of points"},
             {R"({"name": "kill", "translation": [1e6, 0, 0]})", "\"kill\" reaches more than"}}) {
        Gltf gltf = yard();
        gltf.add_node(node, box_mesh({1, 1, 1}));
        check_refused(gltf.glb(), cause);
    }
}

}  // namespace
}  // namespace footfall::test
