#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <numeric>

#include "tests/level/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tools/importer/gltf/accessor.hpp"

namespace footfall::test {
namespace {

Mesh corner_box() {
    Mesh mesh;
    add_box(mesh, {{0, 0, 0}, {1, 2, 3}});
    return mesh;
}

Gltf one_box() {
    Gltf gltf;
    gltf.add_node("{}", corner_box());
    return gltf;
}

Json primitive_of(std::size_t positions, int mode = 4) {
    return {{"attributes", {{"POSITION", positions}}}, {"mode", mode}};
}

float signed_volume(const Mesh& mesh) {
    float volume = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        volume += dot(mesh.vertices[a], cross(mesh.vertices[b], mesh.vertices[c])) / 6;
    }
    return volume;
}

TEST_CASE("a buffer may be in the GLB file, embedded, or beside the file") {
    const TempFolder folder;
    const Gltf gltf = one_box();
    folder.write("é x/data ü.bin", gltf.bytes);
    const Level level = imported(gltf.glb()).level;
    CHECK(spans(level.mesh, {{0, 0, 0}, {1, 2, 3}}));
    CHECK(imported(gltf.text()).level == level);
    CHECK(imported("\xEF\xBB\xBF" + gltf.text()).level == level);
    std::string spelt_out = "data:application/gltf-buffer,";
    for (const char byte : gltf.bytes) {
        spelt_out += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    CHECK(imported(gltf.text(spelt_out)).level == level);
    for (const char* uri :
         {"data%20%C3%BC.bin", "data ü.bin", "../é x/data ü.bin", " .\\data ü.bin\n"}) {
        const auto file = folder.write("é x/LEVEL.GLTF", gltf.text(uri));
        CHECK(importer::load_level({file}, default_tuning()).value().level == level);
    }
}

TEST_CASE("a buffer that is no plain file nearby is refused") {
    const TempFolder folder;
    const Gltf gltf = one_box();
    const importer::LevelSource source{folder.path() / "level.gltf"};
    folder.write("folder/short.bin", "abc");
    check_refused(gltf.text("gone.bin"), "names \"gone.bin\", which is missing", source);
    check_refused(gltf.text("folder"), "not a plain file", source);
    check_refused(gltf.text("folder/short.bin"), "buffers[0] is truncated", source);
    check_refused(gltf.text((folder.path() / "folder/short.bin").string()), "relative path",
                  source);
    check_refused(gltf.text("file:short.bin"), "relative path", source);
    check_refused(gltf.text("data:application/octet-stream;base64,*"), "broken base64", source);
}

TEST_CASE("a node is scaled, then turned, then moved, and then placed by its parents") {
    Gltf gltf;
    gltf.add_node(R"({"scale": [2, 1, 1], "rotation": [0, 0.7071068, 0, 0.7071068],
                      "translation": [10, 0, 0]})",
                  corner_box());
    gltf.add_node(R"({"children": [0], "matrix": [1,0,0,0, 0,3,0,0, 0,0,1,0, 0,5,-7,1]})");
    // A quarter turn left takes +x to -z, and +z to +x.
    CHECK(spans(imported(gltf.glb()).level.mesh, {{10, 5, -9}, {13, 11, -7}}));
}

TEST_CASE("a mirrored mesh still faces outward") {
    Gltf gltf = one_box();
    gltf.json["nodes"][0]["scale"] = {-2, 1, 1};
    const Mesh mesh = imported(gltf.glb()).level.mesh;
    CHECK(spans(mesh, {{-2, 0, 0}, {0, 2, 3}}));
    CHECK(signed_volume(mesh) == doctest::Approx(12));
}

