#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace footfall::explore {

/// Hands out the item that has had the least effort, and of those the newest. Items count from 0.
class LeastTried {
public:
    bool empty() const { return effort_.empty(); }

    void add(std::uint32_t effort) {
        heap_.emplace(effort, ~static_cast<std::uint32_t>(effort_.size()));
        effort_.push_back(effort);
    }

    void charge(std::uint32_t item, std::uint32_t effort) { effort_[item] += effort; }

    std::uint32_t peek() {
        // An entry that has been charged since it was sorted goes back in.
        while (heap_.top().first != effort_[~heap_.top().second]) {
            const std::uint32_t stale = heap_.top().second;
            heap_.pop();
            heap_.emplace(effort_[~stale], stale);
        }
        return ~heap_.top().second;
    }

    /// Charges it with 1.
    std::uint32_t take() {
        const std::uint32_t item = peek();
        charge(item, 1);
        return item;
    }

    std::uint32_t least_effort() { return effort_[peek()]; }

private:
    using Entry = std::pair<std::uint32_t, std::uint32_t>;

    std::vector<std::uint32_t> effort_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

}  // namespace footfall::explore
