#include "tools/lib/explore/driver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/math/random.hpp"
#include "sim/rules/moves/state_rules.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall::explore {
namespace {

/// A scenario's default.
constexpr std::uint64_t world_seed = 1;
/// A player in the air that goes less far than this in a second is stuck there.
constexpr float wedged_metres = 0.05F;

/// Below every solid and kill volume. A script may catch a player at any depth.
float point_of_no_return(const Scene& scene) {
    if (scene.script) {
        return std::numeric_limits<float>::lowest();
    }
    float lowest_y = scene.tree->bounds().min.y;
    for (const Volume& volume : scene.level->volumes) {
        lowest_y = std::min(lowest_y, bounds_of(volume.mesh).min.y);
    }
    for (const Platform& platform : scene.level->platforms) {
        lowest_y = std::min(lowest_y, std::ranges::min(platform.path, {}, &Vec3::y).y +
                                          bounds_of(platform.mesh).min.y);
    }
    // A player can still catch a ledge or a wall that is above its feet.
    return lowest_y - scene.tuning.capsule.height - scene.tuning.ledge.reach;
}

}  // namespace

Steps steps_of(std::span<const Command> commands) {
    Steps steps;
    Command lasting;
    for (const Command& command : commands) {
        if (!steps.empty() && command == lasting) {
            ++steps.back().ticks;
            continue;
        }
        steps.push_back({command});
        lasting = command;
        lasting.pressed = 0;
    }
    return steps;
}

std::uint32_t ticks_of(std::span<const Step> steps) {
    std::uint32_t ticks = 0;
    for (const Step& step : steps) {
        ticks += step.ticks;
    }
    return ticks;
}

Command first_command(const Start& start) {
    return make_command(0, 0, start.place ? start.place->yaw : 0, 0);
}

World world_at(const Start& start, Simulator& simulator) {
    World world =
        make_world(simulator.scene(), world_seed, Random{world_seed}.next(), start.match_params);
    world.tick = start.tick;
    Join join{.id = lone_player, .params = start.player_params};
    if (start.place) {
        join.position = start.place->position;
        join.yaw = start.place->yaw;
    }
    simulator.step(world, {.joins = {join}, .commands = {first_command(start)}});
    return world;
}

Driver::Driver(const Scene& scene, PlayerId player)
    : simulator_{scene}, id_{player}, point_of_no_return_{point_of_no_return(scene)} {}

void Driver::resume(const World& world, std::uint32_t held) {
    world_ = world;
    player_ = find_player(world_, id_);
    held_ = held;
    input_.commands.assign(count_people(world_), {});
    flight_.assign(1, player_->position);
}

void Driver::play(Command command) {
    command.pressed |= command.held & ~held_;
    held_ = command.held;
    input_.commands[static_cast<std::size_t>(player_ - world_.players.data())] = command;
    simulator_.step(world_, input_);
    player_ = find_player(world_, id_);
    ++ticks_played_;
    if (player_->grounded || clings(*player_)) {
        flight_.clear();
    }
    flight_.push_back(player_->position);
}

std::uint32_t Driver::ticks_in(float seconds) const {
    return static_cast<std::uint32_t>(std::ceil(seconds * static_cast<float>(scene().tick_rate)));
}

Fate Driver::fate() const {
    if (player_->state != State::dead) {
        if (world_.game.result) {
            return Fate::left;
        }
        return player_->position.y < point_of_no_return_ ? Fate::fell_out : Fate::alive;
    }
    if (is_in_the_void(scene(), tuning(), player_->position)) {
        return Fate::fell_out;
    }
    const auto is_own_doing = [&](const Event& event) {
        return event.type == EventType::hit && event.player == id_ && event.other == id_;
    };
    return std::ranges::any_of(world_.events, is_own_doing) ? Fate::blew_up : Fate::left;
}

bool Driver::is_settled() const {
    if (player_->frozen || player_->state == State::mantle) {
        return false;
    }
    const std::size_t second = scene().tick_rate;
    if (player_->grounded || clings(*player_) || flight_.size() <= second) {
        return player_->grounded || clings(*player_);
    }
    return std::ranges::all_of(std::span{flight_}.last(second), [&](Vec3 place) {
        return length_squared(place - flight_.back()) < square(wedged_metres);
    });
}

Vec3 Driver::exit() const {
    const LevelTree& tree = *scene().tree;
    const float bottom = tree.bounds().min.y - 1;
    std::size_t first = flight_.size() - 1;
    for (; first > 0; --first) {
        const Vec3 before = flight_[first - 1] + upward(tuning().capsule.radius);
        if (before.y > bottom && tree.raycast(before, with_height(horizontal(before), bottom))) {
            break;
        }
    }
    return flight_[first];
}

}  // namespace footfall::explore
