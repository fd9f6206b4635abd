#include "tools/importer/gltf/reader.hpp"

#include <algorithm>

#include "tools/importer/conventions.hpp"
#include "tools/importer/finishes.hpp"
#include "tools/importer/gltf/compression.hpp"
#include "tools/importer/gltf/extras.hpp"
#include "tools/importer/gltf/facing.hpp"
#include "tools/importer/gltf/mesh.hpp"
#include "tools/importer/gltf/nodes.hpp"
#include "tools/importer/gltf/skin.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

bool is_known_extension(std::string_view name) {
    constexpr auto about_other_things = std::to_array<std::string_view>(
        {"KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_",
         "EXT_lights_", "KHR_xmp", "KHR_node_visibility", "KHR_node_hoverability",
         "KHR_node_selectability", "KHR_animation_pointer", "GODOT_single_root"});
    return name == draco_extension || name == meshopt_extension ||
           name == "KHR_mesh_quantization" || name == "EXT_mesh_gpu_instancing" ||
           std::ranges::any_of(about_other_things,
                               [&](auto family) { return name.starts_with(family); });
}

void check_compatibility(const Document& document) {
    const std::string_view version = document["asset"]["version"].text();
    const std::string_view needed = document["asset"]["minVersion"].text("2.0");
    if (!version.starts_with("2.") || needed != "2.0") {
        refuse("it is glTF {}; export glTF 2.0", io::in_quotes(needed == "2.0" ? version : needed));
    }
    for (const Value& extension : document["extensionsRequired"].items()) {
        if (!is_known_extension(extension.text())) {
            refuse("it requires the unknown extension {}; export it without that",
                   io::in_quotes(extension.text()));
        }
    }
}

/// Godot exports its collision shapes in these extensions.
std::size_t count_physics_shapes(const Document& document) {
    const Value extensions = document["extensions"];
    return extensions["OMI_physics_shape"]["shapes"].size() +
           extensions["OMI_collider"]["colliders"].size() +
           extensions["KHR_implicit_shapes"]["shapes"].size();
}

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

class SceneReader {
public:
    SceneReader(std::string file, const std::filesystem::path& folder, Rules rules)
        : document_{std::move(file), folder}, rules_{rules} {}

    Model read() && {
        check_compatibility(document_);
        list_members();
        count_triangles();
        assign_roles();
        if (follows_engines(rules_)) {
            leave_out_helpers();
        }
        for (Member& member : members_) {
            member.finish = read_finish(model_, node_of(member), mesh_of(member),
                                        member.parent ? members_[*member.parent].finish : Finish{});
            check_properties(node_of(member), mesh_of(member), member.name, model_.warnings);
            add(member);
        }
        if (rules_.has(Correction::level_markers)) {
            add_empties();
        }
        if (rules_.has(Correction::engine_conventions)) {
            face_as_in_engine(model_, generator());
        }
        warn_of_the_rest();
        return std::move(model_);
    }

private:
    struct MeshUse {
        std::optional<MeshSize> size;
        std::size_t users = 0;
        std::optional<Surface> surface;  ///< Kept until its last user has been added.
    };

    Value node_of(const Member& member) const { return document_["nodes"].item(member.index); }

    std::string_view generator() const {
        const Value name = document_["asset"]["generator"];
        return name.is_text() ? name.text() : "";
    }

    Value mesh_of(const Member& member) const {
        return member.mesh ? document_["meshes"].item(*member.mesh) : Value{nullptr, ""};
    }

    Settings settings_of(const Member& member) {
        return read_settings(document_, node_of(member), mesh_of(member), member.role, rules_);
    }

    Table properties_of(const Member& member) {
        Table table;
        const bool of_node = node_of(member)["extras"].add_members_to(table, property_room_);
        const bool of_mesh = mesh_of(member)["extras"].add_members_to(table, property_room_);
        cut_properties_ += of_node && of_mesh ? 0 : 1;
        return table;
    }

