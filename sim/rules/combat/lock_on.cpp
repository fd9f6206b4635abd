#include "sim/rules/combat/lock_on.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall {
namespace {

bool can_see(const TickScratch& scratch, const World& world, std::size_t index, std::size_t other) {
    const auto chest = [&](std::size_t i) {
        return chest_of(scratch.crowd.pose(i), scratch.scene.tuning_of(world.players[i]));
    };
    return !scratch.solids.raycast(chest(index), chest(other));
}

Vec3 way_between(const TickScratch& scratch, std::size_t index, std::size_t other) {
    return scratch.crowd.pose(other).position - scratch.crowd.pose(index).position;
}

/// The visible player nearest the look direction; of several in one line, the nearest.
PlayerId pick_target(TickScratch& scratch, const World& world, std::size_t index, Vec3 look) {
    const Player& player = world.players[index];
    const auto& lock = scratch.scene.tuning_of(player).lock;
    const Vec3 place = scratch.crowd.pose(index).position;
    PlayerId best = 0;
    std::pair best_score{sin_cos(lock.cone).cos - 1e-6F, 0.0F};
    for (const std::uint32_t other : scratch.crowd.within(grown({place, place}, lock.range))) {
        const Vec3 way = way_between(scratch, index, other);
        const std::pair score{dot(normalized(way, look), look), -length(way)};
        if (other != index && length(way) <= lock.range && score > best_score &&
            !are_teammates(player, world.players[other]) && can_see(scratch, world, index, other)) {
            best = world.players[other].id;
            best_score = score;
        }
    }
    return best;
}

bool lock_holds(const TickScratch& scratch, World& world, std::size_t index, std::size_t target) {
    Player& player = world.players[index];
    const auto& lock = scratch.scene.tuning_of(player).lock;
    if (scratch.crowd.pose(target).height == 0 || are_teammates(player, world.players[target]) ||
        length(way_between(scratch, index, target)) > lock.range * lock.break_factor) {
        return false;
    }
    player.unseen_ticks = can_see(scratch, world, index, target) ? 0 : player.unseen_ticks + 1;
    return player.unseen_ticks == 0 || player.unseen_ticks < lock.sight_timeout.ticks;
}

void face_target(Player& player, Vec2 way, const Tuning& tuning) {
    if (length_squared(way) < square(0.001F)) {
        return;
    }
    const float goal = yaw_of(way);
    const float gap = wrapped(goal - player.yaw);
    player.on_target = player.on_target || std::fabs(gap) <= tuning.lock.snap;
    player.yaw =
        wrapped(player.on_target ? goal : player.yaw + gap * tuning.lock.turn_rate.per_tick);
}

}  // namespace

std::optional<std::size_t> target_index(const World& world, const Player& player) {
    const Player* target = player.target == 0 ? nullptr : find_player(world, player.target);
    if (target == nullptr) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(target - world.players.data());
}

void update_lock(TickScratch& scratch, World& world, std::size_t index, const Command& command) {
    Player& player = world.players[index];
    if (pressed(player, Button::lock) && player.state != State::dead) {
        const bool lets_go = player.target != 0;
        player.target = lets_go ? 0 : pick_target(scratch, world, index, look_direction(command));
        if (lets_go || player.target != 0) {
            take_press(player, Button::lock);
        }
    }
    const std::optional<std::size_t> target = target_index(world, player);
    if (target && lock_holds(scratch, world, index, *target)) {
        if (rules_of(player.state).faces_target) {
            face_target(player, horizontal(way_between(scratch, index, *target)),
                        scratch.scene.tuning_of(player));
        } else {
            player.on_target = false;
        }
    } else {
        player.target = 0;
        player.unseen_ticks = 0;
        player.on_target = false;
    }
}

}  // namespace footfall
