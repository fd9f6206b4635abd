#pragma once

#include "tools/level/gltf/document.hpp"
#include "tools/level/model.hpp"

namespace footfall::importer::gltf {

inline constexpr std::size_t max_morph_weights = 256;

struct MeshSize {
    std::uint64_t triangles = 0;
    bool has_faceless_parts = false;  ///< Points, lines, or a primitive with no positions.
};

/// From the JSON alone, before any buffer is read.
MeshSize size_of_mesh(const Document& document, const Value& mesh);

/// A mesh's triangles in its own space, with its morph targets at the given weights.
Surface read_mesh(Document& document, const Value& mesh, const Value& weights);

}  // namespace footfall::importer::gltf
