#pragma once

// Four floats at once. Each lane rounds as a float does, with or without SIMD, so every platform
// computes the same bits.

#include <array>

#include "sim/math/vec.hpp"

namespace footfall::props {

using Lanes = float __attribute__((vector_size(16)));

/// As a vector in space, the last lane is zero.
inline Lanes as_lanes(Vec3 a) {
    return Lanes{a.x, a.y, a.z, 0};
}

inline Vec3 as_vector(Lanes a) {
    return {a[0], a[1], a[2]};
}

inline Lanes greater_of(Lanes a, Lanes b) {
    return a > b ? a : b;
}

inline float sum_of(Lanes a) {
    const Lanes pairs = a + __builtin_shufflevector(a, a, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
}

inline Lanes cross_of(Lanes a, Lanes b) {
    const auto next = [](Lanes v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); };
    return next(a * next(b) - next(a) * b);
}

/// A matrix, by its columns.
using Columns = std::array<Lanes, 3>;

inline Lanes times(const Columns& matrix, Lanes a) {
    return matrix[0] * a[0] + matrix[1] * a[1] + matrix[2] * a[2];
}

inline Columns transposed(const Columns& m) {
    return {Lanes{m[0][0], m[1][0], m[2][0], 0}, Lanes{m[0][1], m[1][1], m[2][1], 0},
            Lanes{m[0][2], m[1][2], m[2][2], 0}};
}

}  // namespace footfall::props
