#include "tools/lib/explore/archive.hpp"

#include <algorithm>
#include <cmath>

namespace footfall::explore {
namespace {

/// A bucket is one square wide and this many high. It holds a cell for each floor and each side of
/// a wall.
constexpr float bucket_height = 2;
constexpr std::size_t max_cells_in_a_bucket = 16;
/// Shares of a square's side: how far a spot may be from a cell's plane, and above or below it.
constexpr float floor_thickness = 0.25F;
constexpr float most_rise = 0.8F;
/// Keeps the squares' sides away from the round numbers at which levels have their walls.
constexpr float grid_shift = 0.37F;
constexpr double least_replay_seconds = 4;

/// An estimate that is the same on every platform.
std::size_t bytes_of(const World& world) {
    std::size_t words = world.game.match.size() + world.game.players.words.size();
    for (const Rows& rows : world.game.entities) {
        words += 16 + rows.words.size();
    }
    return 400 + 1000 * world.players.size() + 64 * world.props.size() + 4 * words;
}

}  // namespace

Spot spot_of(const Player& player) {
    return {player.position, player.grounded ? player.ground_normal : upward(1), player.support,
            player.height};
}

Archive::Archive(const Scene& scene)
    : scene_{scene}, cell_size_{std::max(0.5F, std::round(7 * scene.tuning.capsule.radius) / 2)} {}

std::uint64_t Archive::key_of(Vec3 position, BodyId support) const {
    const auto part = [&](float metres, unsigned bits) {
        const auto index = static_cast<std::int64_t>(std::floor(metres / cell_size_ + grid_shift));
        return static_cast<std::uint64_t>(index) & ((1ULL << bits) - 1);
    };
    return std::uint64_t{support} << 51U | part(position.y / bucket_height, 15) << 36U |
           part(position.x, 18) << 18U | part(position.z, 18);
}

CellId Archive::first_in_bucket(std::uint64_t key) const {
    const auto found = buckets_.find(key);
    return found != buckets_.end() ? found->second : none;
}

bool Archive::are_alike(const Spot& known, const Spot& spot) const {
    const Vec3 apart = spot.position - known.position;
    return std::fabs(dot(apart, known.normal)) < floor_thickness * cell_size_ &&
           std::fabs(apart.y) < most_rise * cell_size_ &&
           key_of(known.position, known.support) == key_of(spot.position, spot.support);
}

bool Archive::is_clear(Vec3 from, const Spot& to) const {
    const CapsuleTuning& capsule = scene_.tuning.capsule;
    if (length_squared(to.position - from) < square(capsule.radius)) {
        return true;
    }
    const Vec3 knee =
        upward(std::min(capsule.step_height + capsule.radius, to.height - capsule.radius));
    return !scene_.tree->sweep(from + knee, to.position + knee, 0.8F * capsule.radius);
}

CellId Archive::find(const Spot& spot) const {
    std::size_t count = 0;
    CellId nearest = none;
    float least = 0;
    for (CellId id = first_in_bucket(key_of(spot.position, spot.support)); id != none;
         id = cells_[id].next_in_bucket) {
        const Spot& known = cells_[id].spot;
        if (are_alike(known, spot) &&
            (known.height < spot.height ? is_clear(spot.position, known)
                                        : is_clear(known.position, spot))) {
            return id;
        }
        const float distance = length_squared(known.position - spot.position);
        if (count++ == 0 || distance < least) {
            nearest = id;
            least = distance;
        }
    }
    return count >= max_cells_in_a_bucket ? nearest : none;
}

bool Archive::knows_floor(Vec3 position, BodyId support) const {
    for (CellId id = first_in_bucket(key_of(position, support)); id != none;
         id = cells_[id].next_in_bucket) {
        if (are_alike(cells_[id].spot, {.position = position, .support = support})) {
            return true;
        }
    }
    return false;
}

void Archive::gather(Vec3 position, float reach, float rise, std::vector<CellId>& found) const {
    const auto for_each_slice = [&](float centre, float half, float size, const auto& visit) {
        const auto slice = [&](float at) { return std::floor(at / size + grid_shift); };
        for (float index = slice(centre - half); index <= slice(centre + half); ++index) {
            visit((index + 0.5F - grid_shift) * size);
        }
    };
    const auto take_bucket = [&](Vec3 middle) {
        for (CellId id = first_in_bucket(key_of(middle, 0)); id != none;
             id = cells_[id].next_in_bucket) {
            const Vec3 apart = cells_[id].spot.position - position;
            if (length_squared(horizontal(apart)) <= square(reach) && std::fabs(apart.y) <= rise) {
                found.push_back(id);
            }
        }
    };
    found.clear();
    for_each_slice(position.x, reach, cell_size_, [&](float x) {
        for_each_slice(position.z, reach, cell_size_, [&](float z) {
            for_each_slice(position.y, rise, bucket_height * cell_size_,
                           [&](float y) { take_bucket({x, y, z}); });
        });
    });
}

CellId Archive::add_cell(const Spot& spot) {
    if (cells_.size() == max_cells) {
        return none;
    }
    const auto id = static_cast<CellId>(cells_.size());
    CellId& first = buckets_.try_emplace(key_of(spot.position, spot.support), none).first->second;
    cells_.push_back({.spot = spot, .next_in_bucket = first});
    first = id;
    return id;
}

void Archive::add_exit(CellId from, CellId to) {
    std::vector<CellId>& exits = cells_[from].exits;
    if (from != to && std::ranges::find(exits, to) == exits.end()) {
        exits.push_back(to);
    }
}

ArrivalId Archive::add_arrival(ArrivalId from, Steps steps, std::shared_ptr<const World> world) {
    Arrival arrival{.from = from};
    if (from != none) {
        arrival.route_ticks = arrivals_[from].route_ticks + ticks_of(steps);
        arrival.replay_ticks = arrivals_[from].replay_ticks + ticks_of(steps);
    }
    // The more is saved, the longer a replay must be before a world is worth its memory.
    const double fullness = static_cast<double>(bytes_) / saved_world_bytes;
    const double long_replay = least_replay_seconds * scene_.tick_rate * fullness * fullness;
    if (world && (from == none || has_room() || arrival.replay_ticks > long_replay)) {
        bytes_ += bytes_of(*world);
        arrival.world = std::move(world);
        arrival.replay_ticks = 0;
    }
    arrival.steps = std::move(steps);
    arrivals_.push_back(std::move(arrival));
    return static_cast<ArrivalId>(arrivals_.size() - 1);
}

void Archive::forget_world(ArrivalId id) {
    Arrival& arrival = arrivals_[id];
    if (arrival.world && arrival.from != none) {
        bytes_ -= bytes_of(*arrival.world);
        arrival.world.reset();
    }
}

void Archive::restore(ArrivalId id, Driver& driver) const {
    std::vector<ArrivalId> unsaved;
    for (; !arrivals_[id].world; id = arrivals_[id].from) {
        unsaved.push_back(id);
    }
    driver.resume(*arrivals_[id].world, arrivals_[id].held());
    for (; !unsaved.empty(); unsaved.pop_back()) {
        for (const Step& step : arrivals_[unsaved.back()].steps) {
            driver.play(step, [] { return true; });
        }
    }
}

std::vector<ArrivalId> Archive::route_to(ArrivalId id) const {
    std::vector<ArrivalId> route;
    for (; id != none; id = arrivals_[id].from) {
        route.push_back(id);
    }
    std::ranges::reverse(route);
    return route;
}

}  // namespace footfall::explore
