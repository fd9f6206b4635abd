#include "server/replication/selection.hpp"

#include "proto/snapshot/plain.hpp"
#include "server/replication/page_selection.hpp"
#include "server/replication/plain_pages.hpp"

namespace footfall::server {
namespace {

using snapshot::Kind;

/// Something this many metres away is sent half as often as something at hand.
constexpr float half_rate_distance = 8;
constexpr float least_weight = 1.0F / 16;
constexpr float own_throw_weight = 16;

static_assert(8 * (sizeof(wire::Event) + plain_page_overhead_bytes + snapshot::max_page_bytes +
                   4) <=
              record_room_bits(false));

class Selector {
public:
    Selector(SnapshotCache& cache, Peer& peer, const Player* own, Selection& selection)
        : cache_{cache},
          peer_{peer},
          own_{own},
          picks_{selection.picks},
          pages_{selection.pages},
          ranking_{selection.ranking} {}

    void run() {
        picks_.clear();
        select_pages(cache_, peer_, own_, picks_, pages_);
        add_own();
        add_events();
        add_messages();
        const std::size_t essential = picks_.size();
        if (add_all_players()) {
            add_the_rest();
            if (total_bits(picks_.size()) <= budget_bits()) {
                return;
            }
            picks_.resize(essential);
        }
        if (peer_.slots) {
            add_mapped_players(peer_.slots->entries());
        } else {
            add_players();
        }
        add_the_rest();
        fit_budget(essential);
    }

private:
    void add_the_rest() {
        if (peer_.slots) {
            add_mapped_names(peer_.slots->entries());
        } else {
            add_unless_settled(Kind::name, &Selector::add_names);
        }
        if (peer_.packed) {
            add_unless_settled(Kind::flight, &Selector::add_flights);
        } else {
            add_flights();
        }
        add_unless_settled(Kind::prop, &Selector::add_props);
        if (peer_.extended()) {
            add_unless_settled(Kind::order, &Selector::add_orders);
        }
        picks_.insert(picks_.end(), pages_.begin(), pages_.end());
    }

    void add_unless_settled(Kind kind, void (Selector::*add_news)()) {
        std::uint64_t& settled = peer_.settled[static_cast<std::size_t>(kind)];
        if (cache_.changed(kind) > settled) {
            const std::size_t before = picks_.size();
            (this->*add_news)();
            settled = picks_.size() == before ? cache_.number() : settled;
        }
    }

    void add_mapped(Kind kind, std::size_t slot, std::size_t source, EncodedRecord body,
                    std::size_t age = 0) {
        picks_.push_back({{kind, static_cast<std::uint8_t>(age), static_cast<std::uint16_t>(slot)},
                          body,
                          1,
                          static_cast<std::uint16_t>(source)});
    }

    void add(Kind kind, std::size_t slot, EncodedRecord body, std::size_t age = 0) {
        add_mapped(kind, slot, slot, body, age);
    }

    EncodedRecord plain_player() const {
        return plain_body(sizeof(wire::Player) +
                          (peer_.extended() ? snapshot::plain::player_details_bytes : 0));
    }

    std::size_t baseline_age(std::uint64_t acked) const {
        const std::uint64_t age = cache_.number() - acked;
        return acked != 0 && age < snapshot::kept_snapshots ? age : 0;
    }

    /// Only its pages have been picked so far.
    void add_own() {
        if (own_ == nullptr || !peer_.exact) {
            return;
        }
        auto& history = peer_.own_words;
        const std::size_t age = baseline_age(peer_.delivery.marks(Kind::own, 1)[0].acked);
        Words& words = history[cache_.number() % history.size()];
        words = to_words(*own_);
        static constexpr Words none{};
        const Words& base = age != 0 ? history[(cache_.number() - age) % history.size()] : none;
        add(Kind::own, 0, cache_.own_body(words, base, picks_.size()), age);
    }

    void add_events() {
        const std::uint64_t first = peer_.delivery.events().sent;
        const auto count = static_cast<std::size_t>(
            std::min<std::uint64_t>(peer_.events.end() - first, max_events_per_snapshot));
        std::size_t bits = 0;
        for (std::size_t i = 0; i < count && bits <= budget_bits() / 2; ++i) {
            const std::uint64_t index = peer_.events.index_of(first + i);
            add(Kind::event, i, peer_.packed ? cache_.event_body(index) : plain_event(index));
            // A script's events can be large, so they stop once they have taken half of the budget.
            bits += is_scripted(cache_.event(index).event.type) ? picks_.back().body.bits : 0;
        }
    }

