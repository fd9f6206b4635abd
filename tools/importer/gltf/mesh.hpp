#pragma once

#include "tools/importer/gltf/document.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer::gltf {

struct MeshSize {
    std::uint64_t triangles = 0;
    bool has_faceless_parts = false;  ///< Points, lines, or a primitive with no positions.
};

/// From the JSON alone, before any buffer is read.
MeshSize size_of_mesh(const Document& document, const Value& mesh);

struct Pose {
    Value weights;                             ///< Of the morph targets.
    std::optional<std::vector<Frame>> joints;  ///< From `joint_frames`, for a skinned mesh.
};

/// A mesh's triangles in its own space; or, if it is skinned, in the file's.
Surface read_mesh(Document& document, const Value& mesh, const Pose& pose);

}  // namespace footfall::importer::gltf
