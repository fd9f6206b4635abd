#pragma once

#include <span>

#include "sim/collision/triangle.hpp"

namespace footfall {

/// Whether a point is inside a closed mesh.
bool encloses(std::span<const Triangle> mesh, Vec3 point);

/// A trigger or kill volume, ready for questions.
class VolumeShape {
public:
    explicit VolumeShape(const Mesh& mesh);

    const Box& bounds() const { return bounds_; }

    /// Whether the capsule touches the mesh or is enclosed by it.
    bool holds(const Capsule& capsule) const;

    /// Whether the way between two points passes through the mesh.
    bool cuts(Vec3 from, Vec3 to) const;

private:
    Box bounds_;
    std::vector<Triangle> triangles_;
};

}  // namespace footfall
