#pragma once

// The nodes of a glTF scene, and the roles that their names give them.

#include <span>

#include "tools/importer/gltf/nodes.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer::gltf {

struct Waypoint {
    std::string name;
    Place place;
};

/// A node of the scene, and what the names in its family make of it.
struct Member : PlacedNode {
    std::string_view name;
    Role role = Role::solid;
    std::optional<std::size_t> mesh;
    std::size_t copies = 0;  ///< Of its mesh; none if that has no triangles.
    /// The member whose marker its mesh belongs to: itself, or an ancestor.
    std::size_t owner = 0;
    std::optional<std::size_t> marker;
    bool holds_its_kind = false;  ///< A child's name marks the same as its own.
    std::vector<Waypoint> waypoints;
    Finish finish;
    bool is_hidden = false;
    std::string_view reason;  ///< Why an engine's convention leaves it out.
};

Value node_of(const Document& document, const Member& member);
/// Absent if it has none.
Value mesh_of(const Document& document, const Member& member);

/// Each after its parent, with the role that its own name marks.
std::vector<Member> list_members(Document& document, Rules rules);

/// Gives each the role and the owner that it has in its family.
void assign_roles(std::span<Member> members, Document& document, Rules rules);

/// Makes `not_solid` what an engine's conventions leave out.
void leave_out_helpers(std::span<Member> members, const Document& document, Rules rules,
                       std::vector<std::string>& warnings);

/// Its own name, or else its parent's or its mesh's: optimisers move a node's mesh to a child with
/// no name.
std::string_view solid_name_of(const Member& member, std::span<const Member> members,
                               const Document& document);

}  // namespace footfall::importer::gltf
