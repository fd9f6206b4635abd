#pragma once

// What a search knows: the cells that it has reached, the moves seen between them, and saved worlds
// to return to. Any number of threads may read it while none changes it.

#include <memory>
#include <unordered_map>
#include <vector>

#include "tools/lib/explore/driver.hpp"

namespace footfall::explore {

using CellId = std::uint32_t;
using ArrivalId = std::uint32_t;
inline constexpr std::uint32_t none = UINT32_MAX;

inline constexpr std::size_t max_cells = 4'000'000;
/// Past this, most worlds are no longer saved, and are played again from an earlier one.
inline constexpr std::size_t saved_world_bytes = 256'000'000;

/// Where a settled player is.
struct Spot {
    Vec3 position;
    Vec3 normal;  ///< Of the ground, or straight up.
    BodyId support = 0;
    float height = 0;  ///< Of the capsule.
};

Spot spot_of(const Player& player);

/// One way in which a player came somewhere: some steps on from an earlier arrival.
struct Arrival {
    ArrivalId from = none;  ///< With none, it is the start that has the same number.
    Steps steps;
    std::uint32_t route_ticks = 0;   ///< Since the start.
    std::uint32_t replay_ticks = 0;  ///< Since the last saved world.
    std::shared_ptr<const World> world;

    std::uint32_t held() const { return steps.empty() ? 0 : steps.back().command.held; }
};

/// A square of one floor, on one side of any wall.
struct Cell {
    Spot spot;  ///< The first in it that was reached.
    CellId next_in_bucket = none;
    ArrivalId fastest = none;
    /// A fast arrival may be about to run off a narrow ledge, so the slowest is kept too.
    ArrivalId calmest = none;
    float calmest_speed = 0;
    std::uint32_t tries = 0;
    std::uint8_t charged_visits = 0;  ///< Since its last try.
    bool leads_out = false;           ///< A move from here ended the player's life.
    std::vector<CellId> exits;        ///< The cells that a player came to next.
};

class Archive {
public:
    explicit Archive(const Scene& scene);

    const Scene& scene() const { return scene_; }
    float cell_size() const { return cell_size_; }
    const std::vector<Cell>& cells() const { return cells_; }
    Cell& cell(CellId id) { return cells_[id]; }
    const Arrival& arrival(ArrivalId id) const { return arrivals_[id]; }

    /// Whether both are in one square and on one floor. A wall may be between them.
    bool are_alike(const Spot& known, const Spot& spot) const;
    /// `none` if it has not been reached.
    CellId find(const Spot& spot) const;
    /// Whether any cell of that square is at about this height. It is quick and ignores walls.
    bool knows_floor(Vec3 position, BodyId support) const;
    /// The cells of the fixed level within `reach` sideways and `rise` up or down.
    void gather(Vec3 position, float reach, float rise, std::vector<CellId>& found) const;
    /// Whether nothing is in a player's way, on a straight line between two places near each other.
    bool is_clear(Vec3 from, const Spot& to) const;

    /// `none` if the archive is full.
    CellId add_cell(const Spot& spot);
    void add_exit(CellId from, CellId to);
    /// Drops its world if memory is short and the world is soon played again.
    ArrivalId add_arrival(ArrivalId from, Steps steps, std::shared_ptr<const World> world);
    void forget_world(ArrivalId id);
    bool has_room() const { return bytes_ < saved_world_bytes; }

    /// Takes the driver to an arrival.
    void restore(ArrivalId id, Driver& driver) const;
    /// The arrivals that lead to this one, from its start on.
    std::vector<ArrivalId> route_to(ArrivalId id) const;

private:
    std::uint64_t key_of(Vec3 position, BodyId support) const;
    CellId first_in_bucket(std::uint64_t key) const;

    Scene scene_;
    float cell_size_;
    std::vector<Cell> cells_;
    std::vector<Arrival> arrivals_;
    std::unordered_map<std::uint64_t, CellId> buckets_;
    std::size_t bytes_ = 0;
};

}  // namespace footfall::explore
