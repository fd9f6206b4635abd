#include "server/replication/send_budget.hpp"

#include <algorithm>

namespace footfall::server {
namespace {

constexpr std::chrono::milliseconds shortest_review_time{500};
constexpr std::chrono::seconds base_epoch{10};
/// A budget that has fallen to nothing is whole again after so many reviews.
constexpr std::size_t recovery_steps = 16;
/// Loss alone may be no fault of the sender's, so it takes the budget only down to this share.
constexpr std::size_t lossy_share = 4;
/// A review may have only 15 datagrams to go by, of which chance alone often takes a few.
constexpr std::uint32_t forgiven_datagrams = 2;

}  // namespace

void SendBudget::spend(std::size_t bytes, DeliveryTracker& delivery, transport::Time now) {
    if (snapshots_++ == 0) {
        reviewed_at_ = now;
    }
    spent_ += bytes;
    // A change shows in the acknowledgements only after a round trip.
    const std::chrono::duration<float, std::milli> round_trip{delivery.round_trip_ms()};
    if (now - reviewed_at_ >= shortest_review_time && now - reviewed_at_ >= 2 * round_trip) {
        review(delivery.take_report(), now);
        spent_ = snapshots_ = 0;
    }
}

transport::Time SendBudget::queueing_in(transport::Time round_trip, transport::Time now) {
    if (now - epoch_began_ >= base_epoch) {
        epoch_began_ = now;
        base_ = {transport::Time::max(), base_[0]};
    }
    base_[0] = std::min(base_[0], round_trip);
    return round_trip - std::min(base_[0], base_[1]);
}

void SendBudget::review(const LinkReport& report, transport::Time now) {
    const bool heard = report.least_round_trip != transport::Time::max();
    const transport::Time queueing =
        heard ? queueing_in(report.least_round_trip, now) : transport::Time{};
    const bool drains = queueing + bearable_delay / 4 < std::exchange(last_queueing_, queueing);
    const bool queues = queueing > bearable_delay;
    const float delivered = heard ? static_cast<float>(report.arrived + forgiven_datagrams) /
                                        static_cast<float>(std::max(report.due, 1U))
                                  : 0;
    if (!queues && delivered >= 1 - bearable_loss) {
        bytes_ = std::min(bytes_ + most_ / recovery_steps, most_);
        return;
    }
    // The cut is from what was really sent, which may be far less than the budget.
    const std::size_t floor = queues ? least_ : std::max(least_, most_ / lossy_share);
    const std::size_t sent = std::min(spent_ / snapshots_, bytes_);
    if (sent > floor && !(queues && drains)) {
        const float kept = std::clamp(delivered, 0.5F, 0.75F);
        bytes_ = std::max(static_cast<std::size_t>(static_cast<float>(sent) * kept), floor);
    }
}

}  // namespace footfall::server
