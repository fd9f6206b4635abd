#pragma once

#include <span>

#include "tools/importer/gltf/primitive.hpp"

namespace footfall::importer::gltf {

/// For each joint of a skin, the map from its mesh's space to the file's. `node_frames` is by the
/// node's index, and is empty for a node outside the scene.
std::vector<Frame> joint_frames(Document& document, const Value& skin,
                                std::span<const std::optional<Frame>> node_frames);

/// Moves each of the primitive's vertices to the weighted mean of where its joints put it.
void apply_skin(const Primitive& primitive, std::span<const Frame> joints,
                std::vector<Place>& vertices);

}  // namespace footfall::importer::gltf
