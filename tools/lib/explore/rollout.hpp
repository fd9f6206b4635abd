#pragma once

// One try: a return to a saved world, a move from there, and a log of what came of it.

#include <unordered_set>

#include "sim/collision/solids.hpp"
#include "tools/lib/explore/archive.hpp"

namespace footfall::explore {

/// The player came into a cell.
struct Visit {
    std::uint32_t ticks = 0;  ///< Since the try began.
    Spot spot;
    CellId cell = none;  ///< None if the archive did not have it.
    float speed = 0;
    std::uint64_t variant = 0;           ///< Of circumstances that are new to the search, or 0.
    std::shared_ptr<const World> world;  ///< Only if the archive may want it.
};

struct Trip {
    ArrivalId from = none;
    CellId cell = none;  ///< Of that arrival; none for a start.
    std::vector<Command> commands;
    std::vector<Visit> visits;
    std::vector<std::uint32_t> triggers;  ///< The volumes that it entered.
    Fate fate = Fate::alive;
    Vec3 exit;  ///< Where it left the level, if it fell out.
    /// It met a wall, an edge or a new cell. Open ground is tried less often.
    bool is_eventful = false;
    std::optional<ScriptFailure> script_failure;
};

bool is_faster(const Archive& archive, const Cell& cell, std::uint32_t route_ticks);
bool is_calmer(const Cell& cell, float speed);

/// The hash of a game's circumstances in one cell.
std::uint64_t variant_in(CellId cell, std::uint64_t game);

/// One thread's means of playing tries. It only reads the archive.
class Rollout {
public:
    Rollout(const Archive& archive, const std::unordered_set<std::uint64_t>& variants,
            PlayerId player);

    /// Returns to `trip.from`. The trip is filled in until `finish`.
    void begin(Trip& trip);
    /// Plays one tick, unless the try is over, and returns whether it can go on.
    bool play(const Command& command);
    void finish();

    const Archive& archive() const { return archive_; }
    const Driver& driver() const { return driver_; }
    const Player& player() const { return driver_.player(); }
    bool is_over() const { return trip_->fate != Fate::alive; }
    bool is_settled() const { return is_settled_; }
    /// Whether the cell that it last came into is new.
    bool is_discovering() const;
    void note_obstacle() { trip_->is_eventful = true; }
    /// The level, with its platforms and props where they are now.
    const Solids& solids();

private:
    void visit();

    const Archive& archive_;
    const std::unordered_set<std::uint64_t>& variants_;
    Driver driver_;
    Solids solids_;
    Trip* trip_ = nullptr;
    std::optional<Spot> last_spot_;  ///< Of the cell that it is in, until it leaves the ground.
    bool is_settled_ = false;
};

}  // namespace footfall::explore
