#include "sim/collision/triangle_tests.hpp"

// Not on Windows, where GCC does not align the stack for these vectors (GCC bug 54412).
#if defined(__x86_64__) && !defined(_WIN32)

#include <immintrin.h>

#include <cstddef>

#define FOOTFALL_AVX2 __attribute__((target("avx2,popcnt")))

// NOLINTBEGIN(portability-simd-intrinsics)
namespace footfall {
namespace avx2 {
namespace {

/// For each mask of eight bits, the places of those that are set, a byte each.
constexpr auto set_bits = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (std::size_t bit = 8; bit-- > 0;) {
            table[mask] = (mask >> bit & 1U) != 0 ? table[mask] << 8U | bit : table[mask];
        }
    }
    return table;
}();

FOOTFALL_AVX2 __m256 loaded(const std::array<BoxList::Lanes, 2>& halves) {
    return _mm256_load_ps(reinterpret_cast<const float*>(halves.data()));
}

/// Writes four pointers, from the low four bytes of `places`.
FOOTFALL_AVX2 void write_pointers(__m128i places, __m256i first, const Triangle** found) {
    const __m256i offsets =
        _mm256_mul_epu32(_mm256_cvtepu8_epi64(places), _mm256_set1_epi64x(sizeof(Triangle)));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(found), first + offsets);
}

FOOTFALL_AVX2 std::size_t select(const BoxList& bounds, const Box& asked, const Triangle* triangles,
                                 const Triangle** found) {
    const Box box = asked;  // A copy, which the stores below cannot be changing.
    __m256i first = _mm256_set1_epi64x(reinterpret_cast<std::intptr_t>(triangles));
    std::size_t count = 0;
    for (const BoxList::Block& block : bounds.blocks()) {
        const auto meets = (loaded(block.min_x) <= box.max.x) & (loaded(block.max_x) >= box.min.x) &
                           (loaded(block.min_y) <= box.max.y) & (loaded(block.max_y) >= box.min.y) &
                           (loaded(block.min_z) <= box.max.z) & (loaded(block.max_z) >= box.min.z);
        const auto mask =
            static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(meets)));
        const __m128i places = _mm_cvtsi64_si128(static_cast<std::int64_t>(set_bits[mask]));
        write_pointers(places, first, found + count);
        write_pointers(_mm_srli_si128(places, 4), first, found + count + 4);
        count += static_cast<std::size_t>(__builtin_popcount(mask));
        first += _mm256_set1_epi64x(BoxList::block_size * sizeof(Triangle));
    }
    return count;
}

/// Four consecutive floats of each of eight triangles.
struct Columns {
    __m256 first, second, third, fourth;
};

FOOTFALL_AVX2 __m256 floats_at(std::size_t offset, const Triangle* low, const Triangle* high) {
    const std::size_t index = offset / sizeof(float);
    return _mm256_loadu2_m128(reinterpret_cast<const float*>(high) + index,
                              reinterpret_cast<const float*>(low) + index);
}

FOOTFALL_AVX2 inline Columns columns_at(std::size_t offset,
                                        const std::array<const Triangle*, 8>& rows) {
    const __m256 a = floats_at(offset, rows[0], rows[4]);
    const __m256 b = floats_at(offset, rows[1], rows[5]);
    const __m256 c = floats_at(offset, rows[2], rows[6]);
    const __m256 d = floats_at(offset, rows[3], rows[7]);
    const __m256 low_ab = _mm256_unpacklo_ps(a, b);
    const __m256 low_cd = _mm256_unpacklo_ps(c, d);
    const __m256 high_ab = _mm256_unpackhi_ps(a, b);
    const __m256 high_cd = _mm256_unpackhi_ps(c, d);
    return {_mm256_shuffle_ps(low_ab, low_cd, 0x44), _mm256_shuffle_ps(low_ab, low_cd, 0xEE),
            _mm256_shuffle_ps(high_ab, high_cd, 0x44), _mm256_shuffle_ps(high_ab, high_cd, 0xEE)};
}

