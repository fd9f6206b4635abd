#include "tools/lib/scenario/match.hpp"

#include <algorithm>

namespace footfall::scenario {

Command Match::Actor::scripted(std::uint64_t tick) {
    std::uint32_t pressed = 0;
    for (; next_change < part->input.size() && part->input[next_change].tick <= tick;
         ++next_change) {
        const InputChange& change = part->input[next_change];
        move = change.move.value_or(move);
        look = change.look.value_or(look);
        rewind = change.rewind.value_or(rewind);
        pressed |= change.press | (change.hold.value_or(0) & ~held);
        held = change.hold.value_or(held);
    }
    Command command = make_command(move[0], move[1], look[0], look[1]);
    command.pressed = pressed;
    // A press of `run` is a run for that tick, since it acts only while it is held.
    command.held = held | (pressed & bit(Button::run));
    command.rewind = rewind;
    return command;
}

Match::Match(const Scenario& scenario)
    : scenario_{&scenario},
      simulator_{scenario.stage.scene},
      world_{make_world(scene(), scenario.seed,
                        scenario.secret_seed.value_or(Random{scenario.seed}.next()),
                        scenario.params)},
      navigators_{nav::navigators(scenario.stage.navmeshes, nav::UntilBuilt::wait)},
      npcs_{navigators_} {
    world_.tick = scenario.first_tick;
}

Result<Match> Match::start(const Scenario& scenario) {
    Match match{scenario};
    return match.pose_props().and_then([&] { return match.cast(); }).map([&] {
        return std::move(match);
    });
}

Result<> Match::pose_props() {
    for (const PropPose& pose : scenario_->poses) {
        const Result<Vec3> position = in_simulation(pose.position, *scene().level);
        if (!position) {
            return fail(position.error());
        }
        world_.props[pose.prop - 1] = {.position = *position, .rotation = pose.rotation};
    }
    return {};
}

Result<> Match::cast() {
    TickInput everyone;
    for (const Part& part : scenario_->parts) {
        Join join{.yaw = part.yaw, .params = part.params};
        if (part.position) {
            const Result<Vec3> position = in_simulation(*part.position, *scene().level);
            if (!position) {
                return fail(position.error());
            }
            join.position = *position;
        }
        for (std::uint32_t i = 0; i < part.count; ++i) {
            join.id = part.id + i;
            Actor& actor = actors_.emplace_back(Actor{.part = &part, .join = join});
            actor.look[0] = part.yaw.value_or(0);
            if (part.bot == bots::Behavior::game) {
                actor.pilot.emplace(scenario_->seed, navigators_);
            } else if (part.bot) {
                actor.bot.emplace(*part.bot, scenario_->seed);
            }
            everyone.joins.push_back(join);
        }
    }
    everyone.commands.resize(actors_.size());
    return check_input(everyone, world_).map_error([&](const Error& error) {
        return Error{scenario_->file.string() + ": " + error.message};
    });
}

void Match::step() {
    const std::uint64_t tick = world_.tick;
    input_.leaves.clear();
    input_.joins.clear();
    input_.commands.clear();
    input_.npc_commands.clear();
    input_.messages.clear();
    for (const Actor& actor : actors_) {
        if (actor.part->leave == tick) {
            input_.leaves.push_back(actor.join.id);
        } else if (actor.part->join == tick) {
            input_.joins.push_back(actor.join);
        }
    }
    face_as_spawned();
    output_ = {};
    for (Actor& actor : actors_) {
        if (actor.part->is_present(tick)) {
            input_.commands.push_back(command_of(actor));
        }
    }
    if (scenario_->npcs_think) {
        npcs_.steer(simulator_, world_, input_, output_);
    }
    const std::vector<TimedMessage>& messages = scenario_->messages;
    while (next_message_ < messages.size() && messages[next_message_].tick == tick) {
        input_.messages.push_back(messages[next_message_++].message);
    }
    simulator_.step(world_, input_);
    append(output_, simulator_.script_output());
}

Match::Actor& Match::actor_of(PlayerId player) {
    return *std::ranges::lower_bound(actors_, player, {},
                                     [](const Actor& actor) { return actor.join.id; });
}

Command Match::command_of(Actor& actor) {
    if (actor.pilot) {
        return actor.pilot->command(simulator_, world_, actor.join.id, output_);
    }
    return actor.bot ? actor.bot->think(scene(), world_, actor.join.id)
                     : actor.scripted(world_.tick);
}

/// A script's look starts at the player's yaw. That of a spawn point is known only once the tick
/// has chosen the point, so this tries the tick on a copy of the world.
void Match::face_as_spawned() {
    const auto needs_yaw = [&](const Join& join) {
        return !join.position && !join.yaw && !actor_of(join.id).part->bot;
    };
    if (std::ranges::none_of(input_.joins, needs_yaw)) {
        return;
    }
    World trial = world_;
    TickInput idle = input_;
    idle.commands.resize(count_people(trial) - idle.leaves.size() + idle.joins.size());
    simulator_.step(trial, idle);
    for (const Join& join : input_.joins) {
        if (needs_yaw(join)) {
            actor_of(join.id).look[0] = find_player(trial, join.id)->yaw;
        }
    }
}

}  // namespace footfall::scenario
