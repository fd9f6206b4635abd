#pragma once

#include <span>
#include <vector>

#include "proto/snapshot/pages.hpp"
#include "server/replication/slot_set.hpp"
#include "server/replication/slots.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::server {

/// A script's state as clients are sent it: each page of the match, of every player and of every
/// entity in a slot, with the snapshot in which each of its items last changed. What a client lacks
/// follows from its last acknowledgement, so no old states are kept.
class PageCache {
public:
    struct Slot {
        const snapshot::Page* page = nullptr;  ///< Null while the slot is empty.
        std::uint16_t next = no_slot;          ///< That of its holder's next page.
        std::uint64_t changed = 0;             ///< The last snapshot in which an item changed.
        std::uint64_t taken = 0;               ///< The one in which it was taken or left.
        Visibility visible = Visibility::all;
        Allegiance owner;
        snapshot::PageName name;
        /// The last snapshot in which an entity's pose changed, and the first of that unbroken run.
        std::uint64_t moved = 0;
        std::uint64_t moving_since = 0;
        std::vector<std::uint32_t> words;
        std::vector<std::uint64_t> item_changed;  ///< At each item's first word.
    };

    /// The match, a player or an entity that has pages.
    struct Holder {
        snapshot::PageName name;
        std::uint16_t first_slot = 0;
        ConstRow row;
    };

    /// The declarations must outlive it.
    explicit PageCache(const Declarations& declared);

    void capture(const World& world, std::uint64_t number);

    const snapshot::PageBook& book() const { return book_; }
    std::span<const Slot> slots() const { return slots_; }
    /// A page whose audience has changed counts as changed.
    const Census& census() const { return census_; }
    /// Their rows are in the world that was captured.
    std::span<const Holder> holders() const { return holders_; }

    /// The earliest snapshot from which a client would lack just what it lacks from `acked`.
    std::uint64_t same_baseline(std::size_t slot, std::uint64_t acked) const;
    /// A record's body for a client that has the slot as it was in the snapshot `acked`, or with 0
    /// for one that does not have this page.
    void write(snapshot::BitWriter& out, std::size_t slot, std::uint64_t acked) const;

private:
    /// One page of the world being captured.
    struct Source {
        std::uint64_t id = 0;  ///< Its name, as a number that is never 0.
        snapshot::PageName name;
        ConstRow row;
        Allegiance owner;
    };

    void add_sources(std::size_t holder, std::uint32_t id, ConstRow row, Allegiance owner);
    void list_sources(const World& world);
    void link_holders();
    void take(Slot& slot, const Source& source) const;
    /// Returns whether anything has changed.
    bool update(Slot& slot, const Source& source) const;

    snapshot::PageBook book_;
    std::uint64_t number_ = 0;
    std::vector<Source> sources_;
    Slots<Source> places_{0, snapshot::max_page_slots};
    std::vector<Slot> slots_;
    std::vector<Holder> holders_;
    Census census_;
};

}  // namespace footfall::server
