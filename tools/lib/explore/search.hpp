#pragma once

// Go-Explore: return to the least tried cell, try a move, and keep whatever is new.
//
// It goes in rounds. A round's tries are chosen first, then played on any number of threads against
// an archive that does not change, and then taken in, in their order. So the result depends on the
// seed and the number of rounds, and on nothing else.

#include <array>
#include <map>
#include <memory>

#include "sim/math/random.hpp"
#include "tools/lib/explore/queue.hpp"
#include "tools/lib/explore/regions.hpp"
#include "tools/lib/explore/rollout.hpp"

namespace footfall::explore {

/// The quickest known fall from one square.
struct Fall {
    Vec3 exit;
    ArrivalId arrival = none;
};

struct SearchOptions {
    std::uint64_t seed = 1;
    std::size_t threads = 1;
    PlayerId player = lone_player;
};

enum class Focus : std::uint8_t {
    new_ground,  ///< Walls and edges get the most tries, and unconfirmed dead ends a quarter.
    dead_ends,   ///< Those get as many as they need.
    all_alike,   ///< Every cell gets as many as any other.
};

class Search {
public:
    /// Each start has the player in it.
    Search(const Scene& scene, std::vector<World> starts, const SearchOptions& options);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    /// It needs a cell.
    void play_round(Focus focus = Focus::new_ground);
    /// For the end: a round for the doubtful dead ends alone. False once there are none.
    bool settle_doubts();

    const Archive& archive() const { return archive_; }
    std::uint64_t ticks() const;
    /// Every cell has been tried so often that more is unlikely to find anything.
    bool is_exhausted();

    /// Where each start settled, or `none`.
    const std::vector<CellId>& start_cells() const { return start_cells_; }
    /// Whether any try has ended the player's life, other than by its own weapon.
    bool has_way_out() const { return has_way_out_; }
    const std::map<std::array<int, 3>, Fall>& falls() const { return falls_; }
    /// For each of the level's volumes.
    const std::vector<bool>& entered() const { return entered_; }
    const std::optional<ScriptFailure>& script_failure() const { return script_failure_; }

private:
    /// A cell in other circumstances than it was first reached in.
    struct Variant {
        CellId cell = none;
        ArrivalId arrival = none;
    };

    void review_dead_ends(double least_tries = 0);
    void play(std::vector<Trip> trips, Focus focus);
    std::vector<Trip> choose_trips(Focus focus);
    Trip trip_from(CellId id);
    void charge_for(const Trip& trip);
    void take_in(const Trip& trip);
    CellId take_in(const Trip& trip, const Visit& visit, std::uint32_t& kept_ticks,
                   ArrivalId& kept);
    void replace(ArrivalId& role, ArrivalId other_role, ArrivalId arrival);
    void note_fall(const Trip& trip, std::uint32_t kept_ticks, ArrivalId kept);

    SearchOptions options_;
    Random random_;
    Archive archive_;
    std::unordered_set<std::uint64_t> known_variants_;
    std::vector<std::unique_ptr<Rollout>> rollouts_;  ///< One for each thread.

    LeastTried cell_queue_;
    LeastTried variant_queue_;
    std::vector<Variant> variants_;
    std::unordered_map<CellId, std::vector<ArrivalId>> variants_of_;
    std::vector<CellId> suspects_;  ///< A cell for each try that is due, the last first.
    std::uint64_t reviewed_at_ = 0;
    bool is_settling_ = false;

    std::vector<CellId> start_cells_;
    bool has_way_out_ = false;
    std::map<std::array<int, 3>, Fall> falls_;
    std::vector<bool> entered_;
    std::optional<ScriptFailure> script_failure_;
};

}  // namespace footfall::explore
