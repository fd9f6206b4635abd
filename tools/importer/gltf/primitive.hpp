#pragma once

#include <functional>

#include "tools/importer/gltf/accessor.hpp"
#include "tools/importer/gltf/compression.hpp"

namespace footfall::importer::gltf {

/// False for points, lines, and a primitive with no positions.
bool has_faces(const Value& primitive);

/// From the JSON alone, before any buffer is read.
std::size_t triangles_in(const Document& document, const Value& primitive);

/// A primitive's triangles, and the data of the vertices that they use, compressed or not. Those
/// vertices are numbered from 0.
class Primitive {
public:
    using Visitor = std::function<void(std::size_t vertex, const Element&)>;

    Primitive(Document& document, Value json);

    const Value& json() const { return json_; }
    std::size_t vertex_count() const { return used_.size(); }
    std::uint32_t index_in_file(std::size_t vertex) const { return used_[vertex]; }
    std::vector<Corners> take_triangles() { return std::move(triangles_); }

    bool has(std::string_view attribute) const { return !!json_["attributes"][attribute]; }

    /// Visits each vertex with its value of an attribute, such as "POSITION".
    void read(std::string_view attribute, std::size_t width, const Visitor& visit) const;

    /// The same for the accessor that `index` names.
    void read_accessor(const Value& index, std::size_t width, const Visitor& visit) const;

private:
    void check_vertex_count(std::size_t count) const;

    Document& document_;
    Value json_;
    std::optional<DracoMesh> draco_;
    std::vector<Corners> triangles_;
    std::vector<std::uint32_t> used_;
};

}  // namespace footfall::importer::gltf
