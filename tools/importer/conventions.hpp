#pragma once

// How Godot, Unreal and Unity name the meshes that are not there to be collided with.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/rules.hpp"

namespace footfall::importer {

/// Whether a level is imported by these conventions.
constexpr bool follows_engines(Rules rules) {
    return rules.has(Correction::engine_conventions);
}

/// Why a mesh is not solid, in the words of `footfall level`.
namespace reasons {
inline constexpr std::string_view no_collision = "-nocol";
inline constexpr std::string_view no_import = "-noimp";
inline constexpr std::string_view navigation = "-navmesh";
inline constexpr std::string_view occluder = "-occonly";
inline constexpr std::string_view hidden = "hidden";
inline constexpr std::string_view lower_detail = "a lower level of detail";
inline constexpr std::string_view replaced = "replaced by its collision mesh";
inline constexpr std::string_view of_a_marker =
    "the collision mesh of a marker, which keeps its own";
inline constexpr std::string_view waypoint = "a waypoint";
}  // namespace reasons

/// Unreal's `UCX_Wall_01` and Godot's `Wall-colonly`. They are solid even where they are hidden.
bool names_a_collider(std::string_view name);

/// Godot makes a collision shape of an empty with such a name, from its look in Blender.
bool names_a_godot_collider(std::string_view name);

/// The names of a file's meshes. What one of them means can depend on the others.
class MeshNames {
public:
    /// `is_solid` is false for a marker, a platform or a prop.
    void add(std::string_view name, bool is_solid);

    /// Call once, after the last `add`. It warns of a mesh that has only lower levels of detail.
    void resolve(std::vector<std::string>& warnings);

    /// One of `reasons`, or empty if the name leaves the object as it is.
    std::string_view reason_for(std::string_view name) const;

private:
    using Names = std::set<std::string, std::less<>>;

    /// In `solid_` or `others_`. Empty if it is no collider, or names nothing in the file.
    std::string target_of(std::string_view collider) const;

    Names solid_;  ///< These two are without "_LOD0".
    Names others_;
    Names colliders_;
    Names lower_details_;
    Names replaced_;
};

}  // namespace footfall::importer