    EncodedRecord plain_event(std::uint64_t index) const {
        const Event& event = cache_.event(index).event;
        if (!is_scripted(event.type)) {
            return plain_body(sizeof(wire::Event));
        }
        return plain_body(sizeof(wire::Event) + plain_page_overhead_bytes +
                          cache_.pages().book().of_event(event.type)[event.subject].plain_bytes);
    }

    /// They stop once they have taken half of the budget.
    void add_messages() {
        const std::uint64_t first = peer_.delivery.messages().sent;
        const std::uint64_t end = std::min(peer_.messages.end(), first + max_pieces_per_snapshot);
        std::size_t bits = 0;
        for (std::uint64_t number = first; number < end && bits <= budget_bits() / 2; ++number) {
            const snapshot::MessagePiece piece = peer_.messages.piece(number);
            add(Kind::message, snapshot::slot_of_piece(number),
                peer_.packed ? cache_.message_body(piece)
                             : plain_body(snapshot::plain::size_of(piece)));
            bits += picks_.back().body.bits;
        }
    }

    /// A few empty slots cost less to send than it costs to treat each player on its own.
    bool sends_empty_slots() const {
        return peer_.packed && cache_.empty_player_slots() * 8 <= cache_.players().size();
    }

    /// The usual case: one baseline for every player, and so the same bits as other clients get.
    bool add_all_players() {
        const auto [acked, count] = peer_.delivery.acked_players();
        const std::size_t age = baseline_age(acked);
        if (peer_.slots || !sends_empty_slots() || count != cache_.players().size() || age == 0) {
            return false;
        }
        const Pick all{{Kind::player, static_cast<std::uint8_t>(age)},
                       cache_.all_players_body(age),
                       static_cast<std::uint16_t>(count)};
        if (bits_of(all, nullptr) > record_room_bits(true)) {
            return false;
        }
        picks_.push_back(all);
        return true;
    }

    void add_players() {
        const auto slots = cache_.players();
        const auto marks = peer_.delivery.marks(Kind::player, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (sends_empty_slots() || (slots[i].id != 0 && peer_.packed)) {
                const std::size_t age = baseline_age(marks[i].acked);
                add(Kind::player, i, cache_.player_body(i, age), age);
            } else if (slots[i].id != 0) {
                add(Kind::player, i, plain_player());
            } else if (peer_.packed && is_news(slots[i].changed, true, marks[i])) {
                add(Kind::player, i, cache_.player_body(i, 0));
            }
        }
    }

    /// A player that has left the view is followed by an empty slot, or in the plain format by its
    /// id, until the client has that.
    void add_mapped_players(std::span<const SlotMap::Entry> slots) {
        const auto marks = peer_.delivery.marks(Kind::player, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const auto [id, source, in_view, changed] = slots[i];
            if (in_view && peer_.packed) {
                const std::size_t age =
                    marks[i].acked >= changed ? baseline_age(marks[i].acked) : 0;
                add_mapped(Kind::player, i, source, cache_.player_body(source, age), age);
            } else if (in_view) {
                add_mapped(Kind::player, i, source, plain_player());
            } else if (!is_news(changed, true, marks[i])) {
                continue;
            } else if (peer_.packed) {
                add_mapped(Kind::player, i, no_source, cache_.no_player_body());
            } else if (peer_.extended() && id != 0) {
                add_mapped(Kind::player, i, no_source, plain_body(sizeof(PlayerId)));
            }
        }
    }

    void add_name(std::size_t slot, std::size_t source) {
        constexpr std::size_t table_bytes = 32;
        if (const std::string& name = cache_.players()[source].name.name; !name.empty()) {
            add_mapped(
                Kind::name, slot, source,
                peer_.packed ? cache_.name_body(source) : plain_body(table_bytes + name.size()));
        }
    }

    void add_names() {
        const auto slots = cache_.players();
        const auto marks = peer_.delivery.marks(Kind::name, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (slots[i].changed > marks[i].acked) {
                add_name(i, i);
            }
        }
    }

    void add_mapped_names(std::span<const SlotMap::Entry> slots) {
        const auto marks = peer_.delivery.marks(Kind::name, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (slots[i].in_view && slots[i].changed > marks[i].acked) {
                add_name(i, slots[i].source);
            }
        }
    }

    void add_flights() {
        const auto slots = cache_.flights();
        const auto marks = peer_.delivery.marks(Kind::flight, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const bool empty = slots[i].flight.start.id == 0;
            if (peer_.packed && is_news(slots[i].changed, empty, marks[i])) {
                add(Kind::flight, i, cache_.flight_body(i));
            } else if (!peer_.packed && !empty) {
                add(Kind::flight, i, plain_body(sizeof(wire::Projectile)));
            }
        }
    }

