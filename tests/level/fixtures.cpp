#include "tests/level/fixtures.hpp"

#include <sodium/utils.h>

namespace footfall::test {

importer::LoadedLevel imported(const std::string& bytes, const importer::LevelSource& source) {
    Result<importer::LoadedLevel> loaded = importer::import_level(bytes, source, default_tuning());
    const std::string refusal = loaded ? "" : loaded.error().message;
    REQUIRE_MESSAGE(loaded.has_value(), refusal);
    return std::move(*loaded);
}

void check_refused(const std::string& bytes, std::string_view words,
                   const importer::LevelSource& source) {
    const Result<importer::LoadedLevel> loaded =
        importer::import_level(bytes, source, default_tuning());
    const std::string refusal = loaded ? "it was accepted" : loaded.error().message;
    INFO(refusal, "; expected: ", std::string{words});
    CHECK(refusal.starts_with(source.path.string()));
    CHECK(refusal.find(words) != std::string::npos);
}

bool warns(const importer::LoadedLevel& loaded, std::string_view words) {
    return std::ranges::any_of(loaded.report.warnings, [&](const std::string& warning) {
        return warning.find(words) != std::string::npos;
    });
}

bool close(Vec3 a, Vec3 b, float within) {
    return length(a - b) <= within;
}

bool spans(const Mesh& mesh, const Box& box, float within) {
    return close(bounds_of(mesh).min, box.min, within) &&
           close(bounds_of(mesh).max, box.max, within);
}

float area_of(const Mesh& mesh) {
    float area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        area +=
            length(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]));
    }
    return area / 2;
}

std::string obj_of(const Mesh& mesh, std::string_view name) {
    std::string text = fmt::format("o {}\n", name);
    for (const Vec3 vertex : mesh.vertices) {
        text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    }
    const auto count = static_cast<std::int64_t>(mesh.vertices.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        text += fmt::format("f {} {} {}\n", a - count, b - count, c - count);
    }
    return text;
}

std::string obj_box(const Box& box, std::string_view name) {
    Mesh mesh;
    add_box(mesh, box);
    return obj_of(mesh, name);
}

std::string obj_floor(float half_width, float height) {
    return fmt::format(
        "o floor\nv -{0} {1} -{0}\nv -{0} {1} {0}\nv {0} {1} {0}\nv {0} {1} -{0}\n"
        "f -4 -3 -2 -1\n",
        half_width, height);
}

std::size_t Gltf::add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t Gltf::add_accessor(std::size_t view, int component_type, const char* type,
                               std::size_t count) {
    return add("accessors", {{"bufferView", view},
                             {"componentType", component_type},
                             {"type", type},
                             {"count", count}});
}

std::size_t Gltf::add_mesh(const Mesh& mesh) {
    Json primitive;
    primitive["attributes"]["POSITION"] =
        add_accessor(add_view(mesh.vertices), 5126, "VEC3", mesh.vertices.size());
    primitive["indices"] =
        add_accessor(add_view(mesh.triangles), 5125, "SCALAR", 3 * mesh.triangles.size());
    return add("meshes", {{"primitives", Json::array({primitive})}});
}

std::size_t Gltf::add_node(const char* fields, const Mesh& mesh) {
    Json node = Json::parse(fields);
    if (!mesh.triangles.empty()) {
        node["mesh"] = add_mesh(mesh);
    }
    return add("nodes", node);
}

void Gltf::add_primitive(const Json& primitive) {
    const std::size_t mesh = add("meshes", {{"primitives", Json::array({primitive})}});
    add("nodes", {{"mesh", mesh}});
}

std::string Gltf::glb() const {
    const auto word = [](std::size_t value) {
        const auto narrow = static_cast<std::uint32_t>(value);
        return std::string{reinterpret_cast<const char*>(&narrow), 4};
    };
    const auto chunk = [&](std::string_view type, std::string body, char padding) {
        body.resize((body.size() + 3) / 4 * 4, padding);
        return word(body.size()) + std::string{type} + body;
    };
    Json whole = json;
    whole["buffers"][0]["byteLength"] = bytes.size();
    const std::string chunks = chunk("JSON", whole.dump(), ' ') + chunk({"BIN\0", 4}, bytes, 0);
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string Gltf::text(std::string uri) const {
    if (uri.empty()) {
        std::vector<char> coded(2 * bytes.size() + 8);
        uri = "data:application/octet-stream;base64,";
        uri += sodium_bin2base64(coded.data(), coded.size(),
                                 reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                                 sodium_base64_VARIANT_ORIGINAL);
    }
    Json whole = json;
    whole["buffers"][0] = {{"byteLength", bytes.size()}, {"uri", uri}};
    return whole.dump(1);
}

}  // namespace footfall::test
