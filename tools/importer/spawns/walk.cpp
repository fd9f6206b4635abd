#include "tools/importer/spawns/walk.hpp"

#include <utility>

#include "sim/collision/mover.hpp"
#include "sim/collision/overlap.hpp"

namespace footfall::importer {
namespace {

/// A walk that ends within this many metres of its goal has arrived.
constexpr float arrival = 0.01F;

/// A little wider than a player, so that a crack which one could only just squeeze through does not
/// count as a way.
CapsuleTuning walker_for(CapsuleTuning capsule) {
    capsule.radius = std::min(capsule.radius + 0.025F, capsule.height / 2);
    return capsule;
}

constexpr std::array<GridLine, 4> four_ways{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}}};

float gap_between(const Stance& stance, Vec3 place) {
    return length(horizontal(place - stance.capsule.bottom));
}

/// Floods each floor from its first tile. A tile that is too near a wall for a player belongs to
/// the floor whose walk comes close to it, and the flood goes on from where that walk ended. So it
/// finds doorways that the grid's lines do not pass through.
class FloorWalk {
public:
    FloorWalk(Survey& survey, const LevelTree& tree, const Tuning& tuning,
              std::span<const Box> deadly)
        : survey_{survey},
          deadly_{deadly},
          walker_{walker_for(tuning.capsule)},
          gait_{walker_},
          solids_{no_bodies_, tree, min_tick_rate},
          mover_{solids_, walker_, tuning.rules},
          stances_(survey.tiles.size()),
          visits_(survey.tiles.size()) {
        mover_.vicinity().use(cache_);
        for (const GridLine& way : four_ways) {
            ways_.push_back(survey.neighbours(way));
        }
    }

    std::vector<Visit> run() {
        for (std::size_t first = 0; first < stances_.size(); ++first) {
            if (!stances_[first].footing) {
                flood_from(first);
            }
        }
        survey_.settle_floors();
        for (const auto& neighbours : ways_) {
            for (Tile& tile : survey_.tiles) {
                for (const Tile& other : neighbours[index_of(tile)]) {
                    if (other.floor == tile.floor && visits_[index_of(other)].stood_on) {
                        ++tile.links;
                        break;
                    }
                }
            }
        }
        return std::move(visits_);
    }

private:
    struct Walked {
        Stance stance;
        bool stepped_down = false;
    };

    std::size_t index_of(const Tile& tile) const {
        return static_cast<std::size_t>(&tile - survey_.tiles.data());
    }

    void flood_from(std::size_t first) {
        // On a slope, the capsule's lower sphere rests above the floor at its axis.
        for (const float lift : {0.0F, walker_.radius * (1 / gait_.level_enough - 1)}) {
            Stance stance{{survey_.tiles[first].position + upward(lift + arrival), walker_.radius,
                           walker_.height}};
            if (!stances_[first].footing && !deepest_contact(mover_.vicinity(), stance.capsule)) {
                mover_.settle(stance, lift + 2 * arrival);
                stances_[first] = stance;
            }
        }
        if (stances_[first].footing) {
            waiting_.push_back(first);
        }
        // The newest first, which is near the last and finds its triangles in the cache.
        while (!waiting_.empty()) {
            const std::size_t index = waiting_.back();
            waiting_.pop_back();
            visit(index);
        }
    }

    void visit(std::size_t index) {
        const Stance& stance = stances_[index];
        const bool stood_on = gap_between(stance, survey_.tiles[index].position) <= arrival;
        const std::optional<Triangle> ground = stood_on ? open_ground_at(index) : std::nullopt;
        visits_[index] = {stood_on, !ground && is_beside_something(stance)};
        for (const auto& neighbours : ways_) {
            for (const Tile& other : neighbours[index]) {
                const std::size_t next = index_of(other);
                if (survey_.floor_of(next) != survey_.floor_of(index) &&
                    ((ground && crosses(*ground, index, next)) || leads_to(index, next))) {
                    survey_.tiles[survey_.floor_of(next)].floor = survey_.floor_of(index);
                }
            }
        }
    }

    /// The tile's triangle, if all within reach of a walk from it is in one plane, and is safe.
    std::optional<Triangle> open_ground_at(std::size_t index) {
        const float across = survey_.cell + walker_.radius + arrival;
        const Vec3 reach{across, survey_.greatest_rise + walker_.height + walker_.radius, across};
        const Vec3 place = survey_.tiles[index].position;
        const Box around{place - Vec3{across, survey_.greatest_rise, across}, place + reach};
        const std::span<const Triangle* const> nearby = mover_.vicinity().select(around);
        const Triangle* ground = nullptr;
        for (const Triangle* triangle : nearby) {
            if (triangle->normal != nearby[0]->normal || triangle->offset != nearby[0]->offset) {
                return std::nullopt;
            }
            ground = covers(*triangle, horizontal(place)) ? triangle : ground;
        }
        return ground != nullptr && !is_deadly(around) ? std::optional{*ground} : std::nullopt;
    }

