#include "tools/bots/bad_link.hpp"

#include <algorithm>

namespace footfall::bots {

void BadLink::put(const transport::Address& peer, transport::Bytes bytes, transport::Time now) {
    if (random_.between(0, 100) < faults_.loss_percent || in_flight_.size() >= max_in_flight) {
        return;
    }
    const double shortest_ms = std::max(0.0, (faults_.latency_ms - faults_.jitter_ms) / 2);
    const double delay_ms = shortest_ms + faults_.jitter_ms * random_.between(0, 1);
    in_flight_.emplace(now + transport::Time{static_cast<std::int64_t>(delay_ms * 1000)},
                       Datagram{peer, {bytes.begin(), bytes.end()}});
}

std::optional<BadLink::Datagram> BadLink::take(transport::Time now) {
    if (in_flight_.empty() || in_flight_.begin()->first > now) {
        return std::nullopt;
    }
    return std::move(in_flight_.extract(in_flight_.begin()).mapped());
}

}  // namespace footfall::bots
