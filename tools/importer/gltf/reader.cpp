#include "tools/importer/gltf/reader.hpp"

#include <algorithm>

#include "tools/importer/conventions.hpp"
#include "tools/importer/finishes.hpp"
#include "tools/importer/gltf/extras.hpp"
#include "tools/importer/gltf/facing.hpp"
#include "tools/importer/gltf/members.hpp"
#include "tools/importer/gltf/mesh.hpp"
#include "tools/importer/gltf/skin.hpp"
#include "tools/importer/gltf/support.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

class SceneReader {
public:
    SceneReader(std::string file, const std::filesystem::path& folder, Rules rules)
        : document_{std::move(file), folder}, rules_{rules} {}

    Model read() && {
        check_compatibility(document_);
        members_ = list_members(document_, rules_);
        count_triangles();
        assign_roles(members_, document_, rules_);
        if (follows_engines(rules_)) {
            leave_out_helpers(members_, document_, rules_, model_.warnings);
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
            face_as_in_engine(model_, generator_of(document_));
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

    Value node_of(const Member& member) const { return gltf::node_of(document_, member); }

    Value mesh_of(const Member& member) const { return gltf::mesh_of(document_, member); }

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

    std::size_t add_marker_for(const Member& member, const Frame& frame) {
        const bool is_waypoint = role_of(member.name) == Role::waypoint && member.reason.empty();
        const std::string_view shown =
            member.reason.empty() ? member.name : solid_name_of(member, members_, document_);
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
        name_solid(model_, solid_name_of(member, members_, document_));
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
        if (generator_of(document_).starts_with("gltfpack") &&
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
