#include "sim/collision/level_tree.hpp"

#include "sim/collision/level_shape.hpp"
#include "sim/collision/tree_builder.hpp"
#include "sim/collision/triangle.hpp"

namespace footfall {
namespace {

/// Hands each leaf that Bullet reports to a function, as an index into the mesh.
template <class Visit>
class LeafVisitor final : public btNodeOverlapCallback {
public:
    explicit LeafVisitor(Visit visit) : visit_{visit} {}

    void processNode(int part, int triangle) override {
        visit_(LevelTree::Shape::index_of(part, triangle));
    }

private:
    Visit visit_;
};

/// Visits the triangles whose bounds meet the box, in the tree's order.
void visit_box(const LevelTree::Shape& shape, const Box& box, auto visit) {
    if (!shape.tree || !overlaps(box, shape.bounds)) {
        return;
    }
    WideTree::Query query;
    shape.nodes->quantizeWithClamp(query.min.data(), to_bullet(box.min), 0);
    shape.nodes->quantizeWithClamp(query.max.data(), to_bullet(box.max), 1);
    // The tree's boxes are rounded outward; the exact test keeps that out of the result.
    shape.wide.for_each_leaf(query, [&](std::uint32_t index) {
        if (overlaps(box, triangle_bounds(shape.mesh, index))) {
            visit(index);
        }
    });
}

/// The first hit on the way, with ties going to the lower index whatever the tree's order.
std::optional<Hit> first_hit(const LevelTree::Shape& shape, Vec3 from, Vec3 to, float radius,
                             auto test) {
    std::optional<Hit> first;
    std::uint32_t first_index = 0;
    const auto visit = [&](std::uint32_t index) {
        const std::optional<Hit> hit = test(triangle_of(shape.mesh, index));
        if (hit &&
            (!first || std::pair{hit->fraction, index} < std::pair{first->fraction, first_index})) {
            first = hit;
            first_index = index;
        }
    };
    const float margin = radius + 0.01F;
    const Box box = grown(box_around(from, to), margin);
    const Vec3 way = to - from;
    // Testing a node against a ray costs more than against a box, and pays only for a long
    // diagonal.
    if (length_squared(horizontal(way)) < 4) {
        visit_box(shape, box, visit);
    } else if (shape.tree && overlaps(box, shape.bounds)) {
        LeafVisitor leaves{visit};
        const btVector3 extent{margin, margin, margin};
        shape.tree->getOptimizedBvh()->reportBoxCastOverlappingNodex(
            &leaves, to_bullet(from), to_bullet(to), -extent, extent);
    }
    return first;
}

}  // namespace

LevelTree::LevelTree(const Mesh& mesh) : shape_{TreeBuilder{mesh}.finish()} {}

LevelTree::LevelTree(TreeBuilder& builder) : shape_{builder.finish()} {}

LevelTree::~LevelTree() = default;

const Mesh& LevelTree::mesh() const {
    return shape_->mesh;
}

const Box& LevelTree::bounds() const {
    return shape_->bounds;
}

void LevelTree::gather(const Box& box, std::vector<std::uint32_t>& triangles) const {
    triangles.clear();
    visit_box(*shape_, box, [&](std::uint32_t index) { triangles.push_back(index); });
    std::ranges::sort(triangles);
}

std::optional<Hit> LevelTree::raycast(Vec3 from, Vec3 to) const {
    return first_hit(*shape_, from, to, 0,
                     [&](const Triangle& triangle) { return ray_hit(triangle, from, to); });
}

std::optional<Hit> LevelTree::sweep(Vec3 from, Vec3 to, float radius) const {
    return first_hit(*shape_, from, to, radius, [&](const Triangle& triangle) {
        return sphere_hit(triangle, from, to, radius);
    });
}

bool LevelTree::touches(const Capsule& capsule) const {
    bool touched = false;
    visit_box(*shape_, bounds_of(capsule), [&](std::uint32_t index) {
        touched = touched || contact_with(triangle_of(shape_->mesh, index), capsule, 0);
    });
    return touched;
}

}  // namespace footfall
