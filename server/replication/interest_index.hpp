#pragma once

#include <array>
#include <vector>

#include "server/replication/grid.hpp"
#include "server/replication/relevance.hpp"
#include "server/replication/snapshot_cache.hpp"

namespace footfall::server {

/// One snapshot, arranged so that each client's view of it is found without looking at the rest.
/// Once it is built, any number of threads may read it.
struct InterestIndex {
    /// Something that is always relevant, but only to its owner or its team.
    struct Beacon {
        std::uint16_t slot = 0;
        Visibility audience = Visibility::team;
        Allegiance owner;
    };

    /// The things of one kind, by slot. An entity's slot is that of its first page.
    struct Layer {
        Grid grid;
        SlotSet present;
        SlotSet always_relevant;  ///< To every client.
        std::vector<Beacon> beacons;
        /// Those whose turn it is, among things at a middle distance and among far ones.
        SlotSet due_midway;
        SlotSet due_far;
    };

    /// What decides who is sent an event.
    struct Happening {
        Vec3 place;
        PlayerId player = 0;
        PlayerId other = 0;
        std::uint16_t player_slot = no_slot;
        bool is_placed = true;
        bool is_scripted = false;
    };

    /// Things nearer than the first are in every snapshot; those beyond the second are far.
    float near_distance = 0;
    float far_distance = 0;
    float view_distance = 0;  ///< 0 is no limit.
    /// The most snapshots from one record of a far player to the next.
    std::uint64_t far_period = 1;
    const RelevanceRule* rule = nullptr;

    Layer players;
    Layer flights{Grid{expected_flights}};
    Layer props;
    Layer entities;

    /// By a player's slot: the slots of its first page and of its first projectile.
    std::vector<std::uint16_t> first_pages;
    std::vector<std::uint16_t> first_throws;
    std::vector<std::uint16_t> next_throws;  ///< By a projectile's slot: its owner's next.
    std::uint16_t match_page = no_slot;

    /// The events since the last snapshot, the first of which has the index `first_event`.
    std::vector<Happening> events;
    std::uint64_t first_event = 0;

    /// `rule` may be null.
    InterestIndex(const SnapshotCache& cache, float distance, const RelevanceRule* further_rule);

    /// Call after each of the cache's captures.
    void build(const SnapshotCache& cache);

private:
    void add_players(const SnapshotCache& cache);
    void add_flights(const SnapshotCache& cache);
    void add_holders(const SnapshotCache& cache);
    void add_events(const SnapshotCache& cache);

    /// By holder, as `PageName` counts them.
    std::vector<const DeclaredField*> relevance_fields_;
};

}  // namespace footfall::server
