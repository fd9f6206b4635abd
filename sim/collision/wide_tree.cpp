#include "sim/collision/wide_tree.hpp"

#include <algorithm>

#include "sim/collision/level_shape.hpp"

namespace footfall {
namespace {

std::uint32_t nodes_under(const btQuantizedBvhNode& node) {
    return node.isLeafNode() ? 1 : static_cast<std::uint32_t>(node.getEscapeIndex());
}

}  // namespace

bool WideTree::grow(const btQuantizedBvhNode* nodes, std::size_t& work) {
    if (nodes_.empty() && sources_.empty()) {
        sources_.push_back(0);
        // More than enough, so that no step has to move them all.
        nodes_.reserve(nodes_under(nodes[0]) / 6 + 1);
    }
    const auto size_of = [&](std::uint32_t index) { return nodes_under(nodes[index]); };
    for (; nodes_.size() < sources_.size() && work > 0; work -= std::min(work, 2 * width)) {
        std::array<std::uint32_t, width> parts{sources_[nodes_.size()]};
        // A branch whose leaves fit in one node is kept whole, so that few nodes are nearly empty.
        const std::uint32_t kept_whole = size_of(parts[0]) < 2 * width ? 1 : 2 * width - 1;
        std::size_t count = 1;
        for (; count < width; ++count) {
            std::uint32_t& largest =
                *std::ranges::max_element(parts.data(), parts.data() + count, {}, size_of);
            if (size_of(largest) <= kept_whole) {
                break;
            }
            ++largest;  // Its first child follows it, and the second follows all of the first.
            parts[count] = largest + size_of(largest);
        }

        Node& node = nodes_.emplace_back();
        node.sides.min.fill(Lanes{} + INT16_MAX);
        node.sides.max.fill(Lanes{} + INT16_MIN);
        for (std::size_t i = 0; i < count; ++i) {
            const btQuantizedBvhNode& part = nodes[parts[i]];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                node.sides.min[axis][i] = as_signed(part.m_quantizedAabbMin[axis]);
                node.sides.max[axis][i] = as_signed(part.m_quantizedAabbMax[axis]);
            }
            if (part.isLeafNode()) {
                node.children[i] = leaf_flag | LevelTree::Shape::index_of(part.getPartId(),
                                                                          part.getTriangleIndex());
            } else {
                node.children[i] = static_cast<std::uint32_t>(sources_.size());
                sources_.push_back(parts[i]);
            }
        }
    }
    const bool is_whole = nodes_.size() >= sources_.size();
    if (is_whole) {
        sources_ = std::vector<std::uint32_t>{};
    }
    return is_whole;
}

}  // namespace footfall
