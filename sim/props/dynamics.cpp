#include "sim/props/dynamics.hpp"

#include "sim/legacy/props/cold_solver.hpp"
#include "sim/math/angle.hpp"
#include "sim/props/solver.hpp"
#include "sim/props/sweep_list.hpp"
#include "sim/props/touch_finder.hpp"

namespace footfall {
namespace props {
namespace {

/// A slower tick is cut into steps, so that props act alike at every tick rate.
constexpr std::uint32_t least_step_rate = 60;
constexpr float leaning = 0.002F;
/// A prop lies on a player where their contact's normal has this much upward.
constexpr float overhead = 0.7F;
/// A player that walks or jumps into a prop overlaps it by less than this.
constexpr float brushing = 0.01F;
constexpr float still_speed = 0.03F;
constexpr float seconds_to_sleep = 0.25F;
/// Props that a match finds this near to touching are taken to touch, if that puts them at rest.
constexpr float placing_error = 0.002F;
constexpr float fall_depth = 50;
/// Bounds a step's time and memory when props are placed inside one another. Past it, the rest
/// meet everything but other props.
constexpr std::size_t max_touching_pairs = 32768;

}  // namespace

/// A prop during one step.
struct Slot {
    Box bounds;  ///< Of wherever it can get to.
    enum class Stage : std::uint8_t { waiting, queued, collided } stage = Stage::waiting;
    IslandSolver::Body body = 0;
    bool in_touch = false;
};

/// Steps the props island by island. An island is found by a search from the awake prop of lowest
/// id, and its contacts are made in the order of that search, so both follow from the world alone.
class Islands {
public:
    Islands(const Level& level, const LevelTree& tree, std::uint32_t tick_rate, Rules rules)
        : level_{level},
          tree_{tree},
          rules_{rules},
          tick_rate_{tick_rate},
          steps_{(least_step_rate + tick_rate - 1) / tick_rate},
          seconds_{1.0F / static_cast<float>(tick_rate * steps_)},
          builds_{level.props.begin(), level.props.end()},
          finder_{tree, builds_, seconds_, rules},
          slots_(level.props.size()),
          solver_{rules.has(Correction::warm_contacts) ? warm_solver() : cold_solver()} {
        level_touches_.reserve(64);
        for (const Platform& platform : level.platforms) {
            rides_.push_back(ride_of(platform));
        }
    }

