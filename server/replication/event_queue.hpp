#pragma once

#include <cstdint>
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

    /// Queues those of the events up to the index `end` that are new, and that `wanted` accepts.
    void offer(std::uint64_t end, auto wanted) {
        for (; offered_ < end; ++offered_) {
            if (wanted(offered_)) {
                indices_.push_back(offered_);
            }
        }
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
};

}  // namespace footfall::server