FOOTFALL_AVX2 void perch_on_faces(std::span<const Triangle* const> triangles, Vec2 axis,
                                  float radius, FacePerch* perches) {
    static_assert(offsetof(Triangle, offset) == offsetof(Triangle, normal) + sizeof(Vec3));
    for (std::size_t first = 0; first < triangles.size(); first += 8) {
        std::array<const Triangle*, 8> rows{};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i] = triangles[std::min(first + i, triangles.size() - 1)];
        }
        const auto [nx, ny, nz, offset] = columns_at(offsetof(Triangle, normal), rows);
        const __m256 height = (offset - (nx * axis.x + nz * axis.z) + radius * (1.0F - ny)) / ny;
        const __m256 x = axis.x - nx * radius;
        const __m256 z = axis.z - nz * radius;
        const Columns a = columns_at(offsetof(Triangle, a), rows);
        const Columns b = columns_at(offsetof(Triangle, b), rows);
        const Columns c = columns_at(offsetof(Triangle, c), rows);
        const __m256 ab = (a.first - x) * (b.third - z) - (a.third - z) * (b.first - x);
        const __m256 bc = (b.first - x) * (c.third - z) - (b.third - z) * (c.first - x);
        const __m256 ca = (c.first - x) * (a.third - z) - (c.third - z) * (a.first - x);
        const auto is_wall = ny < wall_limit;
        const auto on_face = reinterpret_cast<__m256>(
            (_mm256_max_ps(ca, _mm256_max_ps(bc, ab)) <= 0.0F) & ~is_wall & 1);
        const __m256 heights = is_wall ? _mm256_set1_ps(wall_height) : height;
        const __m256 low = _mm256_unpacklo_ps(heights, on_face);
        const __m256 high = _mm256_unpackhi_ps(heights, on_face);
        auto* const out = reinterpret_cast<float*>(perches + first);
        _mm256_storeu2_m128(out + 8, out, low);
        _mm256_storeu2_m128(out + 12, out + 4, high);
    }
}

/// A point or a vector in each lane.
struct Points {
    __m128 x, y, z;
};

/// An edge in each of three lanes, and the last again in the fourth.
struct Edges {
    Points first, along;
};

FOOTFALL_AVX2 inline Edges edges_of(const Triangle& triangle) {
    const auto& [a, b, c, normal, offset, body] = triangle;
    const __m128 x{a.x, b.x, c.x, c.x};
    const __m128 y{a.y, b.y, c.y, c.y};
    const __m128 z{a.z, b.z, c.z, c.z};
    constexpr int next = _MM_SHUFFLE(0, 0, 2, 1);
    return {
        {x, y, z},
        {_mm_permute_ps(x, next) - x, _mm_permute_ps(y, next) - y, _mm_permute_ps(z, next) - z}};
}

/// As `std::clamp` from 0, down to the sign of a zero.
FOOTFALL_AVX2 inline __m128 clamped(__m128 value, float most) {
    return _mm_min_ps(_mm_set1_ps(most), _mm_max_ps(_mm_setzero_ps(), value));
}

FOOTFALL_AVX2 std::optional<Perch> edge_perch(const Triangle& triangle, Vec2 axis, float radius) {
    const Edges edges = edges_of(triangle);
    const auto [x, y, z] = edges.first;
    const auto [along_x, along_y, along_z] = edges.along;
    const __m128 to_x = axis.x - x;
    const __m128 to_z = axis.z - z;
    const __m128 run = along_x * along_x + along_z * along_z;
    const __m128 miss = along_x * to_z - along_z * to_x;
    const __m128 circle = square(radius) * run - miss * miss;
    const __m128 size = along_x * along_x + along_y * along_y + along_z * along_z;
    const __m128 uphill = along_y * _mm_sqrt_ps(circle / size);
    const __m128 t = clamped((along_x * to_x + along_z * to_z + uphill) / run, 1);
    const __m128 aside_x = to_x - along_x * t;
    const __m128 aside_z = to_z - along_z * t;
    const __m128 aside = aside_x * aside_x + aside_z * aside_z;
    const auto misses = (circle <= 0.0F) | (aside >= square(radius));
    if (_mm_movemask_ps(reinterpret_cast<__m128>(misses)) == 0xF) {
        return std::nullopt;
    }
    const __m128 rise = _mm_sqrt_ps(square(radius) - aside);
    const __m128 heights = misses ? _mm_set1_ps(-HUGE_VALF) : y + along_y * t + (rise - radius);
    int best = heights[1] > heights[0] ? 1 : 0;
    best = heights[2] > heights[best] ? 2 : best;
    return Perch{heights[best], Vec3{aside_x[best], rise[best], aside_z[best]} / radius};
}

