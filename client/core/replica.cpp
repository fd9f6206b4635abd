#include "client/core/replica.hpp"

#include "proto/snapshot/event_record.hpp"
#include "proto/snapshot/exact.hpp"
#include "proto/snapshot/order_record.hpp"
#include "proto/transport/identity.hpp"
#include "sim/collision/neighbour.hpp"

namespace footfall::client {
namespace {

using snapshot::kept_snapshots;

/// Far beyond any session's age, and small enough for a double to hold fractions of a tick.
constexpr std::uint64_t max_snapshot_tick = std::uint64_t{1} << 44U;

Reading whole_if(bool ok) {
    return ok ? Reading::whole : Reading::malformed;
}

template <class Item>
Item& grown_to(std::vector<Item>& items, std::size_t index) {
    items.resize(std::max(items.size(), index + 1));
    return items[index];
}

}  // namespace

Replica::Replica(const Scene& scene, std::uint32_t interval, snapshot::Dialect dialect)
    : scene_{scene},
      interval_{interval},
      dialect_{dialect},
      replaced_orders_(scene.level->platforms.size()),
      game_{scene, interval} {
    orders_.reserve(replaced_orders_.size());
    for (std::uint32_t age = 0; age < kept_snapshots; ++age) {
        elapsed_[age] = {age * interval, scene.tick_rate};
    }
    for (const Prop& prop : make_world(scene, 0).props) {
        props_.emplace_back().fill({.value = {.prop = prop}});
    }
}

Reading Replica::read(std::uint64_t tick, std::uint32_t first_event,
                      std::span<const std::uint8_t> packed, Decoding decoding) {
    if (tick == 0 || tick > max_snapshot_tick || tick % interval_ != 0) {
        return Reading::malformed;
    }
    if (tick + kept_snapshots * interval_ <= tick_) {
        return Reading::too_late;
    }
    Source source{snapshot::BitReader{packed}, tick,
                  static_cast<std::size_t>(tick / interval_ % kept_snapshots), first_event,
                  decoding};
    snapshot::HeaderCoder headers;
    while (const std::optional<snapshot::RecordHeader> header = headers.read(source.in)) {
        // A server sends the own player, events and messages before any of these.
        if (decoding == Decoding::own && header->kind >= snapshot::Kind::player &&
            !is_typed(header->kind)) {
            break;
        }
        const Reading reading = source.in.ok() ? read_record(source, *header) : Reading::malformed;
        if (reading != Reading::whole) {
            return reading;
        }
    }
    if (!source.in.ok()) {
        return Reading::malformed;
    }
    tick_ = std::max(tick_, tick);
    std::erase_if(past_flights_,
                  [&](const PastFlight& past) { return past.until + scene_.tick_rate < tick_; });
    game_.forget_before(tick_ - std::min<std::uint64_t>(tick_, scene_.tick_rate));
    return Reading::whole;
}

Reading Replica::read_record(Source& source, snapshot::RecordHeader header) {
    switch (header.kind) {
        case snapshot::Kind::own:
            return read_own(source, header);
        case snapshot::Kind::event:
            return whole_if(read_event(source));
        case snapshot::Kind::player:
            return read_player(source, header);
        case snapshot::Kind::name:
            return whole_if(read_name(source, header.slot));
        case snapshot::Kind::flight:
            return whole_if(read_flight(source, header.slot));
        case snapshot::Kind::prop:
            return whole_if(read_prop(source, header.slot));
        default:
            return read_typed(source, header);
    }
}

/// A later server may have more types, and more bits at the end of a known one.
Reading Replica::read_typed(Source& source, snapshot::RecordHeader header) {
    const std::optional<std::size_t> end = snapshot::read_typed_end(source.in);
    if (!end) {
        return Reading::malformed;
    }
    Reading reading = Reading::whole;
    if (header.kind == snapshot::Kind::message) {
        reading = whole_if(read_message(source, header.slot, *end));
    } else if (header.kind == snapshot::Kind::order) {
        reading = whole_if(read_order(source, header.slot));
    } else if (header.kind == snapshot::Kind::page && source.decoding == Decoding::all) {
        reading = whole_if(game_.read_page(source.in, *end, header.slot, source.tick));
    }
    if (source.in.position() > *end) {
        return Reading::malformed;
    }
    source.in.move_to(*end);
    return reading;
}

Reading Replica::read_own(Source& source, snapshot::RecordHeader header) {
    static constexpr Words none{};
    const Sample<Words>& base = own_words_[(source.index - header.age) % kept_snapshots];
    if (header.age != 0 && base.tick + elapsed_[header.age].ticks != source.tick) {
        return Reading::too_late;
    }
    const Words words = snapshot::read_words(source.in, header.age != 0 ? base.value : none);
    const std::size_t pages = scene_.script ? source.in.read_number(snapshot::own_pages_order) : 0;
    if (!source.in.ok()) {
        return Reading::malformed;
    }
    if (source.tick > own_.tick) {
        const auto player = from_words<Player>(std::span{words}.first(word_count<Player>()));
        if (!player || player->id == 0 || !check_player(*player, scene_) ||
            (player->support > scene_.level->platforms.size() + props_.size() &&
             player->support != loose_wedge)) {
            return Reading::malformed;
        }
        own_ = {source.tick, *player};
        own_pages_ = pages;
    }
    if (source.tick > own_words_[source.index].tick) {
        own_words_[source.index] = {source.tick, words};
    }
    return Reading::whole;
}

Reading Replica::read_player(Source& source, snapshot::RecordHeader header) {
    const std::size_t slot = header.slot;
    if (slot >= newest_.size()) [[unlikely]] {
        if (slot >= snapshot::max_player_slots) {
            return Reading::malformed;
        }
        newest_.resize(slot + 1);
        occupants_.resize(slot + 1);
        for (std::vector<PlayerSample>& samples : players_) {
            samples.resize(slot + 1);
        }
    }
    static constexpr snapshot::PlayerRow none{};
    const snapshot::Elapsed elapsed = elapsed_[header.age];
    const PlayerSample& base = players_[(source.index - header.age) % kept_snapshots][slot];
    if (header.age != 0 && base.tick + elapsed.ticks != source.tick) {
        return Reading::too_late;
    }
    snapshot::PlayerRow row;
    if (!snapshot::read_player(source.in, row, header.age != 0 ? base.value : none, elapsed,
                               scene_.tuning, dialect_)) {
        return Reading::malformed;
    }
    if (PlayerSample& sample = players_[source.index][slot]; source.tick > sample.tick) {
        sample.tick = source.tick;
        sample.value = row;
    }
    if (Sample<PlayerId>& occupant = occupants_[slot]; source.tick > occupant.tick) {
        const PlayerId id = snapshot::id_of(row);
        occupants_changed_ |= id != occupant.value;
        occupant = {source.tick, id};
        newest_[slot] = static_cast<std::uint8_t>(source.index);
    }
    return Reading::whole;
}

bool Replica::read_event(Source& source) {
    const std::optional<snapshot::TimedEvent> timed = snapshot::read_event(source.in, source.tick);
    if (!timed) {
        return false;
    }
    const EventType type = timed->event.type;
    if (is_scripted(type) && dialect_ != snapshot::Dialect::first_release) {
        return read_script_event(source, *timed);
    }
    if ((type == EventType::trigger_enter || type == EventType::trigger_leave) &&
        timed->event.subject >= scene_.level->volumes.size()) {
        return false;
    }
    if (source.next_event++ == next_event_) {
        ++next_event_;
        if (static_cast<std::size_t>(type) < event_names.size()) {
            events_.add(*timed, {});
        }
    }
    return true;
}

bool Replica::read_script_event(Source& source, const snapshot::TimedEvent& timed) {
    const std::optional<std::size_t> end = snapshot::read_typed_end(source.in);
    if (!end) {
        return false;
    }
    if (source.next_event++ == next_event_) {
        if (!game_.read_event_page(source.in, *end, timed.event)) {
            return false;
        }
        ++next_event_;
        if (const std::optional<ConstRow> fields = game_.completed(timed.event)) {
            events_.add(timed, *fields);
        }
    }
    source.in.move_to(*end);
    return true;
}

bool Replica::read_name(Source& source, std::size_t slot) {
    snapshot::NameRecord record = snapshot::read_name(source.in);
    // A name that no token could hold is not text that a game should be given.
    if (!source.in.ok() || slot >= snapshot::max_player_slots ||
        !transport::is_valid_name(record.name)) {
        return false;
    }
    if (auto& sample = grown_to(names_, slot); source.tick > sample.tick) {
        sample = {source.tick, std::move(record)};
    }
    return true;
}

bool Replica::read_flight(Source& source, std::size_t slot) {
    const std::optional<snapshot::Flight> flight =
        snapshot::read_flight(source.in, source.tick, scene_.tuning.weapons.size(), dialect_);
    if (!flight || slot >= snapshot::max_flight_slots) {
        return false;
    }
    Sample<snapshot::Flight>& sample = grown_to(flights_, slot);
    if (source.tick <= sample.tick) {
        return true;
    }
    if (sample.value.start.id != 0 && sample.value.tick != flight->tick &&
        past_flights_.size() < snapshot::max_flight_slots) {
        past_flights_.push_back({sample.value, flight->tick});
    }
    sample = {source.tick, *flight};
    return true;
}

bool Replica::read_prop(Source& source, std::size_t slot) {
    const std::optional<snapshot::PropRecord> record = snapshot::read_prop(source.in);
    if (!record || slot >= props_.size()) {
        return false;
    }
    if (PropSamples& samples = props_[slot]; source.tick > samples.back().tick) {
        std::shift_left(samples.begin(), samples.end(), 1);
        samples.back() = {source.tick, *record};
    }
    return true;
}

bool Replica::read_order(Source& source, std::uint32_t platform) {
    const std::optional<PlatformOrder> order =
        snapshot::read_order(source.in, *scene_.level, platform);
    if (!order) {
        return false;
    }
    auto& replaced = replaced_orders_[platform];
    if (source.tick <= replaced.tick) {
        return true;
    }
    replaced.tick = source.tick;
    const auto known = std::ranges::lower_bound(orders_, platform, {}, &PlatformOrder::platform);
    if (known == orders_.end() || known->platform != platform) {
        orders_.insert(known, *order);
    } else if (*known != *order) {
        replaced.value = std::exchange(*known, *order);
    }
    return true;
}

const PlatformOrder* Replica::order_at(std::size_t platform, double tick) const {
    const PlatformOrder* newest = order_for(orders_, platform);
    if (newest == nullptr || static_cast<double>(snapshot::start_of(*newest)) <= tick) {
        return newest;
    }
    const std::optional<PlatformOrder>& older = replaced_orders_[platform].value;
    return older ? &*older : nullptr;
}

bool Replica::read_message(Source& source, std::size_t slot, std::size_t end) {
    snapshot::PieceBuffer buffer;
    const std::optional<snapshot::MessagePiece> piece = snapshot::read_piece(source.in, buffer);
    if (!piece || !source.in.ok() || source.in.position() > end) {
        return false;
    }
    return slot != snapshot::slot_of_piece(inbox_.next_piece()) || inbox_.take(*piece);
}

std::span<const std::uint16_t> Replica::slots_by_id() {
    if (std::exchange(occupants_changed_, false)) {
        const auto id_in = [&](std::uint16_t slot) { return occupants_[slot].value; };
        slots_by_id_.clear();
        for (std::size_t slot = 0; slot < occupants_.size(); ++slot) {
            if (occupants_[slot].value != 0) {
                slots_by_id_.push_back(static_cast<std::uint16_t>(slot));
            }
        }
        // A player that has come back into view may be in its old slot too, until that is emptied.
        std::ranges::sort(slots_by_id_, {}, [&](std::uint16_t slot) {
            return std::pair{id_in(slot), ~occupants_[slot].tick};
        });
        const auto repeats = std::ranges::unique(slots_by_id_, {}, id_in);
        slots_by_id_.erase(repeats.begin(), repeats.end());
    }
    return slots_by_id_;
}

std::string_view Replica::name_of(PlayerId player) const {
    for (const auto& sample : names_) {
        if (sample.value.player == player) {
            return sample.value.name;
        }
    }
    return {};
}

}  // namespace footfall::client
