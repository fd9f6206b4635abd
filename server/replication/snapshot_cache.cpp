#include "server/replication/snapshot_cache.hpp"

#include "server/replication/relevance_fields.hpp"

namespace footfall::server {
namespace {

/// A projectile that strays this far from its known path is sent again.
constexpr float max_flight_error = 0.005F;
constexpr std::size_t expected_event_words = 4096;

}  // namespace

SnapshotCache::SnapshotCache(const Scene& scene, std::uint32_t interval, snapshot::Dialect dialect)
    : scene_{scene},
      interval_{interval},
      dialect_{dialect},
      props_(scene.level->props.size()),
      orders_(scene.level->platforms.size()),
      pages_{scene.declared()} {
    flights_.reserve(expected_flights);
    events_.reserve(expected_events);
    event_words_.reserve(scene.script ? expected_event_words : 0);
}

void SnapshotCache::add_events(const World& world) {
    for (const Event& raised : world.events) {
        const std::optional<Event> event =
            dialect_ == snapshot::Dialect::first_release
                ? snapshot::first_release_event(raised, scene_.tuning)
                : raised;
        if (event && is_scripted(event->type)) {
            add_script_event(world, *event);
        } else if (event) {
            events_.push_back({.timed = {world.tick - 1, *event},
                               .place = event->position,
                               .first_word = first_event_word_ + event_words_.size()});
        }
    }
}

void SnapshotCache::add_script_event(const World& world, Event event) {
    const ConstRow row = event_row(world.game, scene_.declared(), event);
    static const footfall::Layout no_fields;
    const Signal* signal = declared_event(event.type, scene_.declared());
    const footfall::Layout& layout = signal != nullptr ? signal->layout : no_fields;
    const std::optional<Vec3> place = place_of(event, layout, row);
    const bool always = always_relevant_to(always_relevant_field(layout), row).has_value();
    event.subject = 0;
    for (const snapshot::Page& page : pages_.book().of_event(event.type)) {
        events_.push_back({.timed = {world.tick - 1, event},
                           .place = place,
                           .always_relevant = always,
                           .first_word = first_event_word_ + event_words_.size()});
        const ConstRow words = page.in(row);
        event_words_.insert(event_words_.end(), words.begin(), words.end());
        ++event.subject;
    }
}

ConstRow SnapshotCache::event_words(std::uint64_t index) const {
    const Event& event = logged(index).timed.event;
    return ConstRow{event_words_}.subspan(
        logged(index).first_word - first_event_word_,
        pages_.book().of_event(event.type)[event.subject].defaults.size());
}

Avatar SnapshotCache::shown(const Avatar& avatar) const {
    return dialect_ == snapshot::Dialect::first_release
               ? snapshot::first_release_avatar(avatar, scene_)
               : avatar;
}

Projectile SnapshotCache::shown(Projectile projectile) const {
    if (dialect_ == snapshot::Dialect::first_release) {
        projectile.weapon = snapshot::first_release_weapon(projectile.weapon, scene_.tuning);
        projectile.player_class = 0;
    }
    return projectile;
}

void SnapshotCache::forget_events_before(std::uint64_t index) {
    // Only once half can go, so that each event is moved about once.
    if (const std::uint64_t count = index - first_event_; count * 2 >= events_.size()) {
        events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(count));
        first_event_ = index;
        const std::uint64_t words =
            events_.empty() ? event_words_.size() : events_[0].first_word - first_event_word_;
        event_words_.erase(event_words_.begin(),
                           event_words_.begin() + static_cast<std::ptrdiff_t>(words));
        first_event_word_ += words;
    }
}

void SnapshotCache::capture(const World& world, std::span<const recording::Member> members) {
    tick_ = world.tick;
    number_ = tick_ / interval_;
    world_ = &world;
    capture_players(world, members);
    capture_flights(world);
    capture_props(world);
    capture_orders(world);
    if (scene_.script && dialect_ != snapshot::Dialect::first_release) {
        pages_.capture(world, number_);
    }
}

std::uint16_t SnapshotCache::slot_of(PlayerId id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    return found != ids_.end() && *found == id ? player_slots_.slot_at(found - ids_.begin())
                                               : no_slot;
}

