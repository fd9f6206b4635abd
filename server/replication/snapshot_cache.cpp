#include "server/replication/snapshot_cache.hpp"

#include "proto/snapshot/event_record.hpp"
#include "proto/snapshot/order_record.hpp"
#include "proto/snapshot/prop_record.hpp"

namespace footfall::server {
namespace {

/// A projectile that strays this far from its known path is sent again.
constexpr float max_flight_error = 0.005F;
constexpr std::size_t expected_event_words = 4096;
constexpr std::size_t expected_body_bytes = 64U << 10U;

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
    bodies_.reserve_bytes(expected_body_bytes);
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
                               .first_word = first_event_word_ + event_words_.size()});
        }
    }
}

void SnapshotCache::add_script_event(const World& world, Event event) {
    const ConstRow row = event_row(world.game, scene_.declared(), event);
    event.subject = 0;
    for (const snapshot::Page& page : pages_.book().of_event(event.type)) {
        events_.push_back({.timed = {world.tick - 1, event},
                           .first_word = first_event_word_ + event_words_.size()});
        const ConstRow words = page.in(row);
        event_words_.insert(event_words_.end(), words.begin(), words.end());
        ++event.subject;
    }
}

ConstRow SnapshotCache::event_words(std::uint64_t index) const {
    const LoggedEvent& logged = events_[index - first_event_];
    const Event& event = logged.timed.event;
    return ConstRow{event_words_}.subspan(
        logged.first_word - first_event_word_,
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
    bodies_.clear();
    capture_players(world, members);
    capture_flights(world);
    capture_props(world);
    capture_orders(world);
    if (scene_.script && dialect_ != snapshot::Dialect::first_release) {
        pages_.capture(world, number_);
        page_bodies_.resize(pages_.slots().size());
    }
}

void SnapshotCache::note_change(snapshot::Kind kind, std::uint64_t& slot_changed) {
    slot_changed = changed_[static_cast<std::size_t>(kind)] = number_;
}

void SnapshotCache::capture_players(const World& world,
                                    std::span<const recording::Member> members) {
    player_slots_.follow(world.players);
    players_.resize(player_slots_.size());
    empty_player_slots_ = players_.size() - std::min(players_.size(), world.players.size());
    all_players_ = {};
    no_player_ = {};
    for (std::vector<snapshot::PlayerRow>& rows : rows_) {
        rows.resize(players_.size());
    }
    std::vector<snapshot::PlayerRow>& rows = rows_[number_ % rows_.size()];
    for (std::size_t i = 0; i < players_.size(); ++i) {
        PlayerSlot& slot = players_[i];
        slot.bodies = {};
        slot.name_body = {};
        const Player* occupant = player_slots_[i];
        const PlayerId id = occupant != nullptr ? occupant->id : 0;
        if (std::exchange(slot.id, id) != id) {
            note_change(snapshot::Kind::name, slot.changed);
            const bool named = id != 0 && !is_npc(id);
            slot.name = {id, named ? members[occupant - world.players.data()].name : ""};
        }
        if (occupant == nullptr) {
            rows[i] = {};
            continue;
        }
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
    const auto on_course = [&](const snapshot::Flight& flight, const Projectile& now) {
        if (flight.start.id != now.id || flight.start.bounces != now.bounces) {
            return false;
        }
        const Vec3 expected = flown(flight, static_cast<double>(tick_), scene_).position;
        return length_squared(expected - now.position) <= square(max_flight_error);
    };
    for (std::size_t i = 0; i < flights_.size(); ++i) {
        FlightSlot& slot = flights_[i];
        slot.body = {};
        const Projectile* now = flight_slots_[i];
        if (now != nullptr ? !on_course(slot.flight, *now) : slot.flight.start.id != 0) {
            slot.flight = {now != nullptr ? shown(*now) : Projectile{}, tick_};
            // An old client lets every projectile fall, so it is sent one at rest again and again.
            slot.flight.resting =
                now != nullptr && dialect_ != snapshot::Dialect::first_release &&
                is_resting(*now, scene_.tuning_of(now->player_class).weapons.at(now->weapon - 1U));
            note_change(snapshot::Kind::flight, slot.changed);
        }
    }
}

void SnapshotCache::capture_props(const World& world) {
    for (std::size_t i = 0; i < props_.size(); ++i) {
        PropSlot& slot = props_[i];
        slot.bodies = {};
        if (slot.changed == 0 || slot.prop != world.props[i]) {
            slot.prop = world.props[i];
            note_change(snapshot::Kind::prop, slot.changed);
        }
    }
}

void SnapshotCache::capture_orders(const World& world) {
    for (const PlatformOrder& order : world.platform_orders) {
        OrderSlot& slot = orders_[order.platform];
        slot.body = {};
        if (slot.changed == 0 || slot.order != order) {
            slot.order = order;
            note_change(snapshot::Kind::order, slot.changed);
        }
    }
}

template <class Write>
EncodedRecord SnapshotCache::encoded(EncodedRecord& body, Write write) {
    if (body.bits == 0) {
        const std::size_t first_word = bodies_.start_word();
        write();
        body = {static_cast<std::uint32_t>(first_word),
                static_cast<std::uint32_t>(bodies_.size() - first_word * 64)};
    }
    return body;
}

template <class Write>
EncodedRecord SnapshotCache::encoded_typed(EncodedRecord& body, Write write) {
    return encoded(body, [&] {
        typed_body_.clear();
        write(typed_body_);
        snapshot::write_typed_body(bodies_, typed_body_);
    });
}

void SnapshotCache::write_player(std::size_t slot, std::size_t age) {
    static constexpr snapshot::PlayerRow none{};
    snapshot::write_player(bodies_, rows_[number_ % rows_.size()][slot],
                           age != 0 ? rows_[(number_ - age) % rows_.size()][slot] : none,
                           {static_cast<std::uint32_t>(age) * interval_, scene_.tick_rate},
                           scene_.tuning, dialect_);
}

EncodedRecord SnapshotCache::player_body(std::size_t slot, std::size_t age) {
    return encoded(players_[slot].bodies[age], [&] { write_player(slot, age); });
}

EncodedRecord SnapshotCache::no_player_body() {
    return encoded(no_player_,
                   [&] { snapshot::write_player(bodies_, {}, {}, {}, scene_.tuning, dialect_); });
}

EncodedRecord SnapshotCache::all_players_body(std::size_t age) {
    return encoded(all_players_[age], [&] {
        write_player(0, age);
        for (std::size_t slot = 1; slot < players_.size(); ++slot) {
            snapshot::HeaderCoder::write_next(bodies_);
            write_player(slot, age);
        }
    });
}

EncodedRecord SnapshotCache::name_body(std::size_t slot) {
    return encoded(players_[slot].name_body, [&] { write_name(bodies_, players_[slot].name); });
}

EncodedRecord SnapshotCache::flight_body(std::size_t slot) {
    return encoded(flights_[slot].body,
                   [&] { write_flight(bodies_, flights_[slot].flight, tick_, dialect_); });
}

EncodedRecord SnapshotCache::prop_body(std::size_t slot, bool exact) {
    return encoded(props_[slot].bodies[exact ? 1 : 0],
                   [&] { snapshot::write_prop(bodies_, {props_[slot].prop, exact}); });
}

EncodedRecord SnapshotCache::order_body(std::size_t slot) {
    return encoded_typed(orders_[slot].body, [&](snapshot::BitWriter& out) {
        snapshot::write_order(out, orders_[slot].order);
    });
}

EncodedRecord SnapshotCache::event_body(std::uint64_t index) {
    LoggedEvent& logged = events_[index - first_event_];
    if (std::exchange(logged.encoded_for, number_) != number_) {
        logged.body = {};
    }
    return encoded(logged.body, [&] {
        const Event& event = logged.timed.event;
        snapshot::write_event(bodies_, logged.timed, tick_);
        if (is_scripted(event.type)) {
            typed_body_.clear();
            snapshot::write_whole_page(
                typed_body_, pages_.book().of_event(event.type)[event.subject], event_words(index));
            snapshot::write_typed_body(bodies_, typed_body_);
        }
    });
}

EncodedRecord SnapshotCache::page_body(std::size_t slot, snapshot::PageForm form,
                                       std::uint64_t acked) {
    using snapshot::PageForm;
    if (form == PageForm::hidden || form == PageForm::gone) {
        EncodedRecord body;
        return encoded_typed(body, [&](snapshot::BitWriter& out) {
            out.write(static_cast<unsigned>(form), snapshot::page_form_bits);
        });
    }
    const std::uint64_t baseline = form == PageForm::whole ? 0 : pages_.same_baseline(slot, acked);
    PageBody& made = page_bodies_[slot];
    if (made.encoded_for != number_ || made.baseline != baseline) {
        made = {number_, baseline};
    }
    return encoded_typed(made.body,
                         [&](snapshot::BitWriter& out) { pages_.write(out, slot, baseline); });
}

EncodedRecord SnapshotCache::own_body(const Words& words, const Words& base, std::size_t pages) {
    EncodedRecord body;
    return encoded(body, [&] {
        snapshot::write_words(bodies_, words, base);
        if (scene_.script) {
            bodies_.write_number(static_cast<std::uint32_t>(pages), snapshot::own_pages_order);
        }
    });
}

EncodedRecord SnapshotCache::message_body(const snapshot::MessagePiece& piece) {
    EncodedRecord body;
    return encoded_typed(body, [&](snapshot::BitWriter& out) { write_piece(out, piece); });
}

}  // namespace footfall::server