    void add_props() {
        const auto slots = cache_.props();
        const auto marks = peer_.delivery.marks(Kind::prop, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (!is_news(slots[i].changed, false, marks[i])) {
                continue;
            }
            const Prop& prop = slots[i].prop;
            const bool exact = own_ != nullptr && peer_.exact &&
                               (prop.asleep || distance_to(prop.position) < exact_prop_range);
            add(Kind::prop, i,
                peer_.packed ? cache_.prop_body(i, exact) : plain_body(sizeof(wire::Prop)));
        }
    }

    void add_orders() {
        const auto slots = cache_.orders();
        const auto marks = peer_.delivery.marks(Kind::order, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (is_news(slots[i].changed, false, marks[i])) {
                // With room for the padding before a list of these.
                add(Kind::order, i,
                    peer_.packed ? cache_.order_body(i)
                                 : plain_body(sizeof(wire::PlatformOrder) + 16));
            }
        }
    }

    float distance_to(Vec3 place) const {
        return own_ != nullptr ? length(place - own_->position) : 0;
    }

    float weight_of(const Pick& pick) const {
        const Kind kind = pick.header.kind;
        std::optional<Vec3> place;
        if (kind == Kind::prop) {
            place = cache_.props()[pick.source].prop.position;
        } else if (kind == Kind::flight) {
            if (const Projectile* projectile = cache_.projectile(pick.source)) {
                if (projectile->owner == peer_.player) {
                    return own_throw_weight;
                }
                place = projectile->position;
            }
        } else if (kind == Kind::page && pick.source != no_source) {
            if (const PageCache::Slot& slot = cache_.pages().slots()[pick.source];
                slot.page->has_pose()) {
                place = vec3_in(slot.words);
            }
        } else if ((kind == Kind::player || kind == Kind::name) && pick.source != no_source) {
            if (const Player* player = cache_.player(pick.source)) {
                place = player->position;
            }
        }
        return place ? std::max(1 / (1 + distance_to(*place) / half_rate_distance), least_weight)
                     : 1;
    }

    std::size_t total_bits(std::size_t count) const {
        std::size_t bits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            bits += bits_of(picks_[i], i > 0 ? &picks_[i - 1] : nullptr);
        }
        return bits;
    }

    std::size_t budget_bits() const {
        constexpr std::size_t overhead =
            packed_overhead_bytes + transport::max_datagram_bytes - transport::max_payload_bytes;
        const std::size_t datagrams = peer_.budget_bytes / transport::max_payload_bytes + 1;
        return 8 * (peer_.budget_bytes - std::min(peer_.budget_bytes, datagrams * overhead));
    }

    /// Keeps the most urgent of the records that can wait. Urgency grows for as long as a record
    /// waits, so none starves.
    void fit_budget(std::size_t essential) {
        const std::size_t room = budget_bits();
        if (picks_.size() == essential || total_bits(picks_.size()) <= room) {
            return;
        }
        // The bits of a positive float rise with it, so one integer sorts by urgency and then
        // place.
        ranking_.clear();
        for (std::size_t i = essential; i < picks_.size(); ++i) {
            const snapshot::RecordHeader header = picks_[i].header;
            const std::uint64_t since =
                std::max(peer_.delivery.mark(header).sent, peer_.first_snapshot - 1);
            const float urgency =
                static_cast<float>(cache_.number() - since) * weight_of(picks_[i]);
            ranking_.push_back(std::uint64_t{~std::bit_cast<std::uint32_t>(urgency)} << 32U | i);
        }
        std::ranges::sort(ranking_);
        // A burst of events may take the whole budget, but must not freeze everything else.
        const std::size_t left = std::max(room - std::min(room, total_bits(essential)), room / 4);
        std::size_t used = 0;
        for (const std::uint64_t rank : ranking_) {
            Pick& pick = picks_[static_cast<std::uint32_t>(rank)];
            used += bits_of(pick, nullptr);
            pick.count = used <= left || rank == ranking_.front() ? 1 : 0;
        }
        std::erase_if(picks_, [](const Pick& pick) { return pick.count == 0; });
    }

    SnapshotCache& cache_;
    Peer& peer_;
    const Player* own_;
    std::vector<Pick>& picks_;
    std::vector<Pick>& pages_;
    std::vector<std::uint64_t>& ranking_;
};

}  // namespace

void select_records(SnapshotCache& cache, Peer& peer, const Player* own, Selection& selection) {
    Selector{cache, peer, own, selection}.run();
}

}  // namespace footfall::server
