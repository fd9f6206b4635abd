#include "server/replication/selection.hpp"

#include "proto/snapshot/plain.hpp"
#include "server/replication/page_selection.hpp"
#include "server/replication/plain_pages.hpp"
#include "server/replication/priority.hpp"

namespace footfall::server {
namespace {

using snapshot::Kind;

static_assert(8 * (sizeof(wire::Event) + plain_page_overhead_bytes + snapshot::max_page_bytes +
                   4) <=
              record_room_bits(false));

class Selector {
public:
    Selector(RecordEncoder& encoder, const Audience& audience, const Postponed& postponed,
             Selection& selection)
        : encoder_{encoder},
          cache_{encoder.cache()},
          audience_{audience},
          peer_{audience.peer},
          own_{audience.own},
          postponed_{postponed},
          selection_{selection},
          picks_{selection.picks} {}

    void run() {
        picks_.clear();
        std::vector<Pick>& own_pages = selection_.own_pages;
        select_pages(encoder_, peer_, postponed_.pages, own_pages, selection_.pages);
        add_own(own_pages.size());
        add_events();
        add_messages();
        picks_.insert(picks_.end(), own_pages.begin(), own_pages.end());
        const std::size_t essential = picks_.size();
        if (add_all_players()) {
            add_the_rest();
            if (total_bits(picks_) <= budget_bits()) {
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
        keep_most_urgent({cache_, audience_, postponed_.is_limited}, essential, budget_bits(),
                         selection_);
    }

private:
    void add_the_rest() {
        if (peer_.slots) {
            add_mapped_names(*peer_.slots);
        } else {
            add_unless_settled(Kind::name, &Selector::add_names);
        }
        if (!peer_.packed) {
            peer_.flights.in_view().for_each([&](std::size_t slot) {
                add(Kind::flight, slot, plain_body(sizeof(wire::Projectile)));
            });
        } else if (!peer_.flights.is_settled()) {
            add_flights();
        }
        if (!peer_.props.is_settled()) {
            add_props();
        }
        if (peer_.extended()) {
            add_unless_settled(Kind::order, &Selector::add_orders);
        }
        picks_.insert(picks_.end(), selection_.pages.begin(), selection_.pages.end());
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

    void add_own(std::size_t pages) {
        if (own_ == nullptr || !peer_.exact) {
            return;
        }
        std::vector<Words>& history = peer_.own_words;
        history.resize(snapshot::kept_snapshots);
        const std::size_t age = baseline_age(peer_.delivery.marks(Kind::own, 1)[0].acked);
        Words& words = history[cache_.number() % snapshot::kept_snapshots];
        words = to_words(*own_);
        static constexpr Words none{};
        const Words& base =
            age != 0 ? history[(cache_.number() - age) % snapshot::kept_snapshots] : none;
        add(Kind::own, 0, encoder_.own_body(words, base, pages), age);
    }

    void add_events() {
        const std::uint64_t first = peer_.delivery.events().sent;
        const auto count = static_cast<std::size_t>(
            std::min<std::uint64_t>(peer_.events.end() - first, max_events_per_snapshot));
        std::size_t bits = 0;
        for (std::size_t i = 0; i < count && bits <= budget_bits() / 2; ++i) {
            const std::uint64_t index = peer_.events.index_of(first + i);
            add(Kind::event, i, peer_.packed ? encoder_.event_body(index) : plain_event(index));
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
                peer_.packed ? encoder_.message_body(piece)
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
                       encoder_.all_players_body(age),
                       static_cast<std::uint16_t>(count)};
        if (bits_of(all, nullptr) > record_room_bits(true)) {
            return false;
        }
        picks_.push_back(all);
        return true;
    }

    /// Makes room for so many picks, and lets `fill` write them through a pointer that it moves on.
    /// In the loops over players, `push_back` would be most of the cost.
    template <class Fill>
    void add_up_to(std::size_t count, Fill fill) {
        const std::size_t before = picks_.size();
        picks_.resize(before + count);
        Pick* next = picks_.data() + before;
        fill(next);
        picks_.resize(static_cast<std::size_t>(next - picks_.data()));
    }

    static void put_player(Pick& pick, std::size_t slot, std::size_t source, EncodedRecord body,
                           std::size_t age = 0) {
        pick.header = {Kind::player, static_cast<std::uint8_t>(age),
                       static_cast<std::uint16_t>(slot)};
        pick.body = body;
        pick.source = static_cast<std::uint16_t>(source);
    }

    [[gnu::flatten]] void add_players() {
        const auto slots = cache_.players();
        const auto marks = peer_.delivery.marks(Kind::player, slots.size());
        const bool sends_all = sends_empty_slots();
        add_up_to(slots.size(), [&](Pick*& next) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                if (sends_all || (slots[i].id != 0 && peer_.packed)) {
                    const std::size_t age = baseline_age(marks[i].acked);
                    put_player(*next++, i, i, encoder_.player_body(i, age), age);
                } else if (slots[i].id != 0) {
                    put_player(*next++, i, i, plain_player());
                } else if (peer_.packed && marks[i].sent != 0 &&
                           is_news(slots[i].changed, marks[i])) {
                    put_player(*next++, i, i, encoder_.player_body(i, 0));
                }
            }
        });
    }

    /// A bit for each of up to 64 slots that needs a record. No branch could be foreseen here.
    std::uint64_t due_among(std::span<const SlotMap::Entry> slots,
                            const DeliveryTracker::Mark* marks) const {
        // A plain snapshot has every player in view.
        const std::uint64_t overdue =
            cache_.number() - (peer_.packed ? postponed_.longest_wait : 0);
        std::uint64_t due = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const auto bit = [](bool set) { return std::uint64_t{set}; };
            const std::uint64_t is_new = bit(marks[i].acked < marks[i].since);
            const std::uint64_t shown = is_new | bit(marks[i].sent <= overdue) |
                                        bit(!postponed_.players.has(slots[i].source));
            due |= (slots[i].in_view ? shown : is_new & bit(marks[i].sent != 0)) << i;
        }
        return due;
    }

