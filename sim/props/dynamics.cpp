#include "sim/props/dynamics.hpp"

#include "sim/math/angle.hpp"
#include "sim/props/solver.hpp"
#include "sim/props/touch_finder.hpp"

namespace footfall {
namespace props {
namespace {

/// A slower tick is cut into steps, so that props act alike at every tick rate.
constexpr std::uint32_t least_step_rate = 60;
constexpr float leaning = 0.002F;
constexpr float still_speed = 0.03F;
constexpr float fall_depth = 50;
/// Bounds a step's time and memory when props are placed inside one another. Past it, the rest
/// meet everything but other props.
constexpr std::size_t max_touching_pairs = 32768;

}  // namespace

/// A prop during one step.
struct Slot {
    Box bounds;  ///< Of wherever it can get to.
    enum class TickScratch : std::uint8_t {
        waiting,
        queued,
        collided
    } scratch = TickScratch::waiting;
    IslandSolver::Body body = 0;
    bool in_touch = false;
};

/// Steps the props island by island. An island is found by a search from the awake prop of lowest
/// id, and its contacts are made in the order of that search, so both follow from the world alone.
class Islands {
public:
    Islands(const Level& level, const LevelTree& tree, std::uint32_t tick_rate)
        : level_{level},
          tree_{tree},
          tick_rate_{tick_rate},
          steps_{(least_step_rate + tick_rate - 1) / tick_rate},
          seconds_{1.0F / static_cast<float>(tick_rate * steps_)},
          builds_{level.props.begin(), level.props.end()},
          finder_{tree, builds_, seconds_},
          slots_(level.props.size()) {
        for (const Platform& platform : level.platforms) {
            rides_.push_back(ride_of(platform));
        }
    }

    void tick(std::span<Prop> props, std::uint64_t tick, std::span<const Capsule> players,
              std::span<const Shove> shoves, std::span<const PlatformOrder> orders) {
        props_ = props;
        players_ = players;
        // A loaded world may hold any speed, and a step's work grows with it.
        std::ranges::for_each(props, limit_motion);
        for (const Shove& one : shoves) {
            shove(props[one.prop], builds_[one.prop], one.point, one.impulse);
        }
        for (std::uint32_t step = 0; step < steps_ && !props.empty(); ++step) {
            finder_.begin_step(props);
            place_rides(static_cast<double>(tick), step, orders);
            wake_by_rides();
            if (std::ranges::all_of(props, &Prop::asleep)) {
                continue;
            }
            sort_by_bounds();
            touching_pairs_ = 0;
            for (std::uint32_t seed = 0; seed < props.size(); ++seed) {
                if (!props[seed].asleep && slots_[seed].scratch == Slot::TickScratch::waiting) {
                    gather_island(seed);
                    move_island(step + 1 == steps_);
                }
            }
        }
    }

private:
    void place_rides(double tick, double step, std::span<const PlatformOrder> orders) {
        for (std::size_t i = 0; i < rides_.size(); ++i) {
            schedule(rides_[i], order_for(orders, i), tick + step / steps_,
                     tick + (step + 1) / steps_, tick_rate_);
        }
    }

    void wake_by_rides() {
        for (const Ride& ride : rides_) {
            for (std::uint32_t index = 0; ride.moves && index < props_.size(); ++index) {
                if (props_[index].asleep &&
                    overlaps(ride.bounds, finder_.bounds_within(index, touching))) {
                    finder_.touch_ride(index, ride);
                    props_[index].asleep = finder_.touches().empty();
                }
            }
        }
    }

    void sort_by_bounds() {
        by_left_edge_.clear();
        widest_ = 0;
        for (std::uint32_t index = 0; index < props_.size(); ++index) {
            Slot& slot = slots_[index];
            slot.bounds = finder_.bounds_within(
                index, props_[index].asleep ? touching : finder_.reach_of(index));
            slot.scratch = Slot::TickScratch::waiting;
            slot.in_touch = false;
            by_left_edge_.emplace_back(slot.bounds.min.x, index);
            widest_ = std::max(widest_, slot.bounds.max.x - slot.bounds.min.x);
        }
        std::ranges::sort(by_left_edge_);
    }

    /// A player stops a prop that comes at it, and no more: it is the mover that parts the two, and
    /// a shove that pushes. Nor does a player hold down what it stands on, which may be on a lift.
    void meet_player(std::uint32_t index, const Capsule& player) {
        const std::optional<Touch> touch = finder_.touch_with(index, player);
        if (touch && touch->normal.y > -0.3F) {
            solver_.add_patch(slots_[index].body, IslandSolver::fixed, {&*touch, 1}, 0);
            leaning_ |= touch->gap < leaning;
        }
    }

    void add_patches(std::uint32_t index, IslandSolver::Body other, float friction) {
        while (!finder_.touches().empty()) {
            const std::vector<Touch>& patch = finder_.touches().take_patch();
            slots_[index].in_touch |= patch.front().gap < touching;
            solver_.add_patch(slots_[index].body, other, patch, friction);
        }
    }

    void enlist(std::uint32_t index) {
        Prop falling = props_[index];
        falling.velocity.y -= gravity * seconds_;
        slots_[index].body = solver_.add_prop(falling, builds_[index].mass, builds_[index].inertia);
        slots_[index].scratch = Slot::TickScratch::queued;
        island_.push_back(index);
    }

