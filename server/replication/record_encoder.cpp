#include "server/replication/record_encoder.hpp"

#include "proto/snapshot/event_record.hpp"
#include "proto/snapshot/exact.hpp"
#include "proto/snapshot/order_record.hpp"
#include "proto/snapshot/prop_record.hpp"

namespace footfall::server {
namespace {

constexpr std::size_t expected_body_bytes = 64U << 10U;

template <class Item>
void grow_to(std::vector<Item>& items, std::size_t count) {
    items.resize(std::max(items.size(), count));
}

}  // namespace

RecordEncoder::RecordEncoder() {
    bodies_.reserve_bytes(expected_body_bytes);
    flights_.reserve(expected_flights);
    events_.reserve(expected_events);
}

void RecordEncoder::start(const SnapshotCache& cache) {
    cache_ = &cache;
    ++round_;
    bodies_.clear();
    for_each_bit(std::exchange(used_ages_, 0), 0, [&](std::size_t age) {
        std::fill_n(&players_[age * player_slots_], player_slots_, EncodedRecord{});
    });
    player_slots_ = cache.players().size();
    grow_to(players_, snapshot::kept_snapshots * player_slots_);
    grow_to(names_, player_slots_);
    grow_to(flights_, cache.flights().size());
    grow_to(props_, 2 * cache.props().size());
    grow_to(orders_, cache.orders().size());
    grow_to(events_, cache.event_count() - cache.first_event());
    grow_to(pages_, cache.pages().slots().size());
}

template <class Write>
EncodedRecord RecordEncoder::encoded(Write write) {
    const std::size_t first_word = bodies_.start_word();
    write();
    return {static_cast<std::uint32_t>(first_word),
            static_cast<std::uint32_t>(bodies_.size() - first_word * 64)};
}

template <class Write>
void RecordEncoder::write_typed(Write write) {
    typed_body_.clear();
    write(typed_body_);
    snapshot::write_typed_body(bodies_, typed_body_);
}

template <class Write>
EncodedRecord RecordEncoder::remembered(Memo& memo, Write write) {
    if (memo.round != round_) {
        memo = {round_, encoded(write)};
    }
    return memo.body;
}

void RecordEncoder::write_player(std::size_t slot, std::size_t age) {
    static constexpr snapshot::PlayerRow none{};
    const Scene& scene = cache_->scene();
    snapshot::write_player(bodies_, cache_->row(slot, 0), age != 0 ? cache_->row(slot, age) : none,
                           {static_cast<std::uint32_t>(age) * cache_->interval(), scene.tick_rate},
                           scene.tuning, cache_->dialect());
}

EncodedRecord RecordEncoder::encode_player(std::size_t slot, std::size_t age) {
    used_ages_ |= 1U << age;
    return players_[age * player_slots_ + slot] = encoded([&] { write_player(slot, age); });
}

EncodedRecord RecordEncoder::all_players_body(std::size_t age) {
    return remembered(all_players_[age], [&] {
        write_player(0, age);
        for (std::size_t slot = 1; slot < player_slots_; ++slot) {
            snapshot::HeaderCoder::write_next(bodies_);
            write_player(slot, age);
        }
    });
}

EncodedRecord RecordEncoder::name_body(std::size_t slot) {
    return remembered(names_[slot], [&] { write_name(bodies_, cache_->players()[slot].name); });
}

EncodedRecord RecordEncoder::flight_body(std::size_t slot) {
    return remembered(flights_[slot], [&] {
        write_flight(bodies_, cache_->flights()[slot].flight, cache_->tick(), cache_->dialect());
    });
}

EncodedRecord RecordEncoder::prop_body(std::size_t slot, bool exact) {
    return remembered(props_[2 * slot + (exact ? 1 : 0)],
                      [&] { snapshot::write_prop(bodies_, {cache_->props()[slot].prop, exact}); });
}

EncodedRecord RecordEncoder::order_body(std::size_t slot) {
    return remembered(orders_[slot], [&] {
        write_typed([&](snapshot::BitWriter& out) {
            snapshot::write_order(out, cache_->orders()[slot].order);
        });
    });
}

EncodedRecord RecordEncoder::event_body(std::uint64_t index) {
    return remembered(events_[index - cache_->first_event()], [&] {
        const snapshot::TimedEvent& timed = cache_->event(index);
        snapshot::write_event(bodies_, timed, cache_->tick());
        if (const Event& event = timed.event; is_scripted(event.type)) {
            write_typed([&](snapshot::BitWriter& out) {
                snapshot::write_whole_page(
                    out, cache_->pages().book().of_event(event.type)[event.subject],
                    cache_->event_words(index));
            });
        }
    });
}

EncodedRecord RecordEncoder::page_body(std::size_t slot, snapshot::PageForm form,
                                       std::uint64_t acked) {
    using snapshot::PageForm;
    if (form == PageForm::hidden || form == PageForm::gone) {
        return encoded([&] {
            write_typed([&](snapshot::BitWriter& out) {
                out.write(static_cast<unsigned>(form), snapshot::page_form_bits);
            });
        });
    }
    const PageCache& pages = cache_->pages();
    const std::uint64_t baseline = form == PageForm::whole ? 0 : pages.same_baseline(slot, acked);
    PageMemo& memo = pages_[slot];
    if (std::exchange(memo.baseline, baseline) != baseline) {
        memo.round = 0;
    }
    return remembered(memo, [&] {
        write_typed([&](snapshot::BitWriter& out) { pages.write(out, slot, baseline); });
    });
}

EncodedRecord RecordEncoder::absence_body(snapshot::Kind kind) {
    return remembered(absences_[static_cast<std::size_t>(kind)], [&] {
        if (kind == snapshot::Kind::player) {
            snapshot::write_player(bodies_, {}, {}, {}, cache_->scene().tuning, cache_->dialect());
        } else {
            snapshot::write_flight(bodies_, {.tick = cache_->tick()}, cache_->tick(),
                                   cache_->dialect());
        }
    });
}

EncodedRecord RecordEncoder::parting_prop_body(std::size_t slot) {
    return encoded([&] {
        snapshot::write_prop(bodies_, {.prop = cache_->props()[slot].prop, .in_view = false});
    });
}

EncodedRecord RecordEncoder::own_body(const Words& words, const Words& base, std::size_t pages) {
    return encoded([&] {
        snapshot::write_words(bodies_, words, base);
        if (cache_->scene().script) {
            bodies_.write_number(static_cast<std::uint32_t>(pages), snapshot::own_pages_order);
        }
    });
}

EncodedRecord RecordEncoder::message_body(const snapshot::MessagePiece& piece) {
    return encoded(
        [&] { write_typed([&](snapshot::BitWriter& out) { write_piece(out, piece); }); });
}

}  // namespace footfall::server
