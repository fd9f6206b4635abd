#pragma once

#include <array>
#include <optional>
#include <vector>

#include "client/core/view.hpp"
#include "proto/snapshot/pages.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// What a client has been told of a script's state. A field that it may not see has its default.
class GameReplica {
public:
    /// The scene must outlive it.
    GameReplica(const Scene& scene, std::uint32_t interval);

    /// Reads the body of a page's record, which ends at the position `end`. False if it is
    /// malformed, which changes nothing.
    bool read_page(snapshot::BitReader& in, std::size_t end, std::size_t slot, std::uint64_t tick);

    /// The same for the page `event.subject` of a script's event. Pages must come in order.
    bool read_event_page(snapshot::BitReader& in, std::size_t end, const Event& event);
    /// The event's fields, if the page just read was its last.
    std::optional<ConstRow> completed(const Event& event) const;

    /// Forgets what has gone, if it went before this tick.
    void forget_before(std::uint64_t tick);

    /// The newest that is known of a player's fields.
    ConstRow row_of(PlayerId player) const;
    /// Whether that is exactly the player's row at a tick, whose snapshot had so many of its pages.
    bool is_row_at(PlayerId player, std::uint64_t tick, std::size_t pages) const;

    /// Sets the match's, the players' and the entities' rows. The entities are where they were at
    /// `tick`, and all other fields are the newest.
    void show(double tick, GameState& game) const;

private:
    struct Slot {
        std::uint64_t tick = 0;
        const snapshot::Page* page = nullptr;
        snapshot::PageName name;
    };

    struct Pose {
        std::uint64_t tick = 0;     ///< 0 if there is none.
        std::uint64_t left_at = 0;  ///< The last tick at which it may have been at rest.
        EntityPose value;
    };

    /// What goes with a row.
    struct Track {
        std::uint32_t slots = 0;    ///< That hold its pages.
        std::uint64_t gone_at = 0;  ///< The tick at which an entity went, or 0.
        std::array<Pose, 8> poses;  ///< Oldest first.
    };

    struct Holder {
        Rows rows;
        std::vector<Track> tracks;  ///< As `rows`.
    };

    ConstRow known_row(snapshot::PageName name) const;
    static bool read_row(snapshot::BitReader& in, std::size_t end, const snapshot::Page& page,
                         const Layout& layout, std::vector<std::uint32_t>& row);
    void occupy(Slot& slot, snapshot::PageName name);
    void vacate(Slot& slot, std::uint64_t tick, bool reset);
    static void add_pose(Track& track, Pose pose);
    static EntityPose pose_at(const Track& track, double tick);

    const Scene& scene_;
    std::uint32_t interval_;
    snapshot::PageBook book_;
    std::vector<Slot> slots_;
    std::vector<Holder> holders_;
    std::size_t unheld_rows_ = 0;     ///< No more rows than this are without a slot.
    std::vector<std::uint32_t> row_;  ///< Working space.
    std::vector<std::uint32_t> event_row_;
};

}  // namespace footfall::client
