#include "tests/level/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tools/lib/level/load_scene.hpp"

namespace footfall::test {
namespace {

using Triple = std::array<double, 3>;

TEST_CASE("triangles with no area are counted and dropped, and equal vertices become one") {
    const importer::LoadedLevel loaded =
        imported(obj_floor(5) + "v 0 0 0\nv -5 0 -5\nf 1 1 2\nf 1 5 3\nf 6 2 4\n");
    CHECK(loaded.report.triangles == 5);
    CHECK(loaded.report.dropped == 2);
    CHECK(loaded.level.mesh.triangles.size() == 3);
    CHECK(loaded.level.mesh.vertices.size() == 4);
}

TEST_CASE("a level far from the origin keeps its millimetres") {
    const importer::LoadedLevel loaded = imported(
        "v 4500000.001 20 -700000\nv 4500000.001 20 -699990\n"
        "v 4500010.002 20 -700000\nf 1 2 3\n");
    CHECK(loaded.level.origin == Triple{4500005, 0, -699995});
    CHECK(loaded.report.min == Triple{4500000.001, 20, -700000});
    CHECK(spans(loaded.level.mesh, {{-4.999F, 20, -5}, {5.002F, 20, 5}}, 1e-6F));
    CHECK(imported(obj_box({{100, 0, 0}, {110, 1, 10}})).level.origin == Triple{});
}

TEST_CASE("centimetres and Z-up get a warning, which the right flags end") {
    const std::string room =
        obj_box({{0, 0, -20}, {3000, 2000, 0}}) + obj_box({{0, 0, 0}, {3000, 20, 300}});
    const importer::LoadedLevel raw = imported(room);
    CHECK(warns(raw, "if it is in centimetres, give --scale 0.01"));
    CHECK(warns(raw, "if it is Z-up, give --up z"));

    const importer::LoadedLevel mended = imported(room, {"level", 0.01, importer::UpAxis::z});
    CHECK(mended.report.warnings.empty());
    CHECK(spans(mended.level.mesh, {{0, -0.2F, -20}, {30, 3, 0}}));
    CHECK(warns(imported(obj_floor(20), {"level", 1, importer::UpAxis::z}), "give --up y"));
    check_refused(obj_floor(50000), "give --scale 0.01");
}

TEST_CASE("a level that reaches past the promised accuracy gets a warning with the tick rate") {
    const auto road = [](float half_length) {
        return imported(obj_box({{-half_length, -1, -5}, {half_length, 0, 5}}));
    };
    CHECK_FALSE(warns(road(512), "2 %"));
    CHECK(warns(road(520), "reaches 520 m from its middle"));
    CHECK(warns(road(520), "over 2 % off at tick rates above 231 Hz"));
    CHECK(warns(road(2048), "above 115 Hz"));
    CHECK(warns(road(3000), "above 57 Hz"));
    CHECK(warns(road(8000), "at any tick rate"));
    CHECK_FALSE(warns(imported(obj_box({{9000, -1, -5}, {9900, 0, 5}})), "2 %"));
}

TEST_CASE("a file that is no level is refused, with what to do") {
    check_refused("Kaydara FBX Binary  ",
                  "an FBX file that Footfall does not read; export it as glTF");
    check_refused("BLENDER-v304", "export it as glTF");
    check_refused("\x28\xB5\x2F\xFD", "export it as glTF", {"packed.BLEND"});
    check_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull", {"level.glb"});
    check_refused("", "it is empty");
    check_refused("# nothing\n", "it has no triangles");
    check_refused("v 0 0 0\nf 1 1 1", "has any area");
    check_refused(obj_box({{}, {1, 1, 1}}, "trigger"), "no solid triangles");
    check_refused({"\x89PNG\0\0\0", 7}, "not glTF, GLB or OBJ");
    check_refused("<html>", "not a GLB file", {"level.glb"});
    CHECK(importer::load_scene({"absent.obj"}, default_tuning())
              .error()
              .message.starts_with("absent.obj"));
    CHECK_FALSE(importer::load_scene({.scale = 2}, default_tuning()).has_value());
}

TEST_CASE("the public levels give the triangles and bounds that their sources state") {
    const auto folder = public_levels();
    if (!folder) {
        return;
    }
    struct Expected {
        const char* file;
        std::size_t triangles;
        std::optional<Box> bounds;
    };
    constexpr Box unit{{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};
    for (const auto& [file, triangles, bounds] : std::initializer_list<Expected>{
             {"walkable/dungeon.obj", 10133,
              Box{{-25.015F, -0.003F, -90.041F}, {49.305F, 40.177F, 8.891F}}},
             {"walkable/test_map01.obj", 276, Box{{-20, -1, -20}, {20, 4.799F, 20}}},
             {"walkable/zdm2.glb", 58772,
              Box{{-33.879F, -11.968F, -29.29F}, {43.321F, 23.984F, 30.31F}}},
             {"format/node_hierarchy/02_node_hierarchy.gltf", 60, Box{{-1, -1, -1}, {5, 5, 1}}},
             {"format/MeshPrimitiveModes.gltf", 16},
             {"format/TriangleWithoutIndices.gltf", 1},
             {"format/cubeQuantized.glb", 12, unit},
             {"format/BoxDraco.glb", 12, unit},
             {"format/BoxMeshopt.glb", 12, unit},
             {"format/kenney_platform-large.glb", 254,
              Box{{-2.5F, 0, -2.5F}, {2.5F, 0.55F, 2.5F}}}}) {
        const auto path = *folder / file;
        CAPTURE(path);
        const importer::LoadedLevel loaded = imported(contents_of(path), {path});
        CHECK(loaded.report.triangles == triangles);
        CHECK((!bounds || spans(loaded.level.mesh, *bounds, 0.001F)));
    }
    const auto teapots = *folder / "format/gpu_instancing/24_gpu_instancing.gltf";
    check_refused(contents_of(teapots), "it has 7,656,770 triangles", {teapots});
}

}  // namespace
}  // namespace footfall::test