TEST_CASE("strips, fans and lists with no indices give their triangles, and lines a warning") {
    const std::vector<Vec3> strip{{0, 0, 0}, {0, 0, 2}, {1, 0, 0}, {1, 0, 2}, {2, 0, 0}, {2, 0, 2}};
    const std::vector<Vec3> fan{{0, 0, 0}, {0, 0, 2}, {1, 0, 2}, {2, 0, 2}, {2, 0, 1}, {2, 0, 0}};
    const std::vector<Vec3> list{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {0, 0, 0}, {2, 0, 2}, {2, 0, 0}};
    for (const auto& [points, mode] : {std::pair{strip, 5}, {fan, 6}, {list, 4}}) {
        Gltf gltf;
        const std::size_t positions = gltf.add_accessor(gltf.add_view(points), 5126, "VEC3", 6);
        gltf.add_primitive(primitive_of(positions, mode));
        gltf.add_primitive(primitive_of(positions, 1));
        gltf.json["nodes"][0]["translation"] = {0, 3, 0};
        const importer::LoadedLevel loaded = imported(gltf.glb());
        CHECK(loaded.report.triangles == (mode == 4 ? 2 : 4));
        // A pyramid from the origin has this volume only if every triangle faces up.
        CHECK(signed_volume(loaded.level.mesh) == doctest::Approx(4));
        CHECK(warns(loaded, "1 object: points, lines"));
    }
}

TEST_CASE("positions may be interleaved, quantised and normalised") {
    Gltf gltf;
    const std::size_t view = gltf.add_view(std::vector<std::int16_t>{
        9, 9, 0, 0, 0, 9, /**/ 9, 9, -32768, 0, 0, 9, /**/ 9, 9, 0, 0, 32767, 9});
    gltf.json["bufferViews"][view]["byteStride"] = 12;
    gltf.add_primitive(primitive_of(gltf.add_accessor(view, 5122, "VEC3", 3)));
    gltf.json["accessors"][0]["byteOffset"] = 4;
    gltf.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    CHECK(imported(gltf.glb()).report.min == std::array<double, 3>{-32768, 0, 0});
    gltf.json["accessors"][0]["normalized"] = true;
    CHECK(spans(imported(gltf.glb()).level.mesh, {{-1, 0, 0}, {0, 0, 1}}, 0));
}

TEST_CASE("a sparse accessor replaces elements of its base, or of zeros") {
    Gltf gltf;
    const std::vector<Vec3> base{{-1, 0, 0}, {9, 9, 9}, {8, 8, 8}};
    gltf.add_primitive(primitive_of(gltf.add_accessor(gltf.add_view(base), 5126, "VEC3", 3)));
    Json sparse{{"count", 2}, {"indices", {{"componentType", 5121}}}};
    sparse["indices"]["bufferView"] = gltf.add_view(std::vector<std::uint8_t>{1, 2, 1});
    sparse["values"]["bufferView"] = gltf.add_view(std::vector<Vec3>{{0, 0, 4}, {5, 0, 0}});
    Json& accessor = gltf.json["accessors"][0];
    accessor["sparse"] = sparse;
    CHECK(spans(imported(gltf.glb()).level.mesh, {{-1, 0, 0}, {5, 0, 4}}));
    accessor.erase("bufferView");
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0, 0, 0}, {5, 0, 4}}));
    accessor["sparse"]["indices"]["byteOffset"] = 1;
    check_refused(gltf.glb(), "out of order");
}

TEST_CASE("morph targets count at their default weights, and a node's beat its mesh's") {
    Gltf gltf = one_box();
    const std::vector<Vec3> lift(corner_box().vertices.size(), upward(10));
    const std::size_t target = gltf.add_accessor(gltf.add_view(lift), 5126, "VEC3", lift.size());
    gltf.json["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = target;
    gltf.json["meshes"][0]["weights"] = {0.5};
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0, 5, 0}, {1, 7, 3}}));
    gltf.add_node(R"({"mesh": 0, "weights": [0.1]})");
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0, 1, 0}, {1, 7, 3}}));
}

