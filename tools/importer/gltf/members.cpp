#include "tools/importer/gltf/members.hpp"

#include <fmt/format.h>

#include "tools/importer/conventions.hpp"
#include "tools/importer/gltf/extras.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

/// What a name marks where it stands: a "platform" that does not move is plain solid, and an
/// empty "Spawns" that holds spawn points is only a group.
Role own_role(const Member& member, std::span<const Member> members, Document& document,
              Rules rules) {
    if (member.role == Role::platform) {
        const Settings settings = read_settings(document, node_of(document, member),
                                                mesh_of(document, member), member.role, rules);
        const bool moves =
            !settings.path.empty() || !member.waypoints.empty() || settings.spin || settings.speed;
        return moves ? Role::platform : Role::solid;
    }
    if (member.role == Role::waypoint) {
        const bool on_platform = member.parent && members[*member.parent].role == Role::platform;
        return on_platform ? Role::not_solid : Role::solid;
    }
    const bool is_group = !member.mesh && member.holds_its_kind;
    return is_group && (member.role == Role::spawn || member.role == Role::prop) ? Role::solid
                                                                                 : member.role;
}

std::string_view reason_for(const Member& member, std::span<const Member> members,
                            const Document& document, const MeshNames& names, Rules rules) {
    const std::string_view name =
        member.name.empty() ? mesh_of(document, member)["name"].text("") : member.name;
    const Member* parent = member.parent ? &members[*member.parent] : nullptr;
    const std::string_view above = parent != nullptr ? parent->reason : "";
    const std::string_view own = names.reason_for(name);
    if (is_plain_solid(name, rules)) {
        return {};
    }
    if (above == reasons::no_import || own == reasons::no_import) {
        return reasons::no_import;
    }
    // Under a platform or a prop, a collision mesh is one more part of it.
    if (!own.empty() && (own != reasons::of_a_marker || member.role == Role::solid)) {
        return own;
    }
    // Markers and collision meshes are hidden as a matter of course.
    const bool is_body =
        member.role == Role::solid || member.role == Role::platform || member.role == Role::prop;
    if (!is_body || names_a_collider(name) ||
        (member.name.empty() && parent != nullptr && above.empty() &&
         names_a_collider(parent->name))) {
        return {};
    }
    if (!above.empty() && (member.name.empty() || (!parent->mesh && above != reasons::replaced))) {
        return above;
    }
    return member.is_hidden ? reasons::hidden : "";
}

}  // namespace

Value node_of(const Document& document, const Member& member) {
    return document["nodes"].item(member.index);
}

Value mesh_of(const Document& document, const Member& member) {
    return member.mesh ? document["meshes"].item(*member.mesh) : Value{nullptr, ""};
}

std::vector<Member> list_members(Document& document, Rules rules) {
    std::vector<Member> members;
    for (const PlacedNode& placed : place_nodes(document)) {
        Member& member = members.emplace_back(Member{placed});
        const Value node = node_of(document, member);
        if (node["mesh"]) {
            member.mesh = node["mesh"].index_into(document["meshes"]);
        }
        member.name = node["name"].text("");
        if (member.name.empty()) {
            const std::string_view of_mesh = mesh_of(document, member)["name"].text("");
            document.spend(of_mesh.size(), node);
            member.name = role_of(of_mesh) == Role::solid ? "" : of_mesh;
        }
        member.role = is_plain_solid(member.name, rules) ? Role::solid : role_of(member.name);
        if (!member.parent) {
            continue;
        }
        Member& parent = members[*member.parent];
        parent.holds_its_kind |= parent.role == member.role;
        if (member.role == Role::waypoint) {
            parent.waypoints.push_back(
                {std::string{member.name.substr(0, max_name_bytes)}, member.frame.origin});
        }
    }
    return members;
}

void assign_roles(std::span<Member> members, Document& document, Rules rules) {
    for (std::size_t index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        member.role = own_role(member, members, document, rules);
        member.owner = index;
        if (member.role != Role::solid || !member.parent || is_plain_solid(member.name, rules)) {
            continue;
        }
        const Member& parent = members[*member.parent];
        // Optimisers move a node's mesh to a child with no name.
        if (member.name.empty() || parent.role == Role::platform || parent.role == Role::prop) {
            member.role = parent.role;
            member.owner = parent.owner;
        } else if (!parent.mesh && parent.role != Role::spawn) {
            member.role = parent.role;
        }
    }
}

void leave_out_helpers(std::span<Member> members, const Document& document, Rules rules,
                       std::vector<std::string>& warnings) {
    MeshNames names;
    for (const Member& member : members) {
        const std::string_view name =
            member.name.empty() ? solid_name_of(member, members, document) : member.name;
        const bool moves = member.role == Role::platform || member.role == Role::prop;
        const bool is_part = moves && &members[member.owner] != &member && !member.name.empty();
        if (member.mesh && !is_plain_solid(name, rules)) {
            names.add(name.substr(0, max_name_bytes), member.role == Role::solid || is_part);
        }
    }
    names.resolve(warnings);
    for (std::size_t index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        const Value visible =
            node_of(document, member)["extensions"]["KHR_node_visibility"]["visible"];
        member.is_hidden =
            (visible && !visible.flag()) || (member.parent && members[*member.parent].is_hidden);
        member.reason = reason_for(member, members, document, names, rules);
        if (!member.reason.empty()) {
            member.role = Role::not_solid;
            member.owner = index;
        } else if (!member.mesh && node_of(document, member)["children"].size() == 0 &&
                   names_a_godot_collider(member.name)) {
            warnings.push_back(fmt::format(
                "{} has no mesh, so it is not solid, though Godot may make a shape of it",
                io::in_quotes(member.name)));
        }
    }
}

std::string_view solid_name_of(const Member& member, std::span<const Member> members,
                               const Document& document) {
    if (!member.name.empty()) {
        return member.name;
    }
    const std::string_view above = member.parent ? members[*member.parent].name : "";
    return above.empty() ? mesh_of(document, member)["name"].text("") : above;
}

}  // namespace footfall::importer::gltf
