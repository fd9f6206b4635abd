#pragma once

#include "tools/importer/gltf/accessor.hpp"

namespace footfall::importer::gltf {

inline constexpr std::size_t max_nodes = 1'000'000;

struct PlacedNode {
    std::size_t index = 0;              ///< Into the file's nodes.
    std::optional<std::size_t> parent;  ///< Into the list that holds this one.
    Frame frame;                        ///< From the node's space to the file's.
};

/// The default scene's nodes, each after its parent. A file with no scenes gives all its nodes.
std::vector<PlacedNode> place_nodes(const Document& document);

/// How many copies of its mesh a node has, from the JSON alone.
std::size_t count_instances(const Document& document, const Value& node);

/// Where EXT_mesh_gpu_instancing puts those copies, in the node's space.
class Instances {
public:
    Instances(Document& document, const Value& node);

    Frame operator[](std::size_t index) const;

private:
    std::optional<Accessor> translations_;
    std::optional<Accessor> rotations_;
    std::optional<Accessor> scales_;
};

}  // namespace footfall::importer::gltf