    void tick(std::span<Prop> props, std::uint64_t tick, std::span<const Bystander> players,
              std::span<const Shove> shoves, std::span<const PlatformOrder> orders) {
        props_ = props;
        players_ = players;
        // A loaded world may hold any speed, and a step's work grows with it.
        std::ranges::for_each(props, limit_motion);
        reaches_.reset(players.size());
        for (std::size_t i = 0; i < players.size(); ++i) {
            reaches_.set(i, reach_of(players[i]));
        }
        for (const Shove& one : shoves) {
            shove(props[one.prop], builds_[one.prop], one.point, one.impulse);
        }
        for (std::uint32_t step = 0; step < steps_ && !props.empty(); ++step) {
            finder_.begin_step(props);
            place_rides(static_cast<double>(tick), step, orders);
            wake_by_rides();
            elapsed_ = static_cast<float>(step) * seconds_;
            wake_by_players();
            if (std::ranges::all_of(props, &Prop::asleep)) {
                continue;
            }
            sort_by_bounds();
            touching_pairs_ = 0;
            seeks_rest_ = tick == 0 && step == 0 && rules_.has(Correction::props_begin_asleep);
            for (std::uint32_t seed = 0; seed < props.size(); ++seed) {
                if (!props[seed].asleep && slots_[seed].stage == Slot::Stage::waiting) {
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

    void wake_by_players() {
        for (const Bystander& player : players_) {
            if (player.carried + player.pushed == Vec3{}) {
                continue;
            }
            const Box reach = reach_of(player);
            for (std::uint32_t index = 0; index < props_.size(); ++index) {
                if (props_[index].asleep &&
                    overlaps(reach, finder_.bounds_within(index, touching))) {
                    for_each_touch(index, player, [&](const Touch& touch) {
                        props_[index].asleep &= thrust(index, player, touch.normal) <= 0;
                    });
                }
            }
        }
    }

    void sort_by_bounds() {
        for (std::uint32_t index = 0; index < props_.size(); ++index) {
            Slot& slot = slots_[index];
            const float reach = props_[index].asleep ? touching : finder_.reach_of(index);
            slot.bounds = !props_[index].asleep && rules_.has(Correction::warm_contacts)
                              ? finder_.tight_bounds(index, reach)
                              : finder_.bounds_within(index, reach);
            slot.stage = Slot::Stage::waiting;
            slot.in_touch = false;
        }
        sweep_.assign(slots_.size(), [&](std::uint32_t index) { return slots_[index].bounds; });
    }

    /// Around wherever a player is during the tick.
    Box reach_of(const Bystander& player) const {
        const Vec3 way = (player.carried + player.pushed) / static_cast<float>(tick_rate_);
        const Box box = bounds_of(player.capsule);
        return {lowest(box.min, box.min + way), highest(box.max, box.max + way)};
    }

    /// Calls `act` with each place where a player touches a prop, or may within the step. A player
    /// does not hold down what it stands on, which may be on a lift.
    void for_each_touch(std::uint32_t index, const Bystander& player, auto act) {
        const Vec3 velocity = player.carried + player.pushed;
        const bool is_pushed = player.pushed != Vec3{};
        const float travel = length(velocity) * seconds_;
        Capsule capsule = player.capsule;
        if (velocity != Vec3{}) {
            capsule.bottom += velocity * elapsed_;
        }
        const auto offer = [&](const std::optional<Touch>& touch) {
            if (touch && touch->normal.y > (is_pushed ? -overhead : -0.3F)) {
                act(*touch);
            }
        };
        offer(finder_.touch_with(index, capsule, travel));
        if (is_pushed) {
            // A prop that is driven at one point tips, and would swing into the feet or the head.
            for (const float height : {capsule.radius, capsule.height - capsule.radius}) {
                const Ball end{capsule.bottom + upward(height), capsule.radius};
                offer(finder_.touch_with(index, end, travel));
            }
        }
    }

    /// The least speed along their contact's normal that a player allows a prop.
    float thrust(std::uint32_t index, const Bystander& player, Vec3 normal) const {
        if (builds_[index].mass <= player.push_mass) {
            return dot(player.carried + player.pushed, normal);
        }
        // A heavy prop is lifted, but is not driven sideways unless it travels with the deck.
        const float sideways = dot(horizontal(player.carried), horizontal(normal));
        const float own = dot(horizontal(props_[index].velocity), horizontal(normal));
        return player.carried.y * normal.y +
               (own > sideways / 2 ? sideways : std::min(sideways, 0.0F));
    }

    /// How far the prop at hand can go in a direction before the level stops it squarely. A player
    /// that drove it farther would force it into the level.
    float room_to_move(Vec3 direction) const {
        float room = HUGE_VALF;
        for (const Touch& touch : level_touches_) {
            if (dot(touch.normal, direction) < -overhead) {
                room = std::min(room, std::max(touch.gap, 0.0F));
            }
        }
        return room;
    }

    /// A player stops a prop that comes at it, and no more: it is the mover that parts the two, and
    /// a shove that pushes. But the mover has nowhere to take a player that a prop lies on.
    void meet_player(std::uint32_t index, const Bystander& player, Touch touch) {
        const float fastest = room_to_move(touch.normal) / seconds_;
        if (touch.gap < 0) {
            // The mover knows a ball as a mesh inside it, so it can overlap one by much more.
            const bool lifts = rules_.has(Correction::props_rest_on_riders) &&
                               touch.normal.y > overhead && !builds_[index].round &&
                               fastest > fastest_parting;
            touch.gap = lifts ? std::min(0.0F, touch.gap + brushing) : 0;
        }
        const float speed = std::min(thrust(index, player, touch.normal),
                                     fastest + std::max(touch.gap, 0.0F) / seconds_);
        const IslandSolver::Body body =
            speed == 0 ? IslandSolver::fixed
                       : solver_->add_mover(touch.point, touch.normal * speed, {});
        solver_->add_patch({slots_[index].body, body, any_player}, {&touch, 1});
        leaning_ |= touch.gap < leaning;
    }

    BodyId id_of(std::uint32_t index) const {
        return static_cast<BodyId>(rides_.size() + index + 1);
    }

    void add_patches(std::uint32_t index, IslandSolver::Body other, BodyId id, float friction) {
        while (!finder_.touches().empty()) {
            if (seeks_rest_) {
                finder_.touches().close_gaps(placing_error);
            }
            const std::vector<Touch>& patch = finder_.touches().take_patch();
            slots_[index].in_touch |= patch.front().gap < touching;
            solver_->add_patch({slots_[index].body, other, id, friction}, patch);
            if (other == IslandSolver::fixed) {
                level_touches_.push_back(std::ranges::min(patch, {}, &Touch::gap));
            }
        }
    }

    void enlist(std::uint32_t index) {
        Prop falling = props_[index];
        falling.velocity.y -= gravity * seconds_;
        slots_[index].body = solver_->add_prop(falling, builds_[index], id_of(index));
        slots_[index].stage = Slot::Stage::queued;
        woken_ += falling.asleep ? 1 : 0;
        island_.push_back(index);
    }

    void meet_surroundings(std::uint32_t index) {
        const Box& bounds = slots_[index].bounds;
        finder_.touch_level(index);
        level_touches_.clear();
        add_patches(index, IslandSolver::fixed, 0, builds_[index].friction);
        for (const Ride& ride : rides_) {
            if (overlaps(ride.bounds, bounds)) {
                const Vec3 carried = finder_.touch_ride(index, ride);
                const auto spin = static_cast<float>(ride.spin * radians_per_degree);
                riding_ |= ride.moves && !finder_.touches().empty();
                add_patches(
                    index,
                    solver_->add_mover(props_[index].position, carried / seconds_, upward(spin)),
                    static_cast<BodyId>(&ride - rides_.data() + 1), builds_[index].friction);
            }
        }
        reaches_.for_each_meeting(bounds, [&](std::size_t i) {
            for_each_touch(index, players_[i],
                           [&](const Touch& touch) { meet_player(index, players_[i], touch); });
        });
    }

    void meet_prop(std::uint32_t index, std::uint32_t other) {
        if (slots_[other].stage == Slot::Stage::collided || touching_pairs_ >= max_touching_pairs) {
            return;
        }
        finder_.touch_prop(index, other);
        if (finder_.touches().empty()) {
            return;
        }
        if (slots_[other].stage == Slot::Stage::waiting) {
            enlist(other);
        }
        slots_[other].in_touch = true;
        ++touching_pairs_;
        add_patches(index, slots_[other].body, id_of(other),
                    std::sqrt(builds_[index].friction * builds_[other].friction));
    }

    void gather_island(std::uint32_t seed) {
        solver_->begin(seconds_);
        woken_ = 0;
        island_.clear();
        riding_ = leaning_ = false;
        enlist(seed);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t next = 0; next < island_.size(); ++next) {
            const std::uint32_t index = island_[next];
            slots_[index].stage = Slot::Stage::collided;
            meet_surroundings(index);
            sweep_.for_each_meeting(slots_[index].bounds,
                                    [&](std::uint32_t other) { meet_prop(index, other); });
        }
    }

    void move_prop(std::uint32_t index) {
        Prop& prop = props_[index];
        solver_->read_motion(slots_[index].body, prop);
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

    /// Whether the island, which has been solved, would fall asleep without having moved.
    bool is_at_rest() const {
        return std::ranges::all_of(island_, [&](std::uint32_t index) {
            Prop solved = props_[index];
            solver_->read_motion(slots_[index].body, solved);
            return top_speed(props_[index], builds_[index]) == 0 &&
                   top_speed(solved, builds_[index]) < still_speed * seconds_ / seconds_to_sleep;
        });
    }

    /// An island sleeps as one, after a quarter second in which none of it moved. It stays awake on
    /// a moving platform, and while it may be leaning on a player, who may walk away.
    void move_island(bool ends_tick) {
        const bool may_sleep = !riding_ && !leaning_;
        solver_->solve({.commotion = commotion(),
                        .woken = static_cast<float>(woken_) / static_cast<float>(island_.size()),
                        .decides_rest = seeks_rest_});
        const bool rests = seeks_rest_ && may_sleep && is_at_rest();
        const std::uint32_t ticks_to_sleep = tick_rate_ / 4;
        bool sleeps = rests || (ends_tick && may_sleep);
        for (const std::uint32_t index : island_) {
            Prop& prop = props_[index];
            if (rests) {
                prop.still_ticks = ticks_to_sleep;
                continue;
            }
            move_prop(index);
            const bool still = top_speed(prop, builds_[index]) < still_speed;
            prop.still_ticks =
                still ? std::min(prop.still_ticks + (ends_tick ? 1 : 0), ticks_to_sleep) : 0;
            sleeps = sleeps && prop.still_ticks == ticks_to_sleep;
        }
        for (const std::uint32_t index : island_) {
            Prop& prop = props_[index];
            prop.asleep = sleeps;
            if (sleeps) {
                prop.velocity = prop.spin = {};
                prop.contacts = {};
            }
        }
    }

    const Level& level_;
    const LevelTree& tree_;
    Rules rules_;
    std::uint32_t tick_rate_;
    std::uint32_t steps_;  ///< In a tick.
    float seconds_;        ///< Of a step.
    std::vector<Build> builds_;
    TouchFinder finder_;

    // Working space, all of it written in a step before it is read.
    std::span<Prop> props_;
    std::span<const Bystander> players_;
    BoxList reaches_;    ///< Of the players.
    float elapsed_ = 0;  ///< Seconds of the tick before this step.
    std::vector<Ride> rides_;
    std::vector<Slot> slots_;
    std::vector<Touch> level_touches_;  ///< The nearest of each patch, for one prop.
    SweepList sweep_;
    std::size_t touching_pairs_ = 0;
    std::vector<std::uint32_t> island_;
    bool riding_ = false;      ///< The island touches a moving platform.
    bool leaning_ = false;     ///< It touches a player.
    std::size_t woken_ = 0;    ///< Of its props.
    bool seeks_rest_ = false;  ///< This is a match's first step.
    std::unique_ptr<IslandSolver> solver_;
};

}  // namespace props

struct PropDynamics::Bodies : props::Islands {
    using Islands::Islands;
};

PropDynamics::PropDynamics(const Level& level, const LevelTree& tree, std::uint32_t tick_rate,
                           Rules rules)
    : bodies_{std::make_unique<Bodies>(level, tree, tick_rate, rules)} {}

PropDynamics::~PropDynamics() = default;

void PropDynamics::step(std::span<Prop> props, std::uint64_t tick,
                        std::span<const Bystander> players, std::span<const Shove> shoves,
                        std::span<const PlatformOrder> orders) {
    bodies_->tick(props, tick, players, shoves, orders);
}

}  // namespace footfall
