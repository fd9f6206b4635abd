#pragma once

#include <map>
#include <vector>

#include "proto/transport/datagram.hpp"
#include "sim/math/random.hpp"

namespace footfall::test {

using transport::Address;
using transport::Bytes;
using transport::Time;

/// One direction of a path. The chances are for each datagram.
struct Link {
    Time latency{};
    Time jitter{};  ///< Each datagram takes up to this much more or less, evenly.
    float loss = 0;
    float duplicates = 0;
    float reordering = 0;  ///< It is held back for 50 to 150 ms, so that later ones overtake it.
};

struct Datagram {
    Time arrives{};
    Address from;
    Address to;
    std::vector<std::uint8_t> bytes;
};

/// Datagrams on their way. The same seed gives them the same fates.
class Network {
public:
    explicit Network(std::uint64_t seed) : random_{seed} {}

    void send(const Address& from, const Address& to, Bytes bytes, const Link& link, Time now) {
        if (random_.chance(link.loss)) {
            return;
        }
        for (int copies = random_.chance(link.duplicates) ? 2 : 1; copies > 0; --copies) {
            Time delay = link.latency + between(-link.jitter, link.jitter);
            if (random_.chance(link.reordering)) {
                delay += between(Time{50'000}, Time{150'000});
            }
            const Time arrives = now + std::max(delay, Time{1});
            in_flight_.emplace(arrives, Datagram{arrives, from, to, {bytes.begin(), bytes.end()}});
        }
    }

    Time next_arrival() const {
        return in_flight_.empty() ? Time::max() : in_flight_.begin()->first;
    }

    Datagram take() { return std::move(in_flight_.extract(in_flight_.begin()).mapped()); }

private:
    Time between(Time low, Time high) {
        return low + Time{random_.below(static_cast<std::uint32_t>((high - low).count() + 1))};
    }

    Random random_;
    std::multimap<Time, Datagram> in_flight_;
};

}  // namespace footfall::test
