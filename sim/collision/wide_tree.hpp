#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace footfall {

/// Bullet's binary tree of rounded boxes, regrouped so that a node has eight children, which one
/// instruction for each side tests. A query finds the same leaves with a few branches in place of
/// dozens that no processor can predict.
class WideTree {
public:
    /// A box in the units of Bullet's tree.
    struct Query {
        std::array<std::uint16_t, 3> min{}, max{};
    };

    /// Takes in about `work` more of Bullet's nodes, and subtracts them. True once it has them all.
    bool grow(const btQuantizedBvhNode* nodes, std::size_t& work);

    /// Calls `visit` with each triangle whose rounded box meets this one, in no fixed order.
    void for_each_leaf(const Query& query, auto visit) const {
        const Sides sides = sides_of(query);
        // No split is more uneven than 1 to 2, so the deepest tree leaves far fewer waiting.
        std::array<std::uint32_t, 256> waiting;  // NOLINT(*-member-init)
        waiting[0] = 0;
        for (std::size_t count = 1; count > 0;) {
            const Node& node = nodes_[waiting[--count]];
            for (unsigned met = children_meeting(node, sides); met != 0; met &= met - 1) {
                const std::uint32_t child = node.children[std::countr_zero(met)];
                if ((child & leaf_flag) != 0) {
                    visit(child & ~leaf_flag);
                } else {
                    waiting[count++] = child;
                }
            }
        }
    }

private:
    static constexpr std::size_t width = 8;
    static constexpr std::uint32_t leaf_flag = 1U << 31U;

    /// Signed, since SSE2 compares no other kind.
    using Lanes = std::int16_t __attribute__((vector_size(2 * width)));

    struct Sides {
        std::array<Lanes, 3> min, max;
    };

    struct alignas(64) Node {
        Sides sides;
        /// Each is a node, or with `leaf_flag` a triangle. 0 is none.
        std::array<std::uint32_t, width> children;
    };

    static std::int16_t as_signed(std::uint16_t side) {
        return static_cast<std::int16_t>(side - 32768);
    }

    static Sides sides_of(const Query& query) {
        Sides sides{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Just inside the range, so that no query meets the box of a missing child.
            sides.min[axis] += as_signed(std::max<std::uint16_t>(query.min[axis], 1));
            sides.max[axis] += as_signed(query.max[axis]);
        }
        return sides;
    }

    /// A bit for each.
    static unsigned children_meeting(const Node& node, const Sides& query) {
        Lanes misses{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            misses |=
                (node.sides.min[axis] > query.max[axis]) | (query.min[axis] > node.sides.max[axis]);
        }
#if defined(__SSE2__)
        const auto lanes = reinterpret_cast<__m128i>(misses);
        // NOLINTNEXTLINE(portability-simd-intrinsics)
        return ~static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(lanes, lanes))) & 0xFFU;
#else
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(
            ~misses & Lanes{1, 2, 4, 8, 16, 32, 64, 128});
        return static_cast<unsigned>((halves[0] | halves[1]) * 0x0001000100010001U >> 48U);
#endif
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> sources_;  ///< While it grows: Bullet's node for each of these.
};

}  // namespace footfall