TEST_CASE("a skinned mesh is placed by its joints and their inverse bind matrices, not its node") {
    Gltf gltf;
    gltf.add_node(R"({"skin": 0, "translation": [99, 0, 0]})", corner_box());
    gltf.add_node(R"({"translation": [0, 8, 0], "children": [2]})");
    gltf.add_node(R"({"translation": [4, 0, 0]})");
    const auto add_attribute = [&](const char* name, std::array<std::uint8_t, 4> value) {
        const std::size_t index =
            gltf.add_accessor(gltf.add_view(std::vector(24, value)), 5121, "VEC4", 24);
        gltf.json["accessors"][index]["normalized"] = name[0] == 'W';
        gltf.json["meshes"][0]["primitives"][0]["attributes"][name] = index;
    };
    add_attribute("JOINTS_0", {0, 9, 9, 9});
    add_attribute("WEIGHTS_0", {204, 0, 0, 0});
    add_attribute("JOINTS_1", {0, 1, 0, 0});
    add_attribute("WEIGHTS_1", {0, 51, 0, 0});
    // Four fifths of (0, 8, 0) and one fifth of (4, 8, 0).
    gltf.json["skins"][0]["joints"] = {1, 2};
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0.8F, 8, 0}, {1.8F, 10, 3}}));

    const std::array<float, 16> matrix{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1};
    gltf.json["skins"][0]["inverseBindMatrices"] =
        gltf.add_accessor(gltf.add_view(std::vector(2, matrix)), 5126, "MAT4", 2);
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0.8F, 8, -1}, {2.8F, 12, 5}}));

    gltf.json["skins"][0]["joints"] = {1};
    check_refused(gltf.glb(), "names joint 1, and its skin has 1");
    gltf.json["skins"][0]["joints"] = {1, 2, 0};
    check_refused(gltf.glb(), "a matrix for each joint");
}

TEST_CASE("a file that names the same data over and over is refused") {
    Gltf gltf = one_box();
    gltf.json["meshes"][0]["extras"]["path"] = "[0, 0, 0]" + std::string(1'000'000, ' ');
    gltf.json["nodes"] = std::vector(20, Json{{"name", "platform"}, {"mesh", 0}});
    check_refused(gltf.glb(), "past the limit on the work of reading it");
}

TEST_CASE("each use of a sparse accessor counts toward that limit") {
    Gltf gltf = one_box();
    std::vector<std::uint32_t> indices(1000);
    std::iota(indices.begin(), indices.end(), 0);
    Json sparse{{"count", 1000}, {"indices", {{"componentType", 5125}}}};
    sparse["indices"]["bufferView"] = gltf.add_view(indices);
    sparse["values"]["bufferView"] = gltf.add_view(std::vector<Vec3>(1000));
    gltf.json["accessors"][0] = {
        {"componentType", 5126}, {"type", "VEC3"}, {"count", 1000}, {"sparse", sparse}};

    namespace reader = importer::gltf;
    reader::Document document{gltf.glb(), {}};
    const reader::Value index =
        document["meshes"].item(0)["primitives"].item(0)["attributes"]["POSITION"];
    document.spend(reader::max_reading_work - 2 * (1000 + 3 * reader::accessor_work) + 1, index);
    CHECK(reader::Accessor{document, index, 3}.size() == 1000);
    CHECK_THROWS_WITH(reader::Accessor(document, index, 3),
                      doctest::Contains("past the limit on the work"));
}

TEST_CASE("instances are placed inside their node, and counted before they are made") {
    Gltf gltf;
    gltf.add_node(R"({"scale": [2, 2, 2]})", corner_box());
    const std::size_t places = gltf.add_accessor(
        gltf.add_view(std::vector<Vec3>{{5, 0, 0}, {0, 0, -10}}), 5126, "VEC3", 2);
    gltf.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        places;
    const importer::LoadedLevel loaded = imported(gltf.glb());
    CHECK(loaded.report.triangles == 24);
    CHECK(spans(loaded.level.mesh, {{0, 0, -20}, {12, 4, 6}}));
    gltf.json["accessors"][places]["count"] = 4'000'000'000;
    check_refused(gltf.glb(), "it has 48,000,000,000 triangles");
}

