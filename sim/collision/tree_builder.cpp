#include "sim/collision/tree_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/collision/level_shape.hpp"

namespace footfall {
namespace bvh {

/// A loop that stops when the work allowed is used up, and goes on at the next call.
class ResumableLoop {
public:
    /// True once `visit` has had each index from `first` up to `end`. The next call starts anew.
    bool run(std::size_t first, std::size_t end, std::size_t& work, auto visit) {
        const std::size_t from = first + done_;
        const std::size_t count = std::min(end - from, work);
        for (std::size_t i = from; i < from + count; ++i) {
            visit(i);
        }
        work -= count;
        done_ = from + count == end ? 0 : done_ + count;
        return from + count == end;
    }

private:
    std::size_t done_ = 0;
};

/// Bullet builds a tree in one recursive call. This makes the same nodes: it does the few large
/// splits at the top itself, in loops that can pause, and leaves each small branch to Bullet.
class PausingBvh final : public btOptimizedBvh {
public:
    PausingBvh(const Box& bounds, std::size_t triangles)
        : branches_{{0, triangles}},
          leaves_{new NodeRoom[triangles]},
          nodes_{new NodeRoom[2 * triangles]} {
        setQuantizationValues(to_bullet(bounds.min), to_bullet(bounds.max));
        const int count = static_cast<int>(triangles);
        m_quantizedLeafNodes.initializeFromBuffer(leaves_.get(), 0, count);
        m_quantizedContiguousNodes.initializeFromBuffer(nodes_.get(), 2 * count, 2 * count);
        nodes_[2 * triangles - 1] = {};  // The only one that the tree leaves unset.
        m_curNodeIndex = 0;
    }

    void add_leaf(const Box& box, std::size_t index) {
        btVector3 low = to_bullet(box.min);
        btVector3 high = to_bullet(box.max);
        for (int axis = 0; axis < 3; ++axis) {
            if (high[axis] - low[axis] < 0.002F) {
                high[axis] += 0.001F;
                low[axis] -= 0.001F;
            }
        }
        btQuantizedBvhNode leaf{};
        quantize(leaf.m_quantizedAabbMin, low, 0);
        quantize(leaf.m_quantizedAabbMax, high, 1);
        constexpr std::size_t part = LevelTree::Shape::part_triangles;
        leaf.m_escapeIndexOrTriangleIndex =
            static_cast<int>((index / part) << (31U - MAX_NUM_PARTS_IN_BITS) | index % part);
        m_quantizedLeafNodes.push_back(leaf);
    }

    /// Once all the leaves are there. True when the tree is whole.
    bool grow(std::size_t& work) {
        while (!branches_.empty() && work > 0) {
            const auto [first, end] = branches_.back();
            if (const std::size_t count = end - first; count <= small_branch) {
                buildTree(static_cast<int>(first), static_cast<int>(end));
                work -= std::min(work, 4 * count * static_cast<std::size_t>(std::bit_width(count)));
                branches_.pop_back();
            } else if (split(first, end, work)) {
                branches_.back() = {split_.middle, end};
                branches_.emplace_back(first, split_.middle);
                split_ = {};
            }
        }
        if (branches_.empty()) {
            m_quantizedLeafNodes.clear();
            leaves_.reset();
        }
        return branches_.empty();
    }

private:
    static constexpr std::size_t small_branch = 1024;

    /// Bullet's allocator clears what it gives out, which would fault in every page of a large tree
    /// in one step. This is left as it comes, so each page is first touched when it is filled.
    struct alignas(btQuantizedBvhNode) NodeRoom {
        std::array<std::byte, sizeof(btQuantizedBvhNode)> bytes;
    };
    using NodeStorage = std::unique_ptr<NodeRoom[]>;  // NOLINT(*-avoid-c-arrays)

    /// How far the split of the next branch has come.
    struct Split {
        enum class Pass : std::uint8_t { none, mean, spread, sort } pass = Pass::none;
        btVector3 mean{0, 0, 0};
        btVector3 spread{0, 0, 0};
        std::size_t middle = 0;
    };

    btVector3 centre_of(std::size_t leaf) const {
        return 0.5F * (getAabbMax(static_cast<int>(leaf)) + getAabbMin(static_cast<int>(leaf)));
    }

