#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace footfall::server {

/// Which of a session's events one client gets, until it has them. The client numbers its events
/// from 0; an *index* is an event's number in the `SnapshotCache`.
class EventQueue {
public:
    /// The client is offered the events from this index on.
    void start_at(std::uint64_t index) {
        offered_ = index;
        indices_.reserve(expected_backlog);
    }

    /// Keeps an event that has not been offered yet from being queued. Call in rising order.
    void bar(std::uint64_t index) { barred_.push_back(index); }

    /// Queues those of the events up to the index `end` that are new, and that `wanted` accepts. It
    /// is asked about each in turn, unless that is barred.
    void offer(std::uint64_t end, auto wanted) {
        auto barred = barred_.begin();
        for (std::uint64_t index = std::exchange(offered_, end); index < end; ++index) {
            if (barred != barred_.end() && *barred == index) {
                ++barred;
            } else if (wanted(index)) {
                indices_.push_back(index);
            }
        }
        barred_.clear();
    }

    void forget_before(std::uint64_t number) {
        indices_.erase(indices_.begin(),
                       indices_.begin() + static_cast<std::ptrdiff_t>(number - first_));
        first_ = number;
    }

    /// The number that the next event to be queued will have.
    std::uint64_t end() const { return first_ + indices_.size(); }
    std::uint64_t index_of(std::uint64_t number) const { return indices_[number - first_]; }
    /// No event with a lower index is needed any more.
    std::uint64_t oldest_index() const { return indices_.empty() ? offered_ : indices_.front(); }

private:
    static constexpr std::size_t expected_backlog = 256;

    std::uint64_t offered_ = 0;
    std::uint64_t first_ = 0;
    std::vector<std::uint64_t> indices_;
    std::vector<std::uint64_t> barred_;
};

}  // namespace footfall::server
