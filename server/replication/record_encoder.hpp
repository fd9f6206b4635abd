#pragma once

#include <array>
#include <vector>

#include "proto/snapshot/message_record.hpp"
#include "server/replication/pick.hpp"
#include "server/replication/snapshot_cache.hpp"
#include "sim/state/fields.hpp"

namespace footfall::server {

/// Encodes each record of a snapshot once, when the first client needs it. Each thread that packs
/// has its own, so they share nothing that changes.
class RecordEncoder {
public:
    RecordEncoder();

    /// Turns to the snapshot that the cache has just captured.
    void start(const SnapshotCache& cache);

    const SnapshotCache& cache() const { return *cache_; }
    const snapshot::BitWriter& bodies() const { return bodies_; }

    EncodedRecord player_body(std::size_t slot, std::size_t age) {
        const EncodedRecord body = players_[age * player_slots_ + slot];
        return body.bits != 0 ? body : encode_player(slot, age);
    }
    /// The records of all the players' slots from one baseline, less the first one's header.
    EncodedRecord all_players_body(std::size_t age);
    EncodedRecord name_body(std::size_t slot);
    EncodedRecord flight_body(std::size_t slot);
    EncodedRecord prop_body(std::size_t slot, bool exact);
    EncodedRecord order_body(std::size_t slot);
    EncodedRecord event_body(std::uint64_t index);
    /// For `changes`, `acked` is the snapshot that the client has the slot from.
    EncodedRecord page_body(std::size_t slot, snapshot::PageForm form, std::uint64_t acked);
    /// Empties the slot of a player or a flight, whatever it held.
    [[gnu::noinline]] EncodedRecord absence_body(snapshot::Kind kind);
    /// These three are not shared.
    EncodedRecord parting_prop_body(std::size_t slot);
    /// `pages` is how many of the player's pages go with its words.
    EncodedRecord own_body(const Words& words, const Words& base, std::size_t pages);
    EncodedRecord message_body(const snapshot::MessagePiece& piece);

private:
    /// A body, and in which call of `start` it was made.
    struct Memo {
        std::uint64_t round = 0;
        EncodedRecord body;
    };

    struct PageMemo : Memo {
        std::uint64_t baseline = 0;
    };

    [[gnu::noinline]] EncodedRecord encode_player(std::size_t slot, std::size_t age);
    void write_player(std::size_t slot, std::size_t age);
    template <class Write>
    EncodedRecord encoded(Write write);
    /// `write` takes the `BitWriter` for a typed record's body.
    template <class Write>
    void write_typed(Write write);
    template <class Write>
    EncodedRecord remembered(Memo& memo, Write write);

    const SnapshotCache* cache_ = nullptr;
    std::uint64_t round_ = 0;
    snapshot::BitWriter bodies_;
    snapshot::BitWriter typed_body_;

    std::size_t player_slots_ = 0;
    std::vector<EncodedRecord> players_;  ///< By the baseline's age, and then by slot.
    std::uint32_t used_ages_ = 0;         ///< A bit for each that has any of those.
    std::array<Memo, snapshot::kept_snapshots> all_players_;
    std::array<Memo, snapshot::kind_count> absences_;
    std::vector<Memo> names_;
    std::vector<Memo> flights_;
    std::vector<Memo> props_;  ///< Coarse and exact, in turn.
    std::vector<Memo> orders_;
    std::vector<Memo> events_;  ///< From the cache's first.
    std::vector<PageMemo> pages_;
};

}  // namespace footfall::server