    void meet_surroundings(std::uint32_t index) {
        const Box& bounds = slots_[index].bounds;
        finder_.touch_level(index);
        add_patches(index, IslandSolver::fixed, builds_[index].friction);
        for (const Ride& ride : rides_) {
            if (overlaps(ride.bounds, bounds)) {
                const Vec3 carried = finder_.touch_ride(index, ride);
                const auto spin = static_cast<float>(ride.spin * radians_per_degree);
                riding_ |= ride.moves && !finder_.touches().empty();
                add_patches(
                    index,
                    solver_.add_mover(props_[index].position, carried / seconds_, upward(spin)),
                    builds_[index].friction);
            }
        }
        for (const Capsule& player : players_) {
            if (overlaps(bounds_of(player), bounds)) {
                meet_player(index, player);
            }
        }
    }

    void meet_props(std::uint32_t index) {
        const Box& bounds = slots_[index].bounds;
        for (auto next =
                 std::ranges::lower_bound(by_left_edge_, std::pair{bounds.min.x - widest_, 0U});
             next != by_left_edge_.end() && next->first <= bounds.max.x &&
             touching_pairs_ < max_touching_pairs;
             ++next) {
            const std::uint32_t other = next->second;
            if (slots_[other].scratch == Slot::TickScratch::collided ||
                !overlaps(bounds, slots_[other].bounds)) {
                continue;
            }
            finder_.touch_prop(index, other);
            if (!finder_.touches().empty() && slots_[other].scratch == Slot::TickScratch::waiting) {
                enlist(other);
            }
            slots_[other].in_touch |= !finder_.touches().empty();
            touching_pairs_ += finder_.touches().empty() ? 0 : 1;
            add_patches(index, slots_[other].body,
                        std::sqrt(builds_[index].friction * builds_[other].friction));
        }
    }

    void gather_island(std::uint32_t seed) {
        solver_.begin();
        island_.clear();
        riding_ = leaning_ = false;
        enlist(seed);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t next = 0; next < island_.size(); ++next) {
            const std::uint32_t index = island_[next];
            slots_[index].scratch = Slot::TickScratch::collided;
            meet_surroundings(index);
            meet_props(index);
        }
    }

    void move_prop(std::uint32_t index) {
        Prop& prop = props_[index];
        solver_.read_motion(slots_[index].body, prop);
        limit_motion(prop);
        const Vec3 start = prop.position;
        advance(prop, seconds_);
        // A blow from another prop, or a platform's squeeze, can outrun the contacts found.
        if (const std::optional<Hit> hit = tree_.raycast(start, prop.position)) {
            prop.position = start;
            prop.velocity -= hit->normal * dot(prop.velocity, hit->normal);
        }
        if (slots_[index].in_touch) {
            resist_rolling(prop, builds_[index], seconds_);
        }
        const float lowest = std::min(tree_.bounds().min.y, level_.props[index].position.y);
        if (!(prop.position.y > lowest - fall_depth && length(prop.position) < 2 * max_coordinate &&
              std::isfinite(prop.rotation.w))) {
            prop = {.position = level_.props[index].position,
                    .rotation = level_.props[index].rotation};
        }
    }

    /// Zero for a lone prop, and on a moving platform, where an error would add up to a drift.
    float commotion() const {
        float fastest = 0;
        for (const std::uint32_t index : island_) {
            fastest = std::max(fastest, top_speed(props_[index], builds_[index]));
        }
        return island_.size() > 1 && !riding_ ? fastest : 0;
    }

    /// An island sleeps as one, after a quarter second in which none of it moved. It stays awake on
    /// a moving platform, and while it may be leaning on a player, who may walk away.
    void move_island(bool ends_tick) {
        solver_.solve(seconds_, commotion());
        const std::uint32_t ticks_to_sleep = tick_rate_ / 4;
        bool sleeps = ends_tick && !riding_ && !leaning_;
        for (const std::uint32_t index : island_) {
            move_prop(index);
            Prop& prop = props_[index];
            const bool still = top_speed(prop, builds_[index]) < still_speed;
            prop.still_ticks =
                still ? std::min(prop.still_ticks + (ends_tick ? 1 : 0), ticks_to_sleep) : 0;
            sleeps = sleeps && prop.still_ticks == ticks_to_sleep;
        }
        for (const std::uint32_t index : island_) {
            props_[index].asleep = sleeps;
            if (sleeps) {
                props_[index].velocity = props_[index].spin = {};
            }
        }
    }

    const Level& level_;
    const LevelTree& tree_;
    std::uint32_t tick_rate_;
    std::uint32_t steps_;  ///< In a tick.
    float seconds_;        ///< Of a step.
    std::vector<Build> builds_;
    TouchFinder finder_;

    // Working space, all of it written in a step before it is read.
    std::span<Prop> props_;
    std::span<const Capsule> players_;
    std::vector<Ride> rides_;
    std::vector<Slot> slots_;
    std::vector<std::pair<float, std::uint32_t>> by_left_edge_;
    float widest_ = 0;
    std::size_t touching_pairs_ = 0;
    std::vector<std::uint32_t> island_;
    bool riding_ = false;   ///< The island touches a moving platform.
    bool leaning_ = false;  ///< It touches a player.
    IslandSolver solver_;
};

}  // namespace props

struct PropDynamics::Bodies : props::Islands {
    using Islands::Islands;
};

PropDynamics::PropDynamics(const Level& level, const LevelTree& tree, std::uint32_t tick_rate)
    : bodies_{std::make_unique<Bodies>(level, tree, tick_rate)} {}

PropDynamics::~PropDynamics() = default;

void PropDynamics::step(std::span<Prop> props, std::uint64_t tick, std::span<const Capsule> players,
                        std::span<const Shove> shoves, std::span<const PlatformOrder> orders) {
    bodies_->tick(props, tick, players, shoves, orders);
}

}  // namespace footfall
