#include "tools/importer/gltf/skin.hpp"

#include <fmt/format.h>

#include "sim/text/plural.hpp"

namespace footfall::importer::gltf {

std::vector<Frame> joint_frames(Document& document, const Value& skin,
                                std::span<const std::optional<Frame>> node_frames) {
    const Value joints = skin["joints"];
    document.spend(joints.size() * json_item_work, joints);
    std::vector<Frame> frames;
    for (const Value& joint : joints.items()) {
        const std::optional<Frame>& frame = node_frames[joint.index_into(document["nodes"])];
        if (!frame) {
            joint.reject("must name a node of the scene");
        }
        frames.push_back(*frame);
    }
    if (const Value index = skin["inverseBindMatrices"]) {
        const Accessor matrices{document, index, matrix_width};
        if (matrices.size() < frames.size()) {
            index.reject("must name an accessor with a matrix for each joint");
        }
        for (std::size_t i = 0; i < frames.size(); ++i) {
            frames[i] = frames[i] * matrices.frame(i);
        }
    }
    return frames;
}

void apply_skin(const Primitive& primitive, std::span<const Frame> joints,
                std::vector<Place>& vertices) {
    std::vector<Place> sums(vertices.size());
    std::vector<double> totals(vertices.size());
    std::vector<Element> weights(vertices.size());
    for (int set = 0; set == 0 || primitive.has(fmt::format("JOINTS_{}", set)); ++set) {
        primitive.read(fmt::format("WEIGHTS_{}", set), 4,
                       [&](std::size_t i, const Element& element) { weights[i] = element; });
        primitive.read(fmt::format("JOINTS_{}", set), 4, [&](std::size_t i, const Element& ids) {
            for (std::size_t k = 0; k < ids.size(); ++k) {
                if (weights[i][k] == 0) {
                    continue;
                }
                if (!(ids[k] >= 0 && ids[k] < static_cast<double>(joints.size()))) {
                    primitive.json().reject(fmt::format("names joint {}, and its skin has {}",
                                                        ids[k], quantity(joints.size(), "joint")));
                }
                const Frame& joint = joints[static_cast<std::size_t>(ids[k])];
                sums[i] = sums[i] + joint(vertices[i]) * weights[i][k];
                totals[i] += weights[i][k];
            }
        });
    }
    // Weights that were rounded do not quite add up to 1, which would show far from the origin.
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = totals[i] > 0 ? sums[i] * (1 / totals[i]) : vertices[i];
    }
}

}  // namespace footfall::importer::gltf
