#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "sim/math/box.hpp"

namespace footfall {

/// Boxes laid out so that four are tested at once, with SSE2, NEON or whatever the compiler has.
/// It only compares, so no platform can round differently.
class BoxList {
public:
    static constexpr std::size_t lanes = 4;

    void reserve(std::size_t count) { groups_.reserve(groups_for(count)); }

    /// Makes it `count` empty boxes.
    void reset(std::size_t count) {
        const Lanes far = Lanes{} + Box{}.min.x;
        groups_.assign(groups_for(count), {far, far, far, -far, -far, -far});
    }

    void set(std::size_t index, const Box& box) {
        Group& group = groups_[index / lanes];
        const std::size_t lane = index % lanes;
        group.min_x[lane] = box.min.x;
        group.min_y[lane] = box.min.y;
        group.min_z[lane] = box.min.z;
        group.max_x[lane] = box.max.x;
        group.max_y[lane] = box.max.y;
        group.max_z[lane] = box.max.z;
    }

    Box at(std::size_t index) const {
        const Group& group = groups_[index / lanes];
        const std::size_t lane = index % lanes;
        return {{group.min_x[lane], group.min_y[lane], group.min_z[lane]},
                {group.max_x[lane], group.max_y[lane], group.max_z[lane]}};
    }

    bool any_meets(const Box& box) const {
        Mask any{};
        for (const Group& group : groups_) {
            any |= meets(group, box);
        }
        return (any[0] | any[1] | any[2] | any[3]) != 0;
    }

    /// Writes `items + i` for each box `i` that meets this one, in order, and returns how many.
    /// `found` needs room for one more than there are boxes.
    template <class Item>
    std::size_t select(const Box& box, const Item* items, const Item** found) const {
        std::size_t count = 0;
        std::size_t first = 0;
        for (const Group& group : groups_) {
            // Without a branch, which would be mispredicted: a lane that meets the box holds -1.
            const Mask mask = meets(group, box);
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                found[count] = items + first + lane;
                count -= mask[lane];
            }
            first += lanes;
        }
        return count;
    }

    /// Calls `visit` with the index of each box that meets this one, in order.
    void for_each_meeting(const Box& box, auto visit) const {
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            for_each_meeting_in(group, box, visit);
        }
    }

    /// The same for the `lanes` boxes from `group * lanes` on.
    void for_each_meeting_in(std::size_t group, const Box& box, auto visit) const {
        const Mask mask = meets(groups_[group], box) & Mask{1, 2, 4, 8};
        for (auto bits = static_cast<unsigned>(mask[0] | mask[1] | mask[2] | mask[3]); bits != 0;
             bits &= bits - 1) {
            visit(group * lanes + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }

private:
    using Lanes = float __attribute__((vector_size(4 * lanes)));
    using Mask = decltype(Lanes{} < Lanes{});

    struct Group {
        Lanes min_x, min_y, min_z, max_x, max_y, max_z;
    };

    static std::size_t groups_for(std::size_t count) { return (count + lanes - 1) / lanes; }

    static Mask meets(const Group& group, const Box& box) {
        return (group.min_x <= box.max.x) & (group.max_x >= box.min.x) &
               (group.min_y <= box.max.y) & (group.max_y >= box.min.y) &
               (group.min_z <= box.max.z) & (group.max_z >= box.min.z);
    }

    std::vector<Group> groups_;
};

}  // namespace footfall
