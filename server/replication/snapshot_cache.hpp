#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "proto/recording/header.hpp"
#include "proto/snapshot/dialect.hpp"
#include "proto/snapshot/flight.hpp"
#include "proto/snapshot/name_record.hpp"
#include "proto/snapshot/player_row.hpp"
#include "proto/snapshot/record.hpp"
#include "proto/snapshot/timed_event.hpp"
#include "server/replication/page_cache.hpp"
#include "server/replication/slots.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::server {

/// Room is made for this many at the start, so that ordinary play allocates nothing.
inline constexpr std::size_t expected_flights = 512;
inline constexpr std::size_t expected_events = 4096;

/// What a session's clients of one dialect are told of its world. Each entity is quantised once for
/// a snapshot. Between two captures nothing here changes, so any number of threads may read it.
///
/// Snapshots are numbered by their tick over the interval. An entity's `changed` is the number of
/// the first one that had it as it is now.
class SnapshotCache {
public:
    struct PlayerSlot {
        PlayerId id = 0;
        std::uint64_t changed = 0;  ///< When it was taken or left.
        snapshot::NameRecord name;
    };

    struct FlightSlot {
        snapshot::Flight flight;
        std::uint64_t changed = 0;
    };

    struct PropSlot {
        Prop prop;
        std::uint64_t changed = 0;
    };

    struct OrderSlot {
        PlatformOrder order;
        std::uint64_t changed = 0;  ///< 0 while the platform has had no order.
    };

    struct LoggedEvent {
        snapshot::TimedEvent timed;
        std::optional<Vec3> place;
        bool always_relevant = false;
        std::uint64_t first_word = 0;  ///< Of its page, counting those that have been forgotten.
    };

    SnapshotCache(const Scene& scene, std::uint32_t interval, snapshot::Dialect dialect);

    /// Call after each tick.
    void add_events(const World& world);
    /// Events are numbered from 0 in a cache, which has only those that its dialect knows. It has
    /// a script's event once for each of its pages, with the page's index as the `subject`.
    void forget_events_before(std::uint64_t index);
    std::uint64_t event_count() const { return first_event_ + events_.size(); }
    const LoggedEvent& logged(std::uint64_t index) const { return events_[index - first_event_]; }
    const snapshot::TimedEvent& event(std::uint64_t index) const { return logged(index).timed; }
    /// The index of the oldest that has not been forgotten.
    std::uint64_t first_event() const { return first_event_; }

    /// The words of the page that goes with a script's event.
    ConstRow event_words(std::uint64_t index) const;

    /// Starts a snapshot. `members` has one for each player but the NPCs. The world must not change
    /// until the snapshot has been sent.
    void capture(const World& world, std::span<const recording::Member> members);

    const Scene& scene() const { return scene_; }
    const World& world() const { return *world_; }
    std::uint32_t interval() const { return interval_; }
    snapshot::Dialect dialect() const { return dialect_; }
    std::uint64_t tick() const { return tick_; }
    std::uint64_t number() const { return number_; }
    /// The newest `changed` of any name, flight, prop or order.
    std::uint64_t changed(snapshot::Kind kind) const {
        return changed_[static_cast<std::size_t>(kind)];
    }
    std::size_t empty_player_slots() const { return empty_player_slots_; }
    std::span<const PlayerSlot> players() const { return players_; }
    std::span<const FlightSlot> flights() const { return flights_; }
    std::span<const PropSlot> props() const { return props_; }
    const Census& player_census() const { return player_census_; }
    const Census& flight_census() const { return flight_census_; }
    const Census& prop_census() const { return prop_census_; }
    /// By platform.
    std::span<const OrderSlot> orders() const { return orders_; }
    /// It has no slots in the first release's dialect.
    const PageCache& pages() const { return pages_; }
    /// These two are null for an empty slot.
    const Player* player(std::size_t slot) const { return player_slots_[slot]; }
    const Projectile* projectile(std::size_t slot) const { return flight_slots_[slot]; }
    /// `no_slot` if there is no such player.
    std::uint16_t slot_of(PlayerId id) const;
    /// The players' positions by slot, kept close together. An empty slot has its last player's.
    std::span<const Vec3> places() const { return places_; }
    /// A slot as it was so many snapshots ago.
    const snapshot::PlayerRow& row(std::size_t slot, std::size_t age) const {
        return rows_[(number_ - age) % rows_.size()][slot];
    }
    /// As this cache's clients are shown them.
    Avatar shown(const Avatar& avatar) const;
    Projectile shown(Projectile projectile) const;

private:
    void add_script_event(const World& world, Event event);
    void capture_players(const World& world, std::span<const recording::Member> members);
    void capture_flights(const World& world);
    void capture_props(const World& world);
    void capture_orders(const World& world);
    void note_change(snapshot::Kind kind, std::uint64_t& slot_changed);

    const Scene& scene_;
    std::uint32_t interval_;
    snapshot::Dialect dialect_;
    const World* world_ = nullptr;
    std::uint64_t tick_ = 0;
    std::uint64_t number_ = 0;
    Slots<Player> player_slots_{0, snapshot::max_player_slots};
    Slots<Projectile> flight_slots_{expected_flights, snapshot::max_flight_slots};
    std::array<std::uint64_t, snapshot::kind_count> changed_{};
    std::vector<PlayerSlot> players_;
    std::size_t empty_player_slots_ = 0;
    std::vector<PlayerId> ids_;  ///< Of the world's players, in its order.
    std::vector<Vec3> places_;
    Census player_census_;
    Census flight_census_;
    Census prop_census_;
    /// By snapshot, in a ring, and then by slot.
    std::array<std::vector<snapshot::PlayerRow>, snapshot::kept_snapshots> rows_;
    std::vector<FlightSlot> flights_;
    std::vector<PropSlot> props_;
    std::vector<OrderSlot> orders_;
    std::vector<LoggedEvent> events_;
    std::uint64_t first_event_ = 0;
    std::vector<std::uint32_t> event_words_;
    std::uint64_t first_event_word_ = 0;  ///< How many have been forgotten.
    PageCache pages_;
};

}  // namespace footfall::server
