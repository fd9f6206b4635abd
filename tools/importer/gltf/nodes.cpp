#include "tools/importer/gltf/nodes.hpp"

#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::importer::gltf {
namespace {

Frame frame_from(Place translation, const Element& rotation, Place scale) {
    const auto [x, y, z, w] = rotation;
    // Dividing by the squared length makes a rounded or quantised quaternion a true rotation.
    const double size = x * x + y * y + z * z + w * w;
    const double k = size == 0 ? 0 : 2 / size;
    return {Place{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)} * scale.x,
            Place{k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)} * scale.y,
            Place{k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)} * scale.z,
            translation};
}

Frame local_frame(const Value& node) {
    if (const Value matrix = node["matrix"]) {
        const std::vector<double> m = matrix.numbers(std::vector<double>(16));
        if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > 1e-4) {
            matrix.reject("must be affine, and given column by column");
        }
        return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    const std::vector<double> t = node["translation"].numbers({0, 0, 0});
    const std::vector<double> r = node["rotation"].numbers({0, 0, 0, 1});
    const std::vector<double> s = node["scale"].numbers({1, 1, 1});
    return frame_from({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]});
}

using Children = std::vector<std::vector<std::size_t>>;

/// Takes away nodes that have no parent left. Those that remain hang from a cycle.
void check_for_cycles(const Children& children, std::vector<std::size_t> parent_counts) {
    std::vector<std::size_t> free;
    for (std::size_t node = 0; node < children.size(); ++node) {
        if (parent_counts[node] == 0) {
            free.push_back(node);
        }
    }
    for (std::size_t next = 0; next < free.size(); ++next) {
        for (const std::size_t child : children[free[next]]) {
            if (--parent_counts[child] == 0) {
                free.push_back(child);
            }
        }
    }
    if (free.size() < children.size()) {
        const auto stuck =
            std::ranges::find_if(parent_counts, [](auto count) { return count > 0; });
        refuse("its nodes form a cycle, at or above nodes[{}]", stuck - parent_counts.begin());
    }
}

std::vector<std::size_t> roots_of(const Document& document,
                                  const std::vector<std::size_t>& parent_counts) {
    const Value scenes = document["scenes"];
    std::vector<bool> chosen(parent_counts.size(), scenes.size() == 0);
    const Value scene =
        document["scene"] && scenes.size() > 0 ? document["scene"].item_of(scenes) : scenes.item(0);
    for (const Value& root : scene["nodes"].items()) {
        const std::size_t node = root.index_into(document["nodes"]);
        if (parent_counts[node] > 0) {
            root.reject("must name a node with no parent");
        }
        chosen[node] = true;
    }
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < chosen.size(); ++node) {
        if (chosen[node] && parent_counts[node] == 0) {
            roots.push_back(node);
        }
    }
    return roots;
}

Value instancing_of(const Value& node) {
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

}  // namespace

std::vector<PlacedNode> place_nodes(const Document& document) {
    const Value nodes = document["nodes"];
    if (nodes.size() > max_nodes) {
        refuse("it has more than {} nodes", io::with_commas(max_nodes));
    }
    Children children(nodes.size());
    std::vector<std::size_t> parent_counts(nodes.size());
    for (std::size_t node = 0; node < children.size(); ++node) {
        for (const Value& child : nodes.item(node)["children"].items()) {
            ++parent_counts[children[node].emplace_back(child.index_into(nodes))];
        }
    }
    check_for_cycles(children, parent_counts);
    const auto shared = std::ranges::find_if(parent_counts, [](auto count) { return count > 1; });
    if (shared != parent_counts.end()) {
        nodes.item(shared - parent_counts.begin()).reject("has more than one parent");
    }

    std::vector<PlacedNode> placed;
    for (const std::size_t root : roots_of(document, parent_counts)) {
        placed.push_back({root, std::nullopt, local_frame(nodes.item(root))});
    }
    for (std::size_t parent = 0; parent < placed.size(); ++parent) {
        for (const std::size_t child : children[placed[parent].index]) {
            placed.push_back(
                {child, parent, placed[parent].frame * local_frame(nodes.item(child))});
        }
    }
    return placed;
}

std::size_t count_instances(const Document& document, const Value& node) {
    std::optional<std::size_t> count;
    const Value attributes = instancing_of(node);
    for (const std::string_view key : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (const Value index = attributes[key]) {
            const std::size_t size = index.item_of(document["accessors"])["count"].whole();
            if (count.value_or(size) != size) {
                attributes.reject("must all have the same count");
            }
            count = size;
        }
    }
    return count.value_or(1);
}

Instances::Instances(Document& document, const Value& node) {
    const Value attributes = instancing_of(node);
    if (const Value index = attributes["TRANSLATION"]) {
        translations_.emplace(document, index, 3);
    }
    if (const Value index = attributes["ROTATION"]) {
        rotations_.emplace(document, index, 4);
    }
    if (const Value index = attributes["SCALE"]) {
        scales_.emplace(document, index, 3);
    }
}

Frame Instances::operator[](std::size_t index) const {
    return frame_from(translations_ ? translations_->place(index) : Place{},
                      rotations_ ? (*rotations_)[index] : Element{0, 0, 0, 1},
                      scales_ ? scales_->place(index) : Place{1, 1, 1});
}

}  // namespace footfall::importer::gltf
