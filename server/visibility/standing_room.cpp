#include "server/visibility/standing_room.hpp"

namespace footfall::visibility {
namespace {

/// In metres.
constexpr float highest_jump = 1.2F;
constexpr std::size_t never = ~std::size_t{0};

bool admits_a_player(const Portal& portal) {
    constexpr float narrowest = 0.15F;
    return portal.bounds[(portal.axis + 1) % 3].size() >= narrowest &&
           portal.bounds[(portal.axis + 2) % 3].size() >= narrowest;
}

/// One for each region at a floor. `taken` gets all of their regions.
std::vector<Stack> stack_on_floors(const RegionGrid& grid, const PortalGraph& graph, float rise,
                                   std::vector<bool>& taken) {
    const auto take = [&](RegionId region) {
        const bool was_free = !taken[region];
        taken[region] = true;
        return was_free;
    };
    std::vector<Stack> stacks;
    for (const RegionId floor : grid.floors()) {
        take(floor);
        stacks.push_back({floor});
    }
    for (Stack& stack : stacks) {
        const auto floor = static_cast<float>(grid.cell_of(stack.front())[1]);
        for (std::size_t i = 0; i < stack.size(); ++i) {
            for (const Portal& up : graph.portals_of(stack[i])) {
                if (up.axis == 1 && up.sign > 0 && up.bounds[1].high < floor + 1 + rise &&
                    take(up.to)) {
                    stack.push_back(up.to);
                }
            }
        }
    }
    // A player leans over edges and jumps over gaps.
    for (Stack& stack : stacks) {
        for (std::size_t i = 0, count = stack.size(); i < count; ++i) {
            for (const Portal& aside : graph.portals_of(stack[i])) {
                if (aside.axis != 1 && admits_a_player(aside) && take(aside.to)) {
                    stack.push_back(aside.to);
                }
            }
        }
    }
    return stacks;
}

/// What ladders and platforms take players through.
std::vector<Extent> lifts_of(const Level& level, const RegionGrid& grid) {
    std::vector<Extent> lifts;
    const auto add = [&](const Box& box) {
        const Box room = grown(box, 2 * grid.cell_size());
        lifts.push_back(extent_between(grid.point_at(room.min), grid.point_at(room.max)));
    };
    for (const Ladder& ladder : level.ladders) {
        add(box_around(ladder.foot, ladder.top));
    }
    for (const Platform& platform : level.platforms) {
        const Box deck = bounds_of(platform.mesh);
        Box way;
        for (const Vec3 waypoint : platform.path) {
            way = including(including(way, waypoint + deck.min), waypoint + deck.max);
        }
        add(way);
    }
    return lifts;
}

/// Goes from region to region along rays. The portals alone would lead out of a closed level
/// through any chink.
class Walk {
public:
    Walk(const Scene& scene, const RegionGrid& grid, const std::vector<bool>& at_a_floor)
        : tree_{*scene.tree},
          grid_{grid},
          at_a_floor_{at_a_floor},
          lifts_{lifts_of(*scene.level, grid)},
          reached_(grid.region_count()) {}

    void arrive_at(Vec3 point) {
        if (const auto region = grid_.region_at(point); region && !reached_[*region]) {
            reached_[*region] = true;
            visits_.emplace_back(*region, point);
        }
    }

    /// By region, how soon the walk comes to it or to a neighbour.
    std::vector<std::size_t> finish(const PortalGraph& graph) {
        std::vector<std::size_t> turns(grid_.region_count(), never);
        for (std::size_t turn = 0; turn < visits_.size(); ++turn) {
            const auto [region, point] = visits_[turn];
            turns[region] = std::min(turns[region], turn);
            for (const Portal& portal : graph.portals_of(region)) {
                turns[portal.to] = std::min(turns[portal.to], turn);
                if (!reached_[portal.to] && is_a_way(portal)) {
                    try_step(point, portal);
                }
            }
        }
        return turns;
    }

private:
    bool is_a_way(const Portal& portal) const {
        const auto is_on_it = [&](const Extent& lift) { return overlap(lift, portal.bounds); };
        return admits_a_player(portal) &&
               (at_a_floor_[portal.to] || (portal.axis == 1 && portal.sign < 0) ||
                std::ranges::any_of(lifts_, is_on_it));
    }

    void try_step(Vec3 from, const Portal& portal) {
        const Vec3 onward =
            axis_plane(portal.axis, 0).normal * (portal.sign > 0 ? widest_crack : -widest_crack);
        const Vec3 to = centre_of(portal.bounds) + onward;
        // A ray that ended on a wall could go on from either side of it.
        const Vec3 beyond = to + normalized(to - from) * (4 * widest_crack);
        if (!tree_.raycast(grid_.position_at(from), grid_.position_at(beyond))) {
            arrive_at(to);
        }
    }

    const LevelTree& tree_;
    const RegionGrid& grid_;
    const std::vector<bool>& at_a_floor_;
    std::vector<Extent> lifts_;
    std::vector<bool> reached_;
    std::vector<std::pair<RegionId, Vec3>> visits_;
};

}  // namespace

std::vector<Stack> standing_room(const Scene& scene, const RegionGrid& grid,
                                 const PortalGraph& graph, float anchor_height) {
    std::vector<bool> at_a_floor(grid.region_count());
    const float rise = std::ceil((highest_jump + anchor_height) / grid.cell_size());
    std::vector<Stack> stacks = stack_on_floors(grid, graph, rise, at_a_floor);
    if (scene.level->spawns.empty()) {
        return stacks;
    }
    Walk walk{scene, grid, at_a_floor};
    const auto start_at = [&](Vec3 position) {
        walk.arrive_at(grid.point_at(position + upward(anchor_height)));
    };
    std::ranges::for_each(scene.level->spawns, start_at, &Spawn::position);
    std::ranges::for_each(scene.level->markers, start_at, &Marker::position);
    const std::vector<std::size_t> turns = walk.finish(graph);
    const auto turn_of = [&](const Stack& stack) {
        std::size_t turn = never;
        for (const RegionId region : stack) {
            turn = std::min(turn, turns[region]);
        }
        return turn;
    };
    std::erase_if(stacks, [&](const Stack& stack) { return turn_of(stack) == never; });
    std::ranges::stable_sort(stacks, {}, turn_of);
    return stacks;
}

}  // namespace footfall::visibility
