#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/collision/box_list.hpp"

namespace footfall::props {

/// The props' boxes, sorted by their left edges, so that those which meet one box lie in a short
/// run.
class SweepList {
public:
    /// `box_at` is called with each index below `count`.
    void assign(std::size_t count, auto box_at) {
        by_left_edge_.clear();
        widest_ = 0;
        for (std::uint32_t index = 0; index < count; ++index) {
            const Box box = box_at(index);
            by_left_edge_.emplace_back(box.min.x, index);
            widest_ = std::max(widest_, box.max.x - box.min.x);
        }
        std::ranges::sort(by_left_edge_);
        boxes_.reset(count);
        for (std::size_t i = 0; i < count; ++i) {
            boxes_.set(i, box_at(by_left_edge_[i].second));
        }
    }

    /// Calls `visit` with the index of each that meets the box, from left to right.
    void for_each_meeting(const Box& box, auto visit) const {
        const auto first = static_cast<std::size_t>(
            std::ranges::lower_bound(by_left_edge_, std::pair{box.min.x - widest_, 0U}) -
            by_left_edge_.begin());
        for (std::size_t start = first - first % BoxList::lanes;
             start < by_left_edge_.size() && by_left_edge_[start].first <= box.max.x;
             start += BoxList::lanes) {
            boxes_.for_each_meeting_in(start / BoxList::lanes, box, [&](std::size_t i) {
                if (i >= first) {
                    visit(by_left_edge_[i].second);
                }
            });
        }
    }

private:
    std::vector<std::pair<float, std::uint32_t>> by_left_edge_;
    BoxList boxes_;  ///< In that order.
    float widest_ = 0;
};

}  // namespace footfall::props
