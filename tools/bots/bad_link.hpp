#pragma once

#include <map>
#include <optional>
#include <vector>

#include "proto/transport/datagram.hpp"
#include "sim/math/random.hpp"

namespace footfall::bots {

struct LinkFaults {
    double latency_ms = 0;    ///< Of the round trip: half in each direction.
    double jitter_ms = 0;     ///< The width of the range over which a datagram's delay varies.
    double loss_percent = 0;  ///< In each direction.

    bool any() const { return latency_ms > 0 || jitter_ms > 0 || loss_percent > 0; }
};

/// One direction of a connection that loses, delays and reorders datagrams.
class BadLink {
public:
    /// More than this many on their way are lost, as in a router's queue.
    static constexpr std::size_t max_in_flight = 4096;

    struct Datagram {
        transport::Address peer;
        std::vector<std::uint8_t> bytes;
    };

    BadLink(const LinkFaults& faults, std::uint64_t seed) : faults_{faults}, random_{seed} {}

    void put(const transport::Address& peer, transport::Bytes bytes, transport::Time now);

    /// The next that has reached the far end.
    std::optional<Datagram> take(transport::Time now);

private:
    LinkFaults faults_;
    Random random_;
    std::multimap<transport::Time, Datagram> in_flight_;
};

}  // namespace footfall::bots
