#include "sim/riding.hpp"

#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/moves/machine.hpp"

namespace footfall {
namespace {

/// Props meet a capsule this much smaller than the mover's, so that a player who stands on one or
/// leans on it does not also touch it in the rigid-body solver, which would make both tremble.
constexpr float prop_clearance = 0.02F;

}  // namespace

void push_prop(Stage& stage, const World& world, const Movement& movement) {
    const std::optional<std::uint32_t> index = stage.solids.prop_index(movement.bumps.body);
    if (!index) {
        return;
    }
    const auto& tuning = stage.scene.tuning.prop;
    const float mass = stage.scene.level->props[*index].mass;
    const Prop& prop = world.props[*index];
    const Vec2 into = -movement.bumps.body_normal;
    const float lag = dot(movement.wanted_velocity - horizontal(prop.velocity), into);
    if (mass <= tuning.push_mass && lag > 0) {
        // Through its centre, so that it slides rather than topples.
        const float impulse = std::min(mass * lag, tuning.push_force * stage.scene.tick_seconds());
        stage.shoves.push_back({*index, prop.position, with_height(into * impulse, 0)});
    }
}

void move_bodies(Stage& stage, World& world) {
    if (stage.dynamics) {
        const float radius = stage.scene.tuning.capsule.radius;
        stage.capsules.clear();
        for (const Player& player : world.players) {
            if (player.state != State::dead) {
                stage.capsules.push_back(
                    {player.position + upward(prop_clearance), radius - prop_clearance,
                     std::max(player.height, 2 * radius) - 2 * prop_clearance});
            }
        }
        stage.dynamics->step(world.props, world.tick, stage.capsules, stage.shoves);
        stage.shoves.clear();
    }
    stage.solids.place(world.tick + 1, world.props);
}

void ride(Stage& stage, World& world, std::size_t index) {
    Player& player = world.players[index];
    if (player.support == 0 &&
        !stage.solids.disturbed(bounds_of(capsule_of(player, stage.scene.tuning)))) {
        return;
    }
    const TickContext tick = stage.context_for(world, index);
    Stance stance = stance_of(player, tick.tuning);
    const Jostle jostle = make_way(tick.mover.vicinity(), stance.capsule, player.support);
    if (stance.footing) {
        stance.footing->floor_height += stance.capsule.bottom.y - player.position.y;
        if (jostle.pushed) {
            tick.mover.settle(stance, tick.tuning.capsule.ground_probe);
        }
    }
    adopt(player, stance);
    player.yaw = wrapped(player.yaw + jostle.turn);
    if (jostle.crushed && player.state != State::dead) {
        change_state(player, State::dead, tick);
    }
}

}  // namespace footfall
