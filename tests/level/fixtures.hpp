#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/importer/load.hpp"

namespace footfall::test {

using Json = nlohmann::json;

/// Fails the test if the level is refused.
importer::LoadedLevel imported(const std::string& bytes,
                               const importer::LevelSource& source = {"level"});

/// Fails the test unless the level is refused with these words.
void check_refused(const std::string& bytes, std::string_view words,
                   const importer::LevelSource& source = {"level"});

bool warns(const importer::LoadedLevel& loaded, std::string_view words);
bool close(Vec3 a, Vec3 b, float within = 1e-4F);
bool spans(const Mesh& mesh, const Box& box, float within = 1e-4F);
float area_of(const Mesh& mesh);

/// An object of an OBJ file. Its indices are negative, so objects can be joined in any order.
std::string obj_of(const Mesh& mesh, std::string_view name = "mesh");
std::string obj_box(const Box& box, std::string_view name = "box");
std::string obj_floor(float half_width, float height = 0);

/// A glTF file in the making, with one buffer. Its scene is all the nodes that have no parent.
struct Gltf {
    Json json = Json::parse(R"({"asset": {"version": "2.0"}})");
    std::string bytes;

    /// These return the index of what they add.
    std::size_t add(const char* list, Json item);
    std::size_t add_mesh(const Mesh& mesh);
    /// `fields` is the text of a JSON object.
    std::size_t add_node(const char* fields, const Mesh& mesh = {});

    template <class Item>
    std::size_t add_view(const std::vector<Item>& items) {
        bytes.resize((bytes.size() + 3) / 4 * 4);
        const std::size_t offset = bytes.size();
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
        return add("bufferViews",
                   {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size() - offset}});
    }

    std::size_t add_accessor(std::size_t view, int component_type, const char* type,
                             std::size_t count);
    /// A node with one primitive.
    void add_primitive(const Json& primitive);

    std::string glb() const;
    /// With no URI, the buffer is embedded.
    std::string text(std::string uri = "") const;
};

}  // namespace footfall::test