FOOTFALL_AVX2 inline bool over_face(const Edges& edges, Vec3 normal, Vec3 point) {
    const auto [along_x, along_y, along_z] = edges.along;
    const __m128 x = point.x - edges.first.x;
    const __m128 y = point.y - edges.first.y;
    const __m128 z = point.z - edges.first.z;
    const __m128 inward = (along_y * z - along_z * y) * normal.x +
                          (along_z * x - along_x * z) * normal.y +
                          (along_x * y - along_y * x) * normal.z;
    const auto inside = (inward >= 0.0F) | (inward * inward <= 0.0F);
    return _mm_movemask_ps(reinterpret_cast<__m128>(inside)) == 0xF && normal != Vec3{};
}

/// The shortest vector from each edge to the upright segment that rises `span` from `low`.
FOOTFALL_AVX2 inline Points gaps_from(const Edges& edges, Vec3 low, float span) {
    const auto [along_x, along_y, along_z] = edges.along;
    const __m128 x = edges.first.x - low.x;
    const __m128 y = edges.first.y - low.y;
    const __m128 z = edges.first.z - low.z;
    const __m128 run = along_x * along_x + along_z * along_z;
    const __m128 size = along_x * along_x + along_y * along_y + along_z * along_z;
    const __m128 zero = _mm_setzero_ps();
    const __m128 to_side = run > 0.0F ? clamped((-x * along_x + -z * along_z) / run, 1) : zero;
    const __m128 height = y + along_y * to_side;
    const __m128 toward =
        (zero - x) * along_x + (clamped(height, span) - y) * along_y + (zero - z) * along_z;
    const __m128 to_end = size > 0.0F ? clamped(toward / size, 1) : zero;
    const __m128 t = ((height < 0.0F) | (height > span)) != 0 ? to_end : to_side;
    const __m128 point_y = y + along_y * t;
    return {zero - (x + along_x * t), clamped(point_y, span) - point_y, zero - (z + along_z * t)};
}

FOOTFALL_AVX2 std::optional<Contact> contact_with(const Triangle& triangle, const Capsule& capsule,
                                                  float slop) {
    const Vec3 normal = triangle.normal;
    const float reach = capsule.radius - slop;
    const float span = std::max(0.0F, capsule.height - 2 * capsule.radius);
    const Vec3 low = capsule.bottom + upward(capsule.radius);
    const float below = dot(normal, low) - triangle.offset;
    const float above = below + normal.y * span;
    if (below >= reach || above <= -reach) {
        return std::nullopt;
    }
    const Edges edges = edges_of(triangle);
    const bool is_overhead = !(below >= 0) && above <= 0;
    const Vec3 nearest = below >= 0    ? low
                         : is_overhead ? low + upward(span)
                                       : low - upward(below / normal.y);
    if (over_face(edges, normal, nearest)) {
        return is_overhead ? Contact{-normal, capsule.radius + above, triangle.body}
                           : Contact{normal, capsule.radius - below, triangle.body};
    }
    const auto [x, y, z] = gaps_from(edges, low, span);
    const __m128 sizes = x * x + y * y + z * z;
    if (_mm_movemask_ps(reinterpret_cast<__m128>(sizes < square(reach))) == 0) {
        return std::nullopt;
    }
    int best = sizes[1] < sizes[0] ? 1 : 0;
    best = sizes[2] < sizes[best] ? 2 : best;
    const Vec3 gap{x[best], y[best], z[best]};
    return Contact{normalized(gap, normal), capsule.radius - length(gap), triangle.body};
}

}  // namespace
}  // namespace avx2
// NOLINTEND(portability-simd-intrinsics)

const TriangleTests* avx2_triangle_tests() {
    static constexpr TriangleTests tests{avx2::select, avx2::perch_on_faces, avx2::edge_perch,
                                         avx2::contact_with};
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") ? &tests : nullptr;
}

}  // namespace footfall

#undef FOOTFALL_AVX2

#else

const footfall::TriangleTests* footfall::avx2_triangle_tests() {
    return nullptr;
}

#endif
