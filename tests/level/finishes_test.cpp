// Surfaces and ladders.

#include "proto/scene/codec.hpp"
#include "sim/math/angle.hpp"
#include "tests/level/fixtures.hpp"

namespace footfall::test {
namespace {

std::size_t triangles_of(const Level& level, const Mesh& mesh, std::string_view surface) {
    return std::ranges::count(mesh.surfaces, surface,
                              [&](SurfaceId id) { return surface_name(level, id); });
}

/// The face that a climber with this yaw meets.
Ladder face_at(const Level& level, float yaw) {
    const auto found = std::ranges::find_if(level.ladders, [&](const Ladder& face) {
        return std::fabs(wrapped(face.yaw - yaw)) < 0.5F;
    });
    REQUIRE(found != level.ladders.end());
    return *found;
}

/// Two rails 1 m apart and 4 m high, whose last rung is at 3 m. It is 0.1 m thick, from z = 0 on.
Mesh rails_and_rungs() {
    Mesh mesh;
    add_box(mesh, {{-0.5F, 0, -0.1F}, {-0.45F, 4, 0}});
    add_box(mesh, {{0.45F, 0, -0.1F}, {0.5F, 4, 0}});
    for (int rung = 1; rung <= 10; ++rung) {
        const float up = 0.3F * static_cast<float>(rung);
        add_box(mesh, {{-0.45F, up - 0.03F, -0.07F}, {0.45F, up, -0.03F}});
    }
    return mesh;
}

TEST_CASE("a surface comes from a property, a parent or a name, and survives cooking") {
    Gltf gltf;
    const Mesh box = box_mesh({1, 1, 1});
    gltf.add_node(R"({"name": "Floor"})", box_mesh({20, 1, 20}));
    gltf.add_node(R"({"name": "Lake", "extras": {"surface": "ice"}, "children": [2, 3]})");
    gltf.add_node(R"({"name": "Floe"})", box);
    gltf.add_node(R"({"name": "Jetty-surface-wood.001"})", box);
    gltf.add_node(R"({"name": "platform-surface-wood", "extras": {"spin": 5, "surface": "ice"}})",
                  box);
    gltf.add_node(R"({"name": "prop_crate", "extras": {"surface": "wood"}})", box);
    const Level level = imported(gltf.glb()).level;
    CHECK(triangles_of(level, level.mesh, "") == 12);
    CHECK(triangles_of(level, level.mesh, "ice") == 12);
    CHECK(triangles_of(level, level.mesh, "wood") == 12);
    CHECK(triangles_of(level, level.platforms.at(0).mesh, "ice") == 12);
    CHECK(surface_name(level, level.props.at(0).surface) == "wood");
    CHECK(codec::decode_level(codec::encode_level(level)).value() == level);
}

TEST_CASE("an OBJ name gives a surface, and a dropped triangle does not shift it") {
    const Level level = imported(obj_floor(5) +
                                 "f 1 1 2\no rink-Surface-ice_Cube.001\nf 1 2 3\ng part\nf 1 2 "
                                 "3\ng a-surface-mud\nf 1 2 3\no wall\nf 1 2 3\n")
                            .level;
    CHECK(level.surfaces == std::vector<std::string>{"ice", "mud"});
    CHECK(level.mesh.surfaces == std::vector<SurfaceId>{0, 0, 1, 1, 2, 0});
}

TEST_CASE("a surface that cannot be used gives a warning, and the level loads") {
    for (const char* value : {"7", R"("wet grass")", R"("")"}) {
        Gltf gltf;
        gltf.add_node(
            fmt::format(R"({{"name": "Lawn", "extras": {{"surface": {}}}}})", value).c_str(),
            box_mesh({20, 1, 20}));
        const importer::LoadedLevel loaded = imported(gltf.glb());
        CHECK(loaded.level.surfaces.empty());
        CHECK(warns(loaded, "Lawn"));
    }
    std::string obj = obj_floor(5);
    for (int i = 0; i < 256; ++i) {
        obj += fmt::format("o a-surface-s{}\nf 1 2 3\n", i);
    }
    CHECK(warns(imported(obj), "at most 255 surfaces"));
}

TEST_CASE("a ladder stays solid, and its faces are found however it turns and leans") {
    for (const float yaw : {0.0F, 37.0F, 90.0F, -155.0F}) {
        for (const float lean : {0.0F, 0.2F, 0.6F}) {
            CAPTURE(yaw);
            CAPTURE(lean);
            const auto placed_at = [&](Vec3 at) {
                return turned({at.x, at.y, at.z - lean * at.y}, sin_cos(yaw)) + Vec3{3, 0, 1};
            };
            Mesh mesh = rails_and_rungs();
            std::ranges::transform(mesh.vertices, mesh.vertices.begin(), placed_at);
            const importer::LoadedLevel loaded =
                imported(obj_floor(9) + obj_of(mesh, "Ladder.003"));
            CHECK(loaded.level.mesh.triangles.size() == 2 + mesh.triangles.size());
            CHECK(loaded.report.ladders == std::vector<std::string>{"Ladder.003"});
            // Its back overhangs too far to climb.
            CHECK(loaded.level.ladders.size() == (lean < 0.5F ? 2 : 1));
            const Ladder front = face_at(loaded.level, yaw);
            CHECK(close(front.foot, placed_at({}), 0.002F));
            CHECK(close(front.top, placed_at({0, 3, 0}), 0.002F));
            CHECK(front.width == doctest::Approx(1).epsilon(0.002));
        }
    }
}

TEST_CASE("a ladder's children are its parts, and on a platform it is in that platform's axes") {
    Gltf gltf;
    gltf.add_node(
        R"({"name": "platform", "translation": [5, 1, 0], "extras": {"spin": 9}, "children": [1]})",
        box_mesh({4, 1, 4}));
    gltf.add_node(R"({"name": "Ladder", "translation": [0, 0, 2], "children": [2, 3]})");
    gltf.add_node(R"({"name": "Ladder_lower", "translation": [0, 0.5, 0]})",
                  box_mesh({0.6F, 1, 0.1F}));
    gltf.add_node(R"({"name": "upper", "translation": [0, 1.5, 0]})", box_mesh({0.6F, 1, 0.1F}));
    const Level level = imported(gltf.glb()).level;
    REQUIRE(level.ladders.size() == 2);
    CHECK(face_at(level, 0).platform == 1);
    CHECK(close(face_at(level, 0).foot, {0, 0, 2.05F}));
    CHECK(close(face_at(level, 180).top, {0, 2, 1.95F}));
    CHECK(codec::decode_level(codec::encode_level(level)).value() == level);
}

TEST_CASE("a pole is climbed from four sides, and a ladder that lies flat from none") {
    CHECK(imported(obj_floor(5) + obj_box({{0, 0, 0}, {0.3F, 3, 0.3F}}, "ladder"))
              .level.ladders.size() == 4);
    CHECK(warns(imported(obj_floor(5) + obj_box({{0, 0, 0}, {0.5F, 0.1F, 3}}, "ladder_old")),
                "cannot be climbed"));
}

TEST_CASE("under rules 1, a level has neither unless the tuning uses them") {
    const std::string obj =
        obj_floor(5) + obj_box({{0, 0, 0}, {0.6F, 3, 0.1F}}, "ladder-surface-wood");
    Tuning tuning = default_tuning(Rules{1});
    CHECK(importer::import_level(obj, {"level"}, tuning)->level ==
          importer::import_level(obj_floor(5) + obj_box({{0, 0, 0}, {0.6F, 3, 0.1F}}), {"level"},
                                 tuning)
              ->level);
    tuning.ladder.enabled = 1;
    CHECK(importer::import_level(obj, {"level"}, tuning)->level.ladders.size() == 2);
}

TEST_CASE("a cooked level reads back whatever its size, with no spawn point too") {
    Level level{.mesh = box_mesh({1, 1, 1})};
    for (int i = 0; i < 16; ++i) {
        level.mesh.vertices.emplace_back();
        CHECK(codec::decode_level(codec::encode_level(level)) == level);
        Level climbed = level;
        climbed.ladders.assign(i, {.top = {0, 1, 0}});
        CHECK(codec::decode_level(codec::encode_level(climbed)) == climbed);
    }
}

TEST_CASE("a cooked level whose surfaces or ladders make no sense is refused") {
    const auto refusal = [](const Level& level) {
        return codec::decode_level(codec::encode_level(level)).error().message;
    };
    Level level{.mesh = box_mesh({1, 1, 1}), .surfaces = {"ice"}};
    level.mesh.surfaces = {1};
    CHECK(refusal(level) == "its triangles and props do not fit its list of surfaces");
    level.mesh.surfaces.assign(12, 2);
    CHECK(refusal(level) == "its triangles and props do not fit its list of surfaces");
    CHECK(refusal({.surfaces = {"a\"b"}}).starts_with("surface 1: a surface's name"));
    CHECK(refusal({.ladders = {{}}}).starts_with("ladder 1: its top must be above its foot"));
    CHECK(refusal({.ladders = {{.top = {0, 1, 0}, .platform = 1}}}) ==
          "a ladder is on a platform that it lacks");
}

}  // namespace
}  // namespace footfall::test
