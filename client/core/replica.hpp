#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "client/core/decoding.hpp"
#include "client/core/event_list.hpp"
#include "client/core/game_replica.hpp"
#include "client/core/mailbox.hpp"
#include "proto/snapshot/dialect.hpp"
#include "proto/snapshot/flight.hpp"
#include "proto/snapshot/name_record.hpp"
#include "proto/snapshot/player_row.hpp"
#include "proto/snapshot/prop_record.hpp"
#include "proto/snapshot/record.hpp"
#include "proto/snapshot/timed_event.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// Something as it was in the snapshot of a tick. The tick 0 means that nothing is known.
template <class Value>
struct Sample {
    std::uint64_t tick = 0;
    Value value{};
};

enum class Reading : std::uint8_t {
    whole,
    too_late,  ///< A baseline that it needs has already been replaced.
    malformed,
};

/// What a client has been told of the server's world, from packed snapshots in any order.
class Replica {
public:
    using PlayerSample = Sample<snapshot::PlayerRow>;
    /// Oldest first.
    using PropSamples = std::array<Sample<snapshot::PropRecord>, 8>;

    /// A flight whose slot something else took at the tick `until`.
    struct PastFlight {
        snapshot::Flight flight;
        std::uint64_t until = 0;
    };

    /// The scene must outlive it.
    Replica(const Scene& scene, std::uint32_t interval, snapshot::Dialect dialect);

    /// Reads one datagram's records. Those before a fault are kept.
    Reading read(std::uint64_t tick, std::uint32_t first_event,
                 std::span<const std::uint8_t> packed, Decoding decoding = Decoding::all);

    snapshot::Dialect dialect() const { return dialect_; }
    std::uint32_t interval() const { return interval_; }
    /// Of the newest snapshot that was read whole.
    std::uint64_t tick() const { return tick_; }

    const Sample<Player>& own() const { return own_; }
    /// Whether `game` has the own player's fields just as they were at the tick of `own`.
    bool has_own_fields() const { return game_.is_row_at(own_.value.id, own_.tick, own_pages_); }
    const GameReplica& game() const { return game_; }

    std::size_t player_slots() const { return newest_.size(); }
    const PlayerSample& newest_player(std::size_t slot) const {
        return players_[newest_[slot]][slot];
    }
    /// One of the `kept_snapshots` samples of a slot, which are in no order.
    const PlayerSample& player(std::size_t slot, std::size_t index) const {
        return players_[index][slot];
    }
    /// The occupied slots, in the order of their newest players' ids.
    std::span<const std::uint16_t> slots_by_id();
    std::string_view name_of(PlayerId player) const;

    std::span<const Sample<snapshot::Flight>> flights() const { return flights_; }
    /// Those that ended within the last second.
    std::span<const PastFlight> past_flights() const { return past_flights_; }
    std::span<const PropSamples> props() const { return props_; }

    /// The newest order of each platform that has had one, as `World::platform_orders`.
    const std::vector<PlatformOrder>& orders() const { return orders_; }
    /// The order that a platform followed at a tick of the recent past, or null.
    const PlatformOrder* order_at(std::size_t platform, double tick) const;

    /// How many events have been taken in, wrapping round.
    std::uint32_t next_event() const { return next_event_; }
    /// Those that have been taken in, until the caller takes them from here.
    EventList& events() { return events_; }

    MessageInbox& inbox() { return inbox_; }
    const MessageInbox& inbox() const { return inbox_; }

private:
    /// The datagram being read.
    struct Source {
        snapshot::BitReader in;
        std::uint64_t tick = 0;
        std::size_t index = 0;  ///< Its place in the rings.
        std::uint32_t next_event = 0;
        Decoding decoding = Decoding::all;
    };

    Reading read_record(Source& source, snapshot::RecordHeader header);
    Reading read_typed(Source& source, snapshot::RecordHeader header);
    Reading read_own(Source& source, snapshot::RecordHeader header);
    Reading read_player(Source& source, snapshot::RecordHeader header);
    bool read_event(Source& source);
    bool read_script_event(Source& source, const snapshot::TimedEvent& timed);
    bool read_name(Source& source, std::size_t slot);
    bool read_flight(Source& source, std::size_t slot);
    bool read_prop(Source& source, std::size_t slot);
    bool read_order(Source& source, std::uint32_t platform);
    bool read_message(Source& source, std::size_t slot, std::size_t end);

    const Scene& scene_;
    std::uint32_t interval_;
    snapshot::Dialect dialect_;
    std::array<snapshot::Elapsed, snapshot::kept_snapshots> elapsed_;  ///< By a baseline's age.
    std::uint64_t tick_ = 0;

    Sample<Player> own_;
    std::size_t own_pages_ = 0;  ///< In the snapshot of `own_`.
    std::array<Sample<Words>, snapshot::kept_snapshots> own_words_;
    /// By snapshot, in a ring, and then by slot.
    std::array<std::vector<PlayerSample>, snapshot::kept_snapshots> players_;
    std::vector<std::uint8_t> newest_;  ///< For each slot, its newest sample's place in the ring.
    std::vector<Sample<PlayerId>> occupants_;  ///< That sample's tick and id, kept close together.
    std::vector<std::uint16_t> slots_by_id_;
    bool occupants_changed_ = false;
    std::vector<Sample<snapshot::NameRecord>> names_;
    std::vector<Sample<snapshot::Flight>> flights_;
    std::vector<PastFlight> past_flights_;
    std::vector<PropSamples> props_;
    std::vector<PlatformOrder> orders_;
    /// By platform: the snapshot that last gave its order, and the order before that one.
    std::vector<Sample<std::optional<PlatformOrder>>> replaced_orders_;
    GameReplica game_;
    EventList events_;
    std::uint32_t next_event_ = 0;
    MessageInbox inbox_;
};

}  // namespace footfall::client
