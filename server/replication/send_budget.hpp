#pragma once

#include <array>
#include <cstddef>

#include "server/replication/delivery_tracker.hpp"

namespace footfall::server {

/// How many bytes one client's snapshots may take. This is congestion control: the budget falls by
/// a share while the path loses much or queues, and climbs back in steps when it does neither.
class SendBudget {
public:
    /// More loss than this is taken for congestion. Less is what a radio link has anyway.
    static constexpr float bearable_loss = 0.15F;
    /// So is a round trip that stays this far above the least of the last 10 to 20 s.
    static constexpr std::chrono::milliseconds bearable_delay{80};

    SendBudget() = default;
    /// Both are for one snapshot. It starts at `most`.
    SendBudget(std::size_t least, std::size_t most) : least_{least}, most_{most}, bytes_{most} {}

    std::size_t bytes() const { return bytes_; }

    /// Call after each snapshot, with its size.
    void spend(std::size_t bytes, DeliveryTracker& delivery, transport::Time now);

private:
    void review(const LinkReport& report, transport::Time now);
    /// How much longer a round trip is than it can be.
    transport::Time queueing_in(transport::Time round_trip, transport::Time now);

    std::size_t least_ = 0;
    std::size_t most_ = 0;
    std::size_t bytes_ = 0;

    // Since the last review.
    transport::Time reviewed_at_{};
    std::size_t spent_ = 0;
    std::size_t snapshots_ = 0;

    transport::Time last_queueing_{};
    transport::Time epoch_began_{};
    /// The least round trips of this epoch and the one before, so that a new route is forgiven.
    std::array<transport::Time, 2> base_{transport::Time::max(), transport::Time::max()};
};

}  // namespace footfall::server
