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
    /// Of a bottleneck, whose queue drops what would wait longer than `longest_wait`. 0 is none.
    std::uint32_t kbit_s = 0;
    Time longest_wait{1'000'000};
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
        if (link.kbit_s != 0) {
            Time& free_at = bottlenecks_[{from, to}];
            if (free_at - now > link.longest_wait) {
                return;
            }
            now = free_at = std::max(free_at, now) + Time{bytes.size() * 8000 / link.kbit_s};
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
    std::map<std::pair<Address, Address>, Time> bottlenecks_;
};

}  // namespace footfall::test