    void list_members() {
        for (const PlacedNode& placed : place_nodes(document_)) {
            Member& member = members_.emplace_back(Member{placed});
            const Value node = node_of(member);
            if (node["mesh"]) {
                member.mesh = node["mesh"].index_into(document_["meshes"]);
            }
            member.name = node["name"].text("");
            if (member.name.empty()) {
                const std::string_view of_mesh = mesh_of(member)["name"].text("");
                document_.spend(of_mesh.size(), node);
                member.name = role_of(of_mesh) == Role::solid ? "" : of_mesh;
            }
            member.role = is_plain_solid(member.name, rules_) ? Role::solid : role_of(member.name);
            if (!member.parent) {
                continue;
            }
            Member& parent = members_[*member.parent];
            parent.holds_its_kind |= parent.role == member.role;
            if (member.role == Role::waypoint) {
                parent.waypoints.push_back(
                    {std::string{member.name.substr(0, max_name_bytes)}, member.frame.origin});
            }
        }
    }

    void count_triangles() {
        meshes_.resize(document_["meshes"].size());
        double triangles = 0;  // Cannot overflow, and is exact up to far past the limit.
        for (Member& member : members_) {
            if (!member.mesh) {
                continue;
            }
            MeshUse& use = meshes_[*member.mesh];
            if (!use.size) {
                use.size = size_of_mesh(document_, mesh_of(member));
            }
            if (use.size->triangles > 0) {
                member.copies = count_instances(document_, node_of(member));
                triangles +=
                    static_cast<double>(use.size->triangles) * static_cast<double>(member.copies);
                ++use.users;
            }
        }
        check_triangle_count(static_cast<std::uint64_t>(std::min(triangles, 1e18)));
    }

    /// What a name marks where it stands: a "platform" that does not move is plain solid, and an
    /// empty "Spawns" that holds spawn points is only a group.
    Role own_role(const Member& member) {
        if (member.role == Role::platform) {
            const Settings settings = settings_of(member);
            const bool moves = !settings.path.empty() || !member.waypoints.empty() ||
                               settings.spin || settings.speed;
            return moves ? Role::platform : Role::solid;
        }
        if (member.role == Role::waypoint) {
            const bool on_platform =
                member.parent && members_[*member.parent].role == Role::platform;
            return on_platform ? Role::not_solid : Role::solid;
        }
        const bool is_group = !member.mesh && member.holds_its_kind;
        return is_group && (member.role == Role::spawn || member.role == Role::prop) ? Role::solid
                                                                                     : member.role;
    }

    void assign_roles() {
        for (std::size_t index = 0; index < members_.size(); ++index) {
            Member& member = members_[index];
            member.role = own_role(member);
            member.owner = index;
            if (member.role != Role::solid || !member.parent ||
                is_plain_solid(member.name, rules_)) {
                continue;
            }
            const Member& parent = members_[*member.parent];
            // Optimisers move a node's mesh to a child with no name.
            if (member.name.empty() || parent.role == Role::platform || parent.role == Role::prop) {
                member.role = parent.role;
                member.owner = parent.owner;
            } else if (!parent.mesh && parent.role != Role::spawn) {
                member.role = parent.role;
            }
        }
    }

    std::string_view own_name_of(const Member& member) const {
        return member.name.empty() ? mesh_of(member)["name"].text("") : member.name;
    }

