#include "server/replication/interest_index.hpp"

#include "server/replication/page_sight.hpp"
#include "server/replication/relevance_fields.hpp"

namespace footfall::server {
namespace {

/// However short the view distance is, a fight at this range is seen in every snapshot.
constexpr float least_near_distance = 15;
/// Far things are sent no less often, since a client extrapolates for 0.1 s at most.
constexpr std::uint32_t least_records_per_second = 10;

void start_layer(InterestIndex::Layer& layer, std::size_t slots) {
    layer.grid.clear();
    layer.beacons.clear();
    layer.beacons.reserve(std::bit_ceil(slots));
    for (SlotSet* set :
         {&layer.present, &layer.always_relevant, &layer.due_midway, &layer.due_far}) {
        set->reset(slots);
    }
}

void add_to(InterestIndex::Layer& layer, std::size_t slot, Vec3 place) {
    layer.grid.add(slot, place);
    layer.present.add(slot);
}

/// A thing's turn comes in the same snapshots for all clients, so that they share its record.
void take_turns(InterestIndex::Layer& layer, std::uint64_t number, std::uint64_t midway_period,
                std::uint64_t far_period) {
    const auto add_turns = [&](SlotSet& due, std::uint64_t period) {
        for (std::size_t slot = number % period; slot < due.room(); slot += period) {
            due.add(slot);
        }
    };
    add_turns(layer.due_midway, midway_period);
    add_turns(layer.due_far, far_period);
}

void add_beacon(InterestIndex::Layer& layer, std::uint16_t slot, std::optional<Visibility> audience,
                Allegiance owner) {
    if (audience == Visibility::all) {
        layer.always_relevant.add(slot);
    } else if (audience) {
        layer.beacons.push_back({slot, *audience, owner});
    }
}

}  // namespace

InterestIndex::InterestIndex(const SnapshotCache& cache, float distance,
                             const RelevanceRule* further_rule)
    : near_distance{std::max(distance / 3, least_near_distance)},
      far_distance{2 * near_distance},
      view_distance{distance},
      far_period{std::clamp(cache.scene().tick_rate / cache.interval() / least_records_per_second,
                            1U, 3U)},
      rule{further_rule},
      first_event{cache.event_count()} {
    const snapshot::PageBook& book = cache.pages().book();
    for (std::size_t holder = 0; holder < book.holders(); ++holder) {
        relevance_fields_.push_back(always_relevant_field(book.layout_of(holder)));
    }
    next_throws.reserve(expected_flights);
    events.reserve(expected_events);
}

void InterestIndex::build(const SnapshotCache& cache) {
    add_players(cache);
    add_flights(cache);
    start_layer(props, cache.props().size());
    for (std::size_t slot = 0; slot < cache.props().size(); ++slot) {
        add_to(props, slot, cache.props()[slot].prop.position);
    }
    add_holders(cache);
    add_events(cache);
    if (view_distance == 0) {
        return;
    }
    // A client extrapolates players, but holds props and entities still while it waits for them.
    const std::uint64_t halved = std::min<std::uint64_t>(far_period, 2);
    take_turns(players, cache.number(), halved, far_period);
    take_turns(props, cache.number(), 1, halved);
    take_turns(entities, cache.number(), 1, halved);
    for (Layer* layer : {&players, &flights, &props, &entities}) {
        layer->grid.build(view_distance * view_hysteresis);
    }
}

void InterestIndex::add_players(const SnapshotCache& cache) {
    start_layer(players, cache.players().size());
    cache.player_census().present.for_each(
        [&](std::size_t slot) { add_to(players, slot, cache.places()[slot]); });
    first_pages.assign(cache.players().size(), no_slot);
    first_throws.assign(cache.players().size(), no_slot);
}

void InterestIndex::add_flights(const SnapshotCache& cache) {
    start_layer(flights, cache.flights().size());
    next_throws.resize(cache.flights().size());
    cache.flight_census().present.for_each([&](std::size_t slot) {
        const Projectile& projectile = *cache.projectile(slot);
        add_to(flights, slot, projectile.position);
        if (const std::uint16_t owner = cache.slot_of(projectile.owner); owner != no_slot) {
            next_throws[slot] =
                std::exchange(first_throws[owner], static_cast<std::uint16_t>(slot));
        }
    });
}

void InterestIndex::add_holders(const SnapshotCache& cache) {
    const auto pages = cache.pages().slots();
    start_layer(entities, pages.size());
    match_page = no_slot;
    for (const auto& [name, first_slot, row] : cache.pages().holders()) {
        const Allegiance owner = pages[first_slot].owner;
        const auto audience = always_relevant_to(relevance_fields_[name.holder], row);
        if (name.holder == snapshot::match_holder) {
            match_page = first_slot;
        } else if (name.holder != snapshot::player_holder) {
            add_to(entities, first_slot, vec3_in(row));
            add_beacon(entities, first_slot, audience, owner);
        } else if (const std::uint16_t slot = cache.slot_of(name.id); slot != no_slot) {
            first_pages[slot] = first_slot;
        }
    }
    // A player has no page if all of its fields are the server's.
    const Rows& rows = cache.world().game.players;
    const DeclaredField* field = relevance_fields_[snapshot::player_holder];
    for (std::size_t i = 0; field != nullptr && i < rows.size(); ++i) {
        if (const std::uint16_t slot = cache.slot_of(rows.ids[i]); slot != no_slot) {
            add_beacon(players, slot, always_relevant_to(field, rows[i]),
                       allegiance_of(cache.player(slot)));
        }
    }
}

void InterestIndex::add_events(const SnapshotCache& cache) {
    first_event += events.size();
    events.clear();
    for (std::uint64_t index = first_event; index < cache.event_count(); ++index) {
        const SnapshotCache::LoggedEvent& logged = cache.logged(index);
        const Event& event = logged.timed.event;
        events.push_back({logged.place.value_or(Vec3{}), event.player, event.other,
                          cache.slot_of(event.player), logged.place && !logged.always_relevant,
                          is_scripted(event.type)});
    }
}

}  // namespace footfall::server
