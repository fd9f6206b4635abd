#pragma once

#include <array>
#include <optional>
#include <vector>

#include "proto/transport/identity.hpp"
#include "proto/transport/server.hpp"
#include "server/replication/delivery_tracker.hpp"
#include "server/session/command_queue.hpp"
#include "sim/state/fields.hpp"

namespace footfall::server {

/// All that a session knows of one connection.
struct Peer {
    Peer(transport::ConnectionId connection, transport::Identity who, std::uint32_t tick_rate)
        : id{connection}, identity{std::move(who)}, commands{tick_rate} {}

    transport::ConnectionId id;
    transport::Identity identity;
    PlayerId player = 0;
    transport::Reason closing = transport::Reason::none;

    std::optional<std::uint32_t> hello_echo;  ///< Of a hello that has not been answered.
    std::vector<std::uint32_t> wanted_chunks;

    // What its hello asked for.
    bool ready = false;
    bool packed = false;
    bool exact = false;
    std::size_t budget_bytes = 0;  ///< For one snapshot.

    std::uint64_t first_event = 0;     ///< The session's number for its event 0.
    std::uint64_t first_snapshot = 0;  ///< 0 until it has been sent one.
    /// For names, flights and props: the last snapshot in which it was found to have them all.
    std::array<std::uint64_t, snapshot::kind_count> settled{};
    link::AckWindow arrivals;
    std::uint64_t bad_payloads = 0;
    CommandQueue commands;
    CommandCounts counted;  ///< What the session's totals already hold of its counts.
    DeliveryTracker delivery;
    /// Its player as it was sent, by snapshot, in a ring.
    std::array<Words, snapshot::kept_snapshots> own_words{};
};

}  // namespace footfall::server
