#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "proto/link/message_queue.hpp"
#include "proto/transport/identity.hpp"
#include "proto/transport/server.hpp"
#include "server/replication/delivery_tracker.hpp"
#include "server/replication/event_queue.hpp"
#include "server/replication/page_sight.hpp"
#include "server/replication/relevance.hpp"
#include "server/replication/send_budget.hpp"
#include "server/replication/slot_map.hpp"
#include "server/replication/watchlist.hpp"
#include "server/session/command_queue.hpp"
#include "sim/state/fields.hpp"

namespace footfall::server {

/// All that a session knows of one connection.
struct Peer {
    Peer(transport::ConnectionId connection, transport::Identity who, std::uint32_t tick_rate)
        : id{connection}, identity{std::move(who)}, commands{tick_rate} {}

    bool extended() const { return dialect != snapshot::Dialect::first_release; }

    /// After a reload. Its player, its commands and its messages go on.
    void forget_scene() {
        ready = false;
        wanted_chunks.clear();
        first_snapshot = 0;
        settled = {};
        events = {};
        slots.reset();
        flights = {};
        props = {};
        pages = {};
        test.reset();
        delivery.forget_records();
        own_words.clear();
    }

    transport::ConnectionId id;
    transport::Identity identity;
    PlayerId player = 0;
    transport::Reason closing = transport::Reason::none;

    std::optional<std::uint32_t> hello_echo;  ///< Of a hello that has not been answered.
    std::vector<std::uint32_t> wanted_chunks;
    bool welcomed = false;
    bool entered = false;  ///< It has been `ready`, if only for a scene before a reload.

    // What its hello asked for.
    bool ready = false;
    bool packed = false;
    bool exact = false;
    bool wants_to_predict = false;  ///< Some hello asked for `exact`, if not the last.
    snapshot::Dialect dialect = snapshot::Dialect::first_release;
    SendBudget budget;

    std::uint64_t first_snapshot = 0;  ///< 0 until it has been sent one.
    /// For names and orders: the last snapshot in which it was found to have them all.
    std::array<std::uint64_t, snapshot::kind_count> settled{};
    link::AckWindow arrivals;
    std::uint64_t bad_payloads = 0;
    CommandQueue commands;
    CommandCounts counted;             ///< What the session's totals already hold of its counts.
    std::uint32_t messages_taken = 0;  ///< Of its own, wrapping round.
    /// When its messages so far will have been paid for, in ticks times the rate of messages.
    std::uint64_t messages_paid_at = 0;
    link::MessageQueue messages;  ///< For it, until it has them.
    EventQueue events;
    std::optional<SlotMap> slots;  ///< None while it sees everyone.
    Watchlist flights;
    Watchlist props;
    PageSight pages;
    std::unique_ptr<RelevanceTest> test;
    DeliveryTracker delivery;
    /// Its player as it was sent, by snapshot, in a ring. Empty unless it is `exact`.
    std::vector<Words> own_words;
};

}  // namespace footfall::server