void SnapshotCache::note_change(snapshot::Kind kind, std::uint64_t& slot_changed) {
    slot_changed = changed_[static_cast<std::size_t>(kind)] = number_;
}

void SnapshotCache::capture_players(const World& world,
                                    std::span<const recording::Member> members) {
    player_slots_.follow(world.players);
    players_.resize(player_slots_.size());
    empty_player_slots_ = players_.size() - std::min(players_.size(), world.players.size());
    places_.resize(players_.size());
    player_census_.reset(players_.size());
    ids_.resize(world.players.size());
    std::ranges::transform(world.players, ids_.begin(), &Player::id);
    for (std::vector<snapshot::PlayerRow>& rows : rows_) {
        rows.resize(players_.size());
    }
    std::vector<snapshot::PlayerRow>& rows = rows_[number_ % rows_.size()];
    for (std::size_t i = 0; i < players_.size(); ++i) {
        PlayerSlot& slot = players_[i];
        const Player* occupant = player_slots_[i];
        const PlayerId id = occupant != nullptr ? occupant->id : 0;
        if (std::exchange(slot.id, id) != id) {
            note_change(snapshot::Kind::name, slot.changed);
            player_census_.taken.add(i);
            const bool named = id != 0 && !is_npc(id);
            slot.name = {id, named ? members[occupant - world.players.data()].name : ""};
        }
        if (occupant == nullptr) {
            rows[i] = {};
            continue;
        }
        player_census_.present.add(i);
        places_[i] = occupant->position;
        // Lag compensation keeps one who jumps above its deck, so a client must draw it there.
        const BodyId deck = occupant->support != 0 ? occupant->support : occupant->deck;
        rows[i] =
            snapshot::quantise(shown(*occupant), deck <= scene_.level->platforms.size() ? deck : 0);
        if (dialect_ != snapshot::Dialect::first_release &&
            scene_.tuning.rules.has(Correction::planted_feet)) {
            snapshot::put_steps(rows[i], *occupant, scene_.level->platforms.size(), scene_.tuning);
        }
    }
}

void SnapshotCache::capture_flights(const World& world) {
    flight_slots_.follow(world.projectiles);
    flights_.resize(flight_slots_.size());
    flight_census_.reset(flights_.size());
    const auto on_course = [&](const snapshot::Flight& flight, const Projectile& now) {
        if (flight.start.id != now.id || flight.start.bounces != now.bounces) {
            return false;
        }
        const Vec3 expected = flown(flight, static_cast<double>(tick_), scene_).position;
        return length_squared(expected - now.position) <= square(max_flight_error);
    };
    for (std::size_t i = 0; i < flights_.size(); ++i) {
        FlightSlot& slot = flights_[i];
        const Projectile* now = flight_slots_[i];
        flight_census_.present.add_if(now != nullptr, i);
        flight_census_.taken.add_if(now != nullptr && now->id != slot.flight.start.id, i);
        if (now != nullptr ? !on_course(slot.flight, *now) : slot.flight.start.id != 0) {
            slot.flight = {now != nullptr ? shown(*now) : Projectile{}, tick_};
            // An old client lets every projectile fall, so it is sent one at rest again and again.
            slot.flight.resting =
                now != nullptr && dialect_ != snapshot::Dialect::first_release &&
                is_resting(*now, scene_.tuning_of(now->player_class).weapons.at(now->weapon - 1U));
            note_change(snapshot::Kind::flight, slot.changed);
            flight_census_.changed.add(i);
        }
    }
}

void SnapshotCache::capture_props(const World& world) {
    prop_census_.reset(props_.size());
    for (std::size_t i = 0; i < props_.size(); ++i) {
        PropSlot& slot = props_[i];
        prop_census_.present.add(i);
        if (slot.changed == 0 || slot.prop != world.props[i]) {
            slot.prop = world.props[i];
            note_change(snapshot::Kind::prop, slot.changed);
            prop_census_.changed.add(i);
        }
    }
}

void SnapshotCache::capture_orders(const World& world) {
    for (const PlatformOrder& order : world.platform_orders) {
        OrderSlot& slot = orders_[order.platform];
        if (slot.changed == 0 || slot.order != order) {
            slot.order = order;
            note_change(snapshot::Kind::order, slot.changed);
        }
    }
}

}  // namespace footfall::server