    /// Makes the branch's node, and divides its leaves at their mean on their widest axis.
    bool split(std::size_t first, std::size_t end, std::size_t& work) {
        using enum Split::Pass;
        const std::size_t count = end - first;
        if (split_.pass == none) {
            setInternalNodeAabbMin(m_curNodeIndex, m_bvhAabbMax);
            setInternalNodeAabbMax(m_curNodeIndex, m_bvhAabbMin);
            setInternalNodeEscapeIndex(m_curNodeIndex, static_cast<int>(2 * count - 1));
            split_ = {.pass = mean, .middle = first};
        }
        if (split_.pass == mean && loop_.run(first, end, work, [&](std::size_t i) {
                split_.mean += centre_of(i);
                mergeInternalNodeAabb(m_curNodeIndex, getAabbMin(static_cast<int>(i)),
                                      getAabbMax(static_cast<int>(i)));
            })) {
            split_.mean *= 1 / static_cast<float>(count);
            split_.pass = spread;
        }
        if (split_.pass == spread && loop_.run(first, end, work, [&](std::size_t i) {
                const btVector3 offset = centre_of(i) - split_.mean;
                split_.spread += offset * offset;
            })) {
            split_.spread *= 1 / (static_cast<float>(count) - 1);
            split_.pass = sort;
        }
        const int axis = split_.spread.maxAxis();
        if (split_.pass != sort || !loop_.run(first, end, work, [&](std::size_t i) {
                if (centre_of(i)[axis] > split_.mean[axis]) {
                    swapLeafNodes(static_cast<int>(i), static_cast<int>(split_.middle++));
                }
            })) {
            return false;
        }
        // An uneven split would make the tree deep.
        if (split_.middle <= first + count / 3 || split_.middle >= end - 1 - count / 3) {
            split_.middle = first + count / 2;
        }
        ++m_curNodeIndex;
        return true;
    }

    std::vector<std::pair<std::size_t, std::size_t>> branches_;  ///< Of leaves; the next is last.
    NodeStorage leaves_;
    NodeStorage nodes_;
    Split split_;
    ResumableLoop loop_;
};

void describe_parts(LevelTree::Shape& shape) {
    const Mesh& mesh = shape.mesh;
    constexpr std::size_t most = LevelTree::Shape::part_triangles;
    for (std::size_t first = 0; first < mesh.triangles.size(); first += most) {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(std::min(most, mesh.triangles.size() - first));
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&mesh.triangles[first]);
        part.m_triangleIndexStride = sizeof(mesh.triangles[0]);
        part.m_numVertices = static_cast<int>(mesh.vertices.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh.vertices.data());
        part.m_vertexStride = sizeof(Vec3);
        shape.parts.addIndexedMesh(part);
    }
    // Given the bounds, Bullet does not read the mesh six times to find them.
    shape.parts.setPremadeAabb(to_bullet(shape.bounds.min), to_bullet(shape.bounds.max));
}

}  // namespace bvh

class TreeBuilder::Progress {
public:
    explicit Progress(const Mesh& mesh) : mesh_{mesh} {
        shape->mesh.vertices.reserve(mesh.vertices.size());
        shape->mesh.triangles.reserve(mesh.triangles.size());
        shape->mesh.surfaces = mesh.surfaces;
    }

    bool advance(std::size_t work) {
        Mesh& kept = shape->mesh;
        if (stage_ == Stage::vertices &&
            loop_.run(0, mesh_.vertices.size(), work, [&](std::size_t i) {
                kept.vertices.push_back(mesh_.vertices[i]);
                shape->bounds = including(shape->bounds, mesh_.vertices[i]);
            })) {
            begin_leaves();
        }
        if (stage_ == Stage::leaves &&
            loop_.run(0, mesh_.triangles.size(), work, [&](std::size_t i) {
                kept.triangles.push_back(mesh_.triangles[i]);
                nodes_->add_leaf(triangle_bounds(mesh_, static_cast<std::uint32_t>(i)), i);
            })) {
            stage_ = Stage::branches;
        }
        if (stage_ == Stage::branches && nodes_->grow(work)) {
            stage_ = Stage::wide_nodes;
        }
        if (stage_ == Stage::wide_nodes &&
            shape->wide.grow(&nodes_->getQuantizedNodeArray()[0], work)) {
            bvh::describe_parts(*shape);
            shape->tree = std::make_unique<btBvhTriangleMeshShape>(&shape->parts, true, false);
            shape->tree->setOptimizedBvh(nodes_.get());
            shape->nodes = std::move(nodes_);
            stage_ = Stage::done;
        }
        return stage_ == Stage::done;
    }

    std::unique_ptr<LevelTree::Shape> shape = std::make_unique<LevelTree::Shape>();

private:
    enum class Stage : std::uint8_t { vertices, leaves, branches, wide_nodes, done };

    void begin_leaves() {
        if (mesh_.triangles.empty()) {
            shape->bounds = Box{{}, {}};
            stage_ = Stage::done;
        } else {
            nodes_ = std::make_unique<bvh::PausingBvh>(shape->bounds, mesh_.triangles.size());
            stage_ = Stage::leaves;
        }
    }

    const Mesh& mesh_;
    Stage stage_ = Stage::vertices;
    bvh::ResumableLoop loop_;
    std::unique_ptr<bvh::PausingBvh> nodes_;
};

TreeBuilder::TreeBuilder(const Mesh& mesh) : progress_{std::make_unique<Progress>(mesh)} {}

TreeBuilder::~TreeBuilder() = default;

bool TreeBuilder::advance(std::size_t work) {
    return progress_->advance(work);
}

std::unique_ptr<LevelTree::Shape> TreeBuilder::finish() {
    while (!advance(SIZE_MAX)) {
    }
    return std::move(progress_->shape);
}

}  // namespace footfall