    std::string_view reason_for(const Member& member, const MeshNames& names) const {
        const std::string_view name = own_name_of(member);
        const Member* parent = member.parent ? &members_[*member.parent] : nullptr;
        const std::string_view above = parent != nullptr ? parent->reason : "";
        const std::string_view own = names.reason_for(name);
        if (is_plain_solid(name, rules_)) {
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
        const bool is_body = member.role == Role::solid || member.role == Role::platform ||
                             member.role == Role::prop;
        if (!is_body || names_a_collider(name) ||
            (member.name.empty() && parent != nullptr && above.empty() &&
             names_a_collider(parent->name))) {
            return {};
        }
        if (!above.empty() &&
            (member.name.empty() || (!parent->mesh && above != reasons::replaced))) {
            return above;
        }
        return member.is_hidden ? reasons::hidden : "";
    }

    void leave_out_helpers() {
        MeshNames names;
        for (const Member& member : members_) {
            const std::string_view name = member.name.empty() ? solid_name_of(member) : member.name;
            const bool moves = member.role == Role::platform || member.role == Role::prop;
            const bool is_part =
                moves && &members_[member.owner] != &member && !member.name.empty();
            if (member.mesh && !is_plain_solid(name, rules_)) {
                names.add(name.substr(0, max_name_bytes), member.role == Role::solid || is_part);
            }
        }
        names.resolve(model_.warnings);
        for (std::size_t index = 0; index < members_.size(); ++index) {
            Member& member = members_[index];
            const Value visible = node_of(member)["extensions"]["KHR_node_visibility"]["visible"];
            member.is_hidden = (visible && !visible.flag()) ||
                               (member.parent && members_[*member.parent].is_hidden);
            member.reason = reason_for(member, names);
            if (!member.reason.empty()) {
                member.role = Role::not_solid;
                member.owner = index;
            } else if (!member.mesh && node_of(member)["children"].size() == 0 &&
                       names_a_godot_collider(member.name)) {
                model_.warnings.push_back(fmt::format(
                    "{} has no mesh, so it is not solid, though Godot may make a shape of it",
                    io::in_quotes(member.name)));
            }
        }
    }

    std::size_t add_marker_for(const Member& member, const Frame& frame) {
        const bool is_waypoint = role_of(member.name) == Role::waypoint && member.reason.empty();
        const std::string_view shown = member.reason.empty() ? member.name : solid_name_of(member);
        Marker marker{.name = std::string{shown.substr(0, max_name_bytes + 1)},
                      .role = member.role,
                      .frame = frame,
                      .settings = settings_of(member),
                      .reason = is_waypoint ? reasons::waypoint : member.reason};
        if (member.role == Role::platform && !member.waypoints.empty()) {
            auto waypoints = member.waypoints;
            std::ranges::stable_sort(waypoints, comes_before, &Waypoint::name);
            marker.settings.path = {frame.origin};
            for (const auto& [name, place] : waypoints) {
                marker.settings.path.push_back(place);
            }
        }
        const bool is_place =
            member.role == Role::spawn || member.role == Role::trigger || member.role == Role::kill;
        if (is_place && rules_.has(Correction::level_markers)) {
            marker.properties = properties_of(member);
        }
        return add_marker(model_, std::move(marker));
    }

    /// Every named node with no mesh, unless it is a skeleton's joint or marks something else.
    void add_empties() {
        std::vector<bool> joints(document_["nodes"].size());
        for (const Member& member : members_) {
            const Value skin = node_of(member)["skin"];
            // Reading the mesh has checked these indices, and has counted the work.
            if (skin && member.copies > 0) {
                for (const Value& joint : skin.item_of(document_["skins"])["joints"].items()) {
                    joints[joint.index_into(document_["nodes"])] = true;
                }
            }
        }
        for (const Member& member : members_) {
            const bool is_waypoint =
                role_of(member.name) == Role::waypoint && member.role == Role::not_solid;
            if (member.mesh || member.name.empty() || member.marker || is_waypoint ||
                joints[member.index] || member.reason == reasons::no_import) {
                continue;
            }
            if (Marker* empty = add_empty(model_, member.name, member.frame)) {
                empty->properties = properties_of(member);
            }
        }
    }

    Surface& destination_of(const Member& member, const Frame& frame) {
        if (member.role == Role::solid) {
            return model_.solid;
        }
        Member& owner = members_[member.owner];
        const bool each_counts =
            member.copies > 1 && member.role != Role::not_solid && member.role != Role::platform;
        if (each_counts) {
            return model_.markers[add_marker_for(owner, frame)].surface;
        }
        if (!owner.marker) {
            owner.marker = add_marker_for(owner, owner.frame);
        }
        return model_.markers[*owner.marker].surface;
    }

    /// Optimisers move a node's mesh to a child with no name.
    std::string_view solid_name_of(const Member& member) const {
        if (!member.name.empty()) {
            return member.name;
        }
        const std::string_view above = member.parent ? members_[*member.parent].name : "";
        return above.empty() ? mesh_of(member)["name"].text("") : above;
    }

    Pose pose_of(const Member& member) {
        const Value node = node_of(member);
        Pose pose{(node["weights"] ? node : mesh_of(member))["weights"]};
        if (const Value skin = node["skin"]) {
            if (node_frames_.empty()) {
                node_frames_.resize(document_["nodes"].size());
                for (const Member& each : members_) {
                    node_frames_[each.index] = each.frame;
                }
            }
            pose.joints = joint_frames(document_, skin.item_of(document_["skins"]), node_frames_);
        }
        return pose;
    }

    void add(Member& member) {
        const bool owns = &members_[member.owner] == &member;
        if (member.copies == 0) {
            // An empty spawn is a point. Any other empty marker is worth a warning, unless a group.
            if (owns && member.role != Role::solid && member.role != Role::not_solid &&
                (member.role == Role::spawn || node_of(member)["children"].size() == 0)) {
                destination_of(member, member.frame);
            }
            return;
        }
        const Value node = node_of(member);
        MeshUse& use = meshes_[*member.mesh];
        const bool has_own_pose = node["weights"] || node["skin"];
        if (!use.surface || has_own_pose) {
            use.surface = read_mesh(document_, mesh_of(member), pose_of(member));
        }
        const Instances instances{document_, node};
        // glTF places a skinned mesh by its joints, and not by its node.
        const Frame outer = node["skin"] ? Frame{} : member.frame;
        for (std::size_t copy = 0; copy < member.copies; ++copy) {
            const Frame frame = outer * instances[copy];
            if (!is_finite(frame({1, 1, 1}))) {
                node.reject("has a transform that is not finite");
            }
            Surface& destination = destination_of(member, frame);
            const std::size_t first = destination.triangles.size();
            append(destination, *use.surface, frame);
            Finish finish = member.finish;
            if (copy > 0 && names_a_ladder(member.name)) {
                finish.ladder = add_ladder(model_, member.name);
            }
            finish_triangles(destination, first, finish);
        }
        name_solid(model_, solid_name_of(member));
        if (--use.users == 0 || has_own_pose) {
            use.surface.reset();
        }
    }

    void warn_of_the_rest() {
        const auto warn = [this](std::size_t count, std::string_view noun, std::string_view fate) {
            if (count > 0) {
                model_.warnings.push_back(fmt::format("{}: {}", io::counted(count, noun), fate));
            }
        };
        const Value nodes = document_["nodes"];
        std::size_t with_meshes = 0;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            with_meshes += nodes.item(index)["mesh"] ? 1 : 0;
        }
        warn(with_meshes - std::ranges::count_if(members_, [](auto& one) { return !!one.mesh; }),
             "mesh node", "left out, being outside the default scene");
        warn(std::ranges::count_if(
                 meshes_, [](auto& use) { return use.size && use.size->has_faceless_parts; }),
             "object", "points, lines and primitives with no positions are not solid");
        warn(count_physics_shapes(document_), "physics shape", "not solid; only meshes are");
        warn(cut_properties_, "marker",
             "some custom properties are left out, being too large or too deeply nested");
        if (generator().starts_with("gltfpack") &&
            std::ranges::all_of(members_, [](const Member& one) { return one.name.empty(); })) {
            model_.warnings.emplace_back(
                "gltfpack has dropped its names, so any triggers and other markers are solid; pack "
                "it with -kn, and with -ke to keep custom properties");
        }
        warn(document_["animations"].size(), "animation",
             "ignored; only a platform with a path or a spin moves");
    }

    Document document_;
    Rules rules_;
    Model model_;
    std::size_t property_room_ = max_property_bytes;
    std::size_t cut_properties_ = 0;
    std::vector<Member> members_;
    std::vector<MeshUse> meshes_;
    std::vector<std::optional<Frame>> node_frames_;  ///< Filled in for the first skin.
};

}  // namespace

Model read_gltf(std::string file, const std::filesystem::path& folder, Rules rules) {
    return SceneReader{std::move(file), folder, rules}.read();
}

}  // namespace footfall::importer::gltf
