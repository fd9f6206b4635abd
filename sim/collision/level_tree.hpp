#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/collision/shapes.hpp"
#include "sim/state/level.hpp"

namespace footfall {

class TreeBuilder;

/// A mesh in Bullet's bounding-volume tree. It never changes, so any number of threads may ask it.
class LevelTree {
public:
    /// Copies the mesh, which `check_level` must accept.
    explicit LevelTree(const Mesh& mesh);
    /// Does what the builder has left to do, and uses it up.
    explicit LevelTree(TreeBuilder& builder);
    ~LevelTree();
    LevelTree(const LevelTree&) = delete;
    LevelTree& operator=(const LevelTree&) = delete;

    const Mesh& mesh() const;
    const Box& bounds() const;

    /// Replaces `triangles` with the indices of those whose bounds meet the box, in rising order.
    void gather(const Box& box, std::vector<std::uint32_t>& triangles) const;

    std::optional<Hit> raycast(Vec3 from, Vec3 to) const;

    /// Where a sphere first touches the mesh, moving toward it.
    std::optional<Hit> sweep(Vec3 from, Vec3 to, float radius) const;

    /// Whether any triangle reaches into the capsule.
    bool touches(const Capsule& capsule) const;

    /// Bullet's side of this object, for the other files of this folder (see level_shape.hpp).
    struct Shape;
    const Shape& shape() const { return *shape_; }

private:
    std::unique_ptr<Shape> shape_;
};

}  // namespace footfall