TEST_CASE("a meshopt mesh is unpacked, and its fallback buffer is never read") {
    const Mesh box = corner_box();
    Gltf gltf = one_box();
    const auto pack = [&](int view, const char* mode, std::size_t count, int stride, auto encode) {
        std::vector<unsigned char> packed(4096);
        packed.resize(encode(packed.data(), packed.size()));
        const std::size_t stored = gltf.add_view(packed);
        Json packing = gltf.json["bufferViews"][stored];
        packing.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        gltf.json["bufferViews"][view].update(
            {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", packing}}}});
    };
    pack(0, "ATTRIBUTES", box.vertices.size(), 12, [&](unsigned char* to, std::size_t room) {
        return meshopt_encodeVertexBuffer(to, room, box.vertices.data(), box.vertices.size(), 12);
    });
    pack(1, "TRIANGLES", 36, 4, [&](unsigned char* to, std::size_t room) {
        return meshopt_encodeIndexBuffer(to, room, box.triangles.front().data(), 36);
    });
    gltf.json["buffers"][1] = {{"byteLength", 9999}, {"uri", "absent.bin"}};
    CHECK(signed_volume(imported(gltf.glb()).level.mesh) == doctest::Approx(6));

    Json& packing = gltf.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    packing["count"] = 10'000'000;
    check_refused(gltf.glb(), "declares more than its data can hold");
    packing["count"] = 1'000'000'000;
    check_refused(gltf.glb(), "past the limit of 512 MiB");
    packing.update({{"count", 24}, {"byteStride", 3}});
    check_refused(gltf.glb(), "cannot have the mode");
}

/// Four terrains, whose encodings have every control mode and channel mode between them.
std::string packed_hills() {
    return contents_of(source_path("tests/level/meshopt/hills.glb"));
}

TEST_CASE("version 1 of meshopt gives the numbers that meshoptimizer's encoder was given") {
    const Mesh mesh = imported(packed_hills()).level.mesh;
    CHECK(mesh.triangles.size() == 4 * 19 * 19 * 2);
    REQUIRE(mesh.vertices.size() == 4 * 20 * 20);
    CHECK(std::ranges::all_of(mesh.vertices, [](Vec3 vertex) {
        const long x = std::lround(vertex.x);
        const long z = std::lround(vertex.z);
        const long squared = (x % 20) * (x % 20);
        const long y = z < 5    ? 0
                       : z < 15 ? (squared + z) % (z - 3)
                                : (squared * 37 + z * 101) % 251;
        return close(vertex, {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }));
}

TEST_CASE("version 1 of meshopt is refused if it is cut short, too long or has an unknown mode") {
    const std::string whole = packed_hills();
    const std::size_t json_bytes = importer::gltf::load_number<std::uint32_t>(&whole[12]);
    const auto check_edit = [&](const auto& edit, std::string_view words) {
        Gltf gltf{Json::parse(whole.substr(20, json_bytes)), whole.substr(28 + json_bytes)};
        Json& packing = gltf.json["bufferViews"][3]["extensions"]["KHR_meshopt_compression"];
        edit(packing, gltf.bytes[packing["byteOffset"].get<std::size_t>() +
                                 packing["byteLength"].get<std::size_t>() - 1]);
        check_refused(gltf.glb(), words);
    };
    check_edit([](Json& packing, char&) { packing["count"] = 800; }, "damaged data");
    check_edit([](Json& packing, char&) { packing["count"] = 256; }, "damaged data");
    check_edit([](Json& packing, char&) { packing["byteLength"] = 20; }, "damaged data");
    check_edit([](Json&, char& last_mode) { last_mode = 3; }, "damaged data");
    check_edit([](Json&, char& last_mode) { last_mode = 0x11; }, "damaged data");
    check_edit([](Json& packing, char&) { packing["count"] = 10'000'000; }, "more than its data");
}

TEST_CASE("a Draco mesh is unpacked, unless it holds more than it declares") {
    const Mesh box = corner_box();
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t face = 0; face < 12; ++face) {
        const auto [a, b, c] = box.triangles[face];
        builder.SetAttributeValuesForFace(id, draco::FaceIndex{face}, &box.vertices[a],
                                          &box.vertices[b], &box.vertices[c]);
    }
    const auto mesh = builder.Finalize();
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        draco::Encoder encoder;
        encoder.SetEncodingMethod(method);
        draco::EncoderBuffer packed;
        REQUIRE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
        Gltf gltf = one_box();
        gltf.json["accessors"][0].erase("bufferView");
        gltf.json["accessors"][1].erase("bufferView");
        check_refused(gltf.glb(), "an accessor with no data");
        const std::size_t view = gltf.add_view(*packed.buffer());
        gltf.json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
            {"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
        CHECK(signed_volume(imported(gltf.glb()).level.mesh) == doctest::Approx(6));
        gltf.json["accessors"][1]["count"] = 33;
        check_refused(gltf.glb(), "of the size that its primitive declares");
    }
}

/// A box with Draco data that holds none of its attributes. `rest` follows the header of the
/// sequential encoding.
Gltf with_draco(std::vector<std::uint8_t> rest) {
    rest.insert(rest.begin(), {'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0});
    Gltf gltf = one_box();
    const std::size_t view = gltf.add_view(rest);
    gltf.json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", view}, {"attributes", Json::object()}};
    return gltf;
}

TEST_CASE("an attribute that Draco does not hold comes from its accessor") {
    const Gltf gltf = with_draco({/*faces*/ 1, /*points*/ 3, /*plain*/ 1, 0, 1, 2, /*decoders*/ 0});
    // The box's first three corners are half of its face of 2 m by 3 m.
    CHECK(area_of(imported(gltf.glb()).level.mesh) == 3);
}

TEST_CASE("Draco data cannot ask for gigabytes by declaring many wide attributes") {
    constexpr std::size_t corners = 3 << 16;
    std::vector<std::uint8_t> data{/*2^16 faces*/ 0x80,  0x80, 4,
                                   /*2^17 points*/ 0x80, 0x80, 8, 1};
    data.resize(data.size() + corners);
    data.insert(data.end(), {/*decoders*/ 1, /*attributes*/ 9});
    for (std::uint8_t id = 0; id < 9; ++id) {
        data.insert(data.end(), {/*generic*/ 4, /*floats*/ 9, /*components*/ 127, 0, id});
    }
    data.resize(data.size() + 9);
    Gltf gltf = with_draco(data);
    gltf.json["accessors"][1]["count"] = corners;
    check_refused(gltf.glb(), "unpacks to more than the limit of 512 MiB");
}

TEST_CASE("only the default scene is taken, and a mesh outside it is reported") {
    Gltf gltf = one_box();
    gltf.add_node(R"({"mesh": 0, "translation": [5, 0, 0]})");
    gltf.json.update(Json::parse(R"({"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}]})"));
    const importer::LoadedLevel loaded = imported(gltf.glb());
    CHECK(spans(loaded.level.mesh, {{5, 0, 0}, {6, 2, 3}}));
    CHECK(warns(loaded, "1 mesh node: left out"));
}

TEST_CASE("what looks solid in an engine, and is not here, is reported") {
    Gltf gltf = one_box();
    gltf.add_primitive(Json::parse(R"({"attributes": {"COLOR_0": 0}})"));
    gltf.json["extensions"] =
        Json::parse(R"({"OMI_physics_shape": {"shapes": [{"type": "box"}]}})");
    const importer::LoadedLevel loaded = imported(gltf.glb());
    CHECK(warns(loaded, "primitives with no positions are not solid"));
    CHECK(warns(loaded, "1 physics shape: not solid"));
}

TEST_CASE("textures and materials may be missing or broken") {
    Gltf gltf = one_box();
    gltf.json.update(Json::parse(R"({"images": [{"uri": "gone.png"}, {"bufferView": 99}],
        "materials": 7, "extensionsUsed": ["VENDOR_anything"],
        "extensionsRequired": ["KHR_texture_basisu", "KHR_materials_unlit"]})"));
    CHECK(imported(gltf.glb()).report.triangles == 12);
}

TEST_CASE("a broken glTF file is refused with the place and the cause") {
    struct Fault {
        const char* place;
        const char* value;
        const char* cause;
    };
    for (const Fault& fault : std::initializer_list<Fault>{
             {"/asset/version", R"("1.0")", "export glTF 2.0"},
             {"/asset/minVersion", R"("2.1")", "export glTF 2.0"},
             {"/extensionsRequired", R"(["VENDOR_squeeze"])",
              "unknown extension \"VENDOR_squeeze\""},
             {"/nodes/0/children", "[0]", "a cycle"},
             {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "a cycle"},
             {"/nodes", R"([{"children": [1, 1]}, {}])", "nodes[1] has more than one parent"},
             {"/nodes/0/children", "[1]", "nodes[0].children[0] is out of range"},
             {"/nodes/0/mesh", R"("0")", "nodes[0].mesh must be a whole number"},
             {"/nodes/0/mesh", "1", "nodes[0].mesh is out of range"},
             {"/nodes/0/translation", "[1, null, 3]", "translation[1] must be a finite number"},
             {"/nodes/0/translation", "[1,5, 0, 3]", "decimal comma"},
             {"/nodes/0/matrix", "[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "column by column"},
             {"/nodes/0/scale", "[1e308, 1e308, 1e308]", "not finite"},
             {"/nodes", "[{}]", "it has no triangles"},
             {"/meshes/0/primitives/0/mode", "7", "mode must be from 0 to 6"},
             {"/accessors/0/count", "23", "index 23 is past its 23 vertices"},
             {"/accessors/0/count", "25", "accessors[0] is out of range"},
             {"/accessors/0/type", R"("VEC2")", "must be VEC3"},
             {"/accessors/0/componentType", "5124", "which glTF does not define"},
             {"/accessors/1/componentType", "5126", "unsigned integers"},
             {"/accessors/1/count", "35", "no whole number of triangles"},
             {"/accessors/1/count", "15000003", "5,000,001 triangles"},
             {"/bufferViews/0/byteStride", "8", "byteStride must be from 12"},
             {"/bufferViews/1/byteOffset", "4294967295", "bufferViews[1] is out of range"}}) {
        Gltf gltf = one_box();
        gltf.json[Json::json_pointer{fault.place}] = Json::parse(fault.value);
        check_refused(gltf.glb(), fault.cause);
    }
    Mesh mesh = corner_box();
    mesh.vertices[5].y = NAN;
    Gltf gltf;
    gltf.add_node("{}", mesh);
    check_refused(gltf.glb(),
                  "meshes[0].primitives[0] has a coordinate that is not finite, in vertex 5");
}

TEST_CASE("broken or deeply nested JSON is refused") {
    check_refused("{\n\"asset\": NaN}", "line 2, column 10");
    check_refused(R"({"extras": )" + std::string(1'000'000, '['), "nested more than 128 deep");
    Gltf gltf = one_box();
    gltf.json["extras"] = "\"" + std::string(1000, '[');
    CHECK(imported(gltf.glb()).report.triangles == 12);
}

TEST_CASE("a GLB file cut at any byte is refused") {
    const std::string whole = one_box().glb();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        check_refused(whole.substr(0, size), "", {"level.glb"});
    }
}

TEST_CASE("a long chain of nodes needs no deep stack") {
    Gltf gltf = one_box();
    for (int child = 0; child < 20'000; ++child) {
        gltf.add("nodes", {{"children", {child}}, {"translation", {0, 0.001, 0}}});
    }
    CHECK(spans(imported(gltf.glb()).level.mesh, {{0, 20, 0}, {1, 22, 3}}));
}

}  // namespace
}  // namespace footfall::test
