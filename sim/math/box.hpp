#pragma once

#include "sim/math/vec.hpp"

namespace footfall {

/// An axis-aligned box. The default one is empty.
struct Box {
    Vec3 min{1e30F, 1e30F, 1e30F};
    Vec3 max{-1e30F, -1e30F, -1e30F};
};

constexpr Box box_around(Vec3 a, Vec3 b) {
    return {lowest(a, b), highest(a, b)};
}

constexpr Box including(const Box& box, Vec3 point) {
    return {lowest(box.min, point), highest(box.max, point)};
}

constexpr Box grown(const Box& box, float margin) {
    const Vec3 extra{margin, margin, margin};
    return {box.min - extra, box.max + extra};
}

constexpr bool overlaps(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
           a.min.y <= b.max.y && b.min.y <= a.max.y;
}

constexpr bool contains(const Box& outer, const Box& inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.z <= inner.min.z &&
           inner.max.z <= outer.max.z && outer.min.y <= inner.min.y && inner.max.y <= outer.max.y;
}

}  // namespace footfall
