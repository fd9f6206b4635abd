#pragma once

#include <span>
#include <string_view>

#include "sim/tick/level_match.hpp"

namespace footfall::replay {

/// A mesh, and the objects that its triangles belong to, where those are known.
struct NamedMesh {
    const Mesh& mesh;
    std::span<const SolidObject> objects;

    /// Empty for a triangle of no object.
    std::string_view name_at(std::size_t triangle) const;
};

/// The level's fixed triangles.
NamedMesh solids_of(const Level& level);

/// Pairs the triangles that have the same corners, in any order. Where several do, as on the face
/// between two boxes, those of one object's name pair first.
Counterparts match_triangles(const NamedMesh& from, const NamedMesh& to);

/// The indices of the new list: those with a counterpart in the old list's order, then the rest.
std::vector<std::uint32_t> order_by(const Counterparts& pairs, std::size_t new_count);

/// For each index of the new list, whether nothing is paired with it.
std::vector<bool> unpaired(const Counterparts& pairs, std::size_t new_count);

}  // namespace footfall::replay
