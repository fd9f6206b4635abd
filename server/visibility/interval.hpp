#pragma once

#include <algorithm>
#include <array>

#include "sim/math/vec.hpp"

namespace footfall::visibility {

/// The default one is empty.
struct Interval {
    float low = 1e30F;
    float high = -1e30F;

    bool empty() const { return low > high; }
    float size() const { return high - low; }
};

inline Interval operator+(Interval a, Interval b) {
    return {a.low + b.low, a.high + b.high};
}

inline Interval intersection(Interval a, Interval b) {
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

inline Interval hull(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline bool overlap(Interval a, Interval b) {
    return a.low <= b.high && b.low <= a.high;
}

/// A box that can be indexed by axis.
using Extent = std::array<Interval, 3>;

inline Extent extent_between(Vec3 low, Vec3 high) {
    return {{{low.x, high.x}, {low.y, high.y}, {low.z, high.z}}};
}

inline Vec3 centre_of(const Extent& box) {
    return Vec3{box[0].low + box[0].high, box[1].low + box[1].high, box[2].low + box[2].high} / 2;
}

inline Extent hull(const Extent& a, const Extent& b) {
    return {hull(a[0], b[0]), hull(a[1], b[1]), hull(a[2], b[2])};
}

inline bool overlap(const Extent& a, const Extent& b) {
    return overlap(a[0], b[0]) && overlap(a[1], b[1]) && overlap(a[2], b[2]);
}

}  // namespace footfall::visibility
