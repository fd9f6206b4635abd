// What a game's script can find in a level.

#include "proto/scene/level_file.hpp"
#include "sim/playground/playground.hpp"
#include "sim/rules/game/markers.hpp"
#include "tests/level/fixtures.hpp"
#include "tools/importer/model.hpp"

namespace footfall::test {
namespace {

Gltf bare_floor() {
    Gltf gltf;
    gltf.add_node(R"({"name": "Floor", "translation": [0, -0.5, 0]})", box_mesh({20, 1, 20}));
    return gltf;
}

Gltf flag_arena() {
    Gltf gltf = bare_floor();
    gltf.add_node(
        R"({"name": "Flag.001", "translation": [3, 1, -4], "rotation": [0, 0.7071068, 0, 0.7071068],
        "extras": {"team": 2, "rate": 0.5, "home": true, "label": "Röd", "none": null,
                   "route": [1, [2.5]], "loot": {"gold": 7}}})");
    gltf.add_node(R"({"name": "spawn_red", "translation": [-5, 0, 0], "extras": {"team": 1}})");
    const std::size_t base = gltf.add_node(
        R"({"name": "trigger_base", "translation": [6, 1.5, 6], "extras": {"team": 1}})",
        box_mesh({2, 3, 4}));
    gltf.json["meshes"][gltf.json["nodes"][base]["mesh"].get<std::size_t>()]["extras"] = {
        {"team", 9}, {"heals", 5}};
    const std::size_t waypoint = gltf.add_node(R"({"name": "waypoint", "translation": [0, 3, 0]})");
    const std::size_t door = gltf.add_node(
        R"({"name": "platform_door", "translation": [0, 1, 8], "extras": {"starts_at_rest": 1}})",
        box_mesh({2, 2, 0.2F}));
    gltf.json["nodes"][door]["children"] = Json::array({waypoint});
    gltf.add_node(R"({"name": "prop_ball", "translation": [0, 0.5, -8]})", box_mesh({1, 1, 1}));
    return gltf;
}

Level under_rules_1(const std::string& file) {
    return importer::import_level(file, {"level"}, default_tuning(Rules{1})).value().level;
}

Value whole(std::int64_t number) {
    return {number};
}

TEST_CASE("empties, spawn points and volumes are markers, with their custom properties") {
    const Level level = imported(flag_arena().glb()).level;
    REQUIRE(level.markers.size() == 3);
    const Marker& flag = level.markers[0];
    CHECK(flag.name == "Flag.001");
    CHECK(close(flag.position, {3, 1, -4}));
    CHECK(flag.yaw == doctest::Approx(90));
    CHECK(flag.properties == Table{{"home", {true}},
                                   {"label", {std::string{"Röd"}}},
                                   {"loot", {Table{{"gold", whole(7)}}}},
                                   {"rate", {0.5}},
                                   {"route", {List{whole(1), Value{List{Value{2.5}}}}}},
                                   {"team", whole(2)}});
    CHECK(level.markers[1] == Marker{"spawn_red", {-5, 0, 0}, 0, {{"team", whole(1)}}});
    // At the middle of its bottom; the node's property beats the mesh's.
    CHECK(level.markers[2] ==
          Marker{"trigger_base", {6, 0, 6}, 0, {{"heals", whole(5)}, {"team", whole(1)}}});
}

TEST_CASE("platforms and props keep their names, and a platform can start at rest") {
    const Level level = imported(flag_arena().glb()).level;
    CHECK(level.platforms.at(0).name == "platform_door");
    CHECK(level.platforms.at(0).starts_at_rest);
    CHECK(level.props.at(0).name == "prop_ball");
    Gltf gltf = bare_floor();
    gltf.add_node(R"({"name": "platform", "extras": {"spin": 5, "starts_at_rest": "yes"}})",
                  box_mesh({1, 1, 1}));
    check_refused(gltf.glb(), "nodes[1].extras.starts_at_rest must be true or false");
    CHECK(under_rules_1(gltf.glb()).platforms.size() == 1);
}

TEST_CASE("under rules 1 an import keeps no names, and is otherwise the same") {
    Level expected = imported(flag_arena().glb()).level;
    expected.markers.clear();
    expected.platforms.at(0).name = expected.props.at(0).name = "";
    expected.platforms.at(0).starts_at_rest = false;
    CHECK(under_rules_1(flag_arena().glb()) == expected);
}

TEST_CASE("a level with no markers has one for each volume") {
    const std::vector<Marker> markers = markers_of(under_rules_1(flag_arena().glb()));
    CHECK(markers == std::vector<Marker>{{"trigger_base", {6, 0, 6}}});
    CHECK(markers_of(playground_level()).at(0).name == "trigger_tower");
}

TEST_CASE("an OBJ object of one vertex is an empty, or a spawn point") {
    const std::string file =
        "o flag\nv 100 200 300\n" + obj_floor(500) +
        "o spawn_blue\nv 0 400 0\no edge\nv 0 0 0\nv 1 0 0\no last\nv 0 0 100\n";
    const Level level = imported(file, {"level", 0.01, importer::UpAxis::z}).level;
    REQUIRE(level.markers.size() == 3);
    CHECK(level.markers[0].name == "flag");
    CHECK(close(level.markers[0].position, {1, 3, -2}));
    CHECK(level.markers[0].yaw == 0);
    CHECK(level.markers[1].name == "last");
    CHECK(level.markers[2].name == "spawn_blue");
    CHECK(level.spawns == std::vector<Spawn>{{{0, 0, -4}, 0}});
    CHECK(under_rules_1(file).markers.empty());
}

TEST_CASE("markers move with a level that is far from the origin") {
    const Level level =
        imported(obj_box({{8990, -1, -10}, {9010, 0, 10}}) + "o flag\nv 9003 0 0\n").level;
    CHECK(level.markers.at(0).position.x + level.origin[0] == 9003);
    CHECK(level.markers.at(0).position.x == 3);
}

TEST_CASE("a marker or a property that is past a limit is left out with a warning") {
    Gltf gltf = bare_floor();
    Json deep = 1;
    for (std::size_t depth = 1; depth < max_value_depth; ++depth) {
        deep = Json::array({deep});
    }
    gltf.add(
        "nodes",
        {{"name", "chest"},
         {"extras",
          {{"a", std::string(max_table_bytes, 'x')}, {"b", Json::array({deep})}, {"c", deep}}}});
    gltf.add("nodes", {{"name", std::string(max_name_bytes + 1, 'n')}});
    gltf.add_node(R"({"name": "sun", "translation": [0, 1e30, 0]})");
    const importer::LoadedLevel loaded = imported(gltf.glb());
    REQUIRE(loaded.level.markers.size() == 1);
    REQUIRE(loaded.level.markers[0].properties.size() == 1);
    CHECK(loaded.level.markers[0].properties[0].name == "c");
    CHECK(warns(loaded, "some custom properties are left out"));
    CHECK(warns(loaded, "its name is longer than 255 bytes"));
    CHECK(warns(loaded, "from the level's middle"));

    std::string crowded = obj_floor(5);
    for (std::size_t i = 0; i <= importer::max_empties; ++i) {
        crowded += "o coin\nv 0 0 0\n";
    }
    const importer::LoadedLevel full = imported(crowded);
    CHECK(full.level.markers.size() == importer::max_empties);
    CHECK(warns(full, "8,193 named empties"));
}

TEST_CASE("all markers' properties together stay within their limit") {
    Gltf gltf = bare_floor();
    for (int i = 0; i < 80; ++i) {
        gltf.add("nodes", {{"name", "sign"}, {"extras", {{"text", std::string(60'000, 'x')}}}});
    }
    const Level level = imported(gltf.glb()).level;
    const auto kept = std::ranges::count_if(
        level.markers, [](const Marker& sign) { return !sign.properties.empty(); });
    CHECK(kept == max_property_bytes / (4 + 8 + 60'000));
}

TEST_CASE("solid objects keep their names, without the triangles that have no area") {
    const std::string sliver = "o sliver\nv 0 0 0\nv 1 0 0\nv 2 0 0\nf -3 -2 -1\n";
    const Level level = imported(obj_box({{-9, -1, -9}, {9, 0, 9}}, "ground") + sliver +
                                 obj_box({{0, 0, 0}, {1, 1, 1}}, "trigger_a") +
                                 obj_box({{3, 0, 0}, {4, 2, 5}}, "wall"))
                            .level;
    CHECK(level.objects.value == ObjectNames{{{"ground", 12}, {"sliver", 12}, {"wall", 24}}, {}});
}

TEST_CASE("under rules 1 names are labels, which files keep and the level's hash does not") {
    Gltf gltf = bare_floor();
    gltf.add_node(R"({"name": "prop_crate", "translation": [0, 1, 0]})", box_mesh({1, 1, 1}));
    gltf.add_node(R"({"name": "platform_lift", "extras": {"spin": 9}})", box_mesh({1, 1, 1}));
    gltf.add_node(R"({"name": "spawn_red", "translation": [-5, 0, 0]})");
    const Level level =
        importer::import_level(gltf.glb(), {"level"}, default_tuning(Rules{1})).value().level;
    Level kept = codec::decode_level_file(codec::encode_level_file(level)).value();
    CHECK(kept.props.at(0).name.empty());
    CHECK(object_name(kept.props.at(0)) == "prop_crate");
    CHECK(object_name(kept.platforms.at(0)) == "platform_lift");
    CHECK(kept.objects.value == ObjectNames{{{"Floor", 12}}, {"spawn_red"}});

    kept.objects.value->solids.at(0).end = 13;
    CHECK_FALSE(check_level(kept).has_value());
    kept.objects = {};
    kept.props.at(0).label = kept.platforms.at(0).label = {};
    CHECK(codec::encode_level(level) == codec::encode_level(kept, codec::Labels::kept));
}

TEST_CASE("a cooked level keeps its markers and names") {
    const Level level = imported(flag_arena().glb()).level;
    CHECK(codec::decode_level_file(codec::encode_level_file(level)).value() == level);
}

}  // namespace
}  // namespace footfall::test