    /// A player that has left the view is followed by an empty slot, or in the plain format by its
    /// id, until the client has that.
    [[gnu::flatten]] void add_mapped_players(std::span<const SlotMap::Entry> slots) {
        const auto marks = peer_.delivery.marks(Kind::player, slots.size());
        const auto put_slot = [&](std::size_t i, Pick*& next) {
            const auto [id, source, in_view] = slots[i];
            if (in_view && peer_.packed) {
                const std::size_t age =
                    baseline_age(marks[i].acked >= marks[i].since ? marks[i].acked : 0);
                put_player(*next++, i, source, encoder_.player_body(source, age), age);
            } else if (in_view) {
                put_player(*next++, i, source, plain_player());
            } else if (peer_.packed) {
                put_player(*next++, i, no_slot, encoder_.absence_body(Kind::player));
            } else if (peer_.extended() && id != 0) {
                put_player(*next++, i, no_slot, plain_body(sizeof(PlayerId)));
            }
        };
        add_up_to(slots.size(), [&](Pick*& next) {
            for (std::size_t first = 0; first < slots.size(); first += SlotSet::word_slots) {
                const std::size_t count = std::min(slots.size() - first, SlotSet::word_slots);
                for_each_bit(due_among(slots.subspan(first, count), &marks[first]), first,
                             [&](std::size_t i) { put_slot(i, next); });
            }
        });
    }

    /// False if the player has none.
    bool add_name(std::size_t slot, std::size_t source) {
        constexpr std::size_t table_bytes = 32;
        const std::string& name = cache_.players()[source].name.name;
        if (!name.empty()) {
            add_mapped(
                Kind::name, slot, source,
                peer_.packed ? encoder_.name_body(source) : plain_body(table_bytes + name.size()));
        }
        return !name.empty();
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

    void add_mapped_names(SlotMap& map) {
        const auto slots = map.entries();
        const auto players = peer_.delivery.marks(Kind::player, slots.size());
        const auto marks = peer_.delivery.marks(Kind::name, slots.size());
        map.unnamed().for_each([&](std::size_t i) {
            if (!slots[i].in_view || marks[i].acked >= players[i].since ||
                !add_name(i, slots[i].source)) {
                map.unnamed().remove(i);
            }
        });
    }

    /// The end of a flight tells a client that its slot is empty, and so does its leaving the view.
    void add_flights() {
        const auto slots = cache_.flights();
        const auto marks = peer_.delivery.marks(Kind::flight, slots.size());
        peer_.flights.review([&](std::size_t i) {
            const bool in_view = peer_.flights.in_view().has(i);
            if (in_view ? !is_news(slots[i].changed, marks[i]) : !lingers(marks[i])) {
                return false;
            }
            if (in_view || slots[i].flight.start.id == 0) {
                add(Kind::flight, i, encoder_.flight_body(i));
            } else {
                add_mapped(Kind::flight, i, no_slot, encoder_.absence_body(Kind::flight));
            }
            return true;
        });
    }

    /// A client without the extension cannot be told that a prop has left its view.
    void add_props() {
        const auto slots = cache_.props();
        const auto marks = peer_.delivery.marks(Kind::prop, slots.size());
        peer_.props.review([&](std::size_t i) {
            const bool in_view = peer_.props.in_view().has(i);
            if (in_view ? !is_news(slots[i].changed, marks[i])
                        : !lingers(marks[i]) || !peer_.extended()) {
                return false;
            }
            if (!in_view) {
                add_mapped(
                    Kind::prop, i, no_slot,
                    peer_.packed ? encoder_.parting_prop_body(i) : plain_body(sizeof(wire::Prop)));
            } else if (marks[i].acked < marks[i].since || !postponed_.props.has(i)) {
                add(Kind::prop, i,
                    peer_.packed ? encoder_.prop_body(i, needs_exactly(slots[i].prop))
                                 : plain_body(sizeof(wire::Prop)));
            }
            return true;
        });
    }

    bool needs_exactly(const Prop& prop) const {
        return own_ != nullptr && peer_.exact &&
               (prop.asleep || length(prop.position - own_->position) < exact_prop_range);
    }

    void add_orders() {
        const auto slots = cache_.orders();
        const auto marks = peer_.delivery.marks(Kind::order, slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (is_news(slots[i].changed, marks[i])) {
                // With room for the padding before a list of these.
                add(Kind::order, i,
                    peer_.packed ? encoder_.order_body(i)
                                 : plain_body(sizeof(wire::PlatformOrder) + 16));
            }
        }
    }

    std::size_t budget_bits() const {
        constexpr std::size_t overhead =
            packed_overhead_bytes + transport::max_datagram_bytes - transport::max_payload_bytes;
        const std::size_t bytes = peer_.budget.bytes();
        const std::size_t datagrams = bytes / transport::max_payload_bytes + 1;
        return 8 * (bytes - std::min(bytes, datagrams * overhead));
    }

    RecordEncoder& encoder_;
    const SnapshotCache& cache_;
    const Audience& audience_;
    Peer& peer_;
    const Player* own_;
    const Postponed& postponed_;
    Selection& selection_;
    std::vector<Pick>& picks_;
};

}  // namespace

void select_records(RecordEncoder& encoder, const Audience& audience, const Postponed& postponed,
                    Selection& selection) {
    Selector{encoder, audience, postponed, selection}.run();
}

}  // namespace footfall::server