    /// Claims the second tile without a walk, if it is on the same open ground.
    bool crosses(const Triangle& ground, std::size_t from, std::size_t to) {
        const Vec3 goal = survey_.tiles[to].position;
        if (stances_[to].footing || !covers(ground, horizontal(goal))) {
            return false;
        }
        const Vec3 way = goal - survey_.tiles[from].position;
        stances_[to] = stances_[from];
        stances_[to].capsule.bottom += way;
        stances_[to].footing->floor_height += way.y;
        waiting_.push_back(to);
        return true;
    }

    bool is_deadly(const Box& place) const {
        return std::ranges::any_of(deadly_, [&](const Box& box) { return overlaps(box, place); });
    }

    bool is_beside_something(const Stance& stance) {
        const Vec3 knee = stance.capsule.bottom + upward(walker_.step_height + arrival);
        return std::ranges::any_of(four_ways, [&](const GridLine& line) {
            const Vec3 way{static_cast<float>(line.second), 0, static_cast<float>(line.first)};
            const auto hit = mover_.vicinity().raycast(knee, knee + way * survey_.cell);
            return hit && hit->normal.y < gait_.level_enough;
        });
    }

    /// Claims the second tile if no walk has reached it yet.
    bool leads_to(std::size_t from, std::size_t to) {
        const Stance& start = stances_[from];
        const bool claimed = stances_[to].footing.has_value();
        const Vec3 goal = claimed ? stances_[to].capsule.bottom : survey_.tiles[to].position;
        const std::optional<Walked> there = walk(start, goal);
        if (!there || !is_at(there->stance, goal, claimed ? arrival : walker_.radius + arrival)) {
            return false;
        }
        if (there->stepped_down) {
            const std::optional<Walked> back = walk(there->stance, start.capsule.bottom);
            if (!back || !is_at(back->stance, start.capsule.bottom, arrival)) {
                return false;
            }
        }
        if (!claimed) {
            stances_[to] = there->stance;
            waiting_.push_back(to);
        }
        return true;
    }

    bool is_at(const Stance& stance, Vec3 place, float within) const {
        return gap_between(stance, place) <= within &&
               std::abs(stance.capsule.bottom.y - place.y) < walker_.height / 2;
    }

    /// As far toward the goal as it gets. Nothing if it falls or dies on the way.
    std::optional<Walked> walk(const Stance& start, Vec3 goal) {
        Walked walked{start};
        Stance& stance = walked.stance;
        Box swept = bounds_of(start.capsule);
        // Twice the straight way's, to slide round a door's frame.
        auto steps = static_cast<int>(2 * gap_between(start, goal) / gait_.substep) + 2;
        for (float gap = gap_between(start, goal); steps > 0 && gap > arrival / 2; --steps) {
            const float floor = stance.footing->floor_height;
            const Vec2 way = shortened(horizontal(goal - stance.capsule.bottom), stride());
            mover_.move(stance, with_height(way, 0));
            if (!stance.footing) {
                return std::nullopt;
            }
            walked.stepped_down |=
                floor - stance.footing->floor_height > length(way) * gait_.steepest;
            const Box body = bounds_of(stance.capsule);
            swept = including(including(swept, body.min), body.max);
            const float before = std::exchange(gap, gap_between(stance, goal));
            if (before - gap < length(way) / 32) {
                break;
            }
        }
        return is_deadly(swept) ? std::nullopt : std::optional{walked};
    }

    /// Just short of what the mover would divide in two.
    float stride() const { return 0.99F * gait_.substep; }

    Survey& survey_;
    std::span<const Box> deadly_;
    CapsuleTuning walker_;
    Gait gait_;
    Level no_bodies_;
    Solids solids_;
    Mover mover_;
    TriangleCache cache_;
    std::vector<std::vector<std::span<Tile>>> ways_;  ///< The neighbours in each of `four_ways`.
    std::vector<Stance> stances_;  ///< With no footing until a walk has reached the tile.
    std::vector<Visit> visits_;
    std::vector<std::size_t> waiting_;
};

}  // namespace

float stride_of(const CapsuleTuning& capsule) {
    return Gait{walker_for(capsule)}.substep;
}

std::vector<Visit> join_by_walking(Survey& survey, const LevelTree& tree, const Tuning& tuning,
                                   std::span<const Box> deadly) {
    return FloorWalk{survey, tree, tuning, deadly}.run();
}

}  // namespace footfall::importer
