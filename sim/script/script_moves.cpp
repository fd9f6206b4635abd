// The functions of a script's moves.

#include <algorithm>
#include <bit>

#include "sim/rules/moves/steering.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/runner.hpp"
#include "sim/script/script_game.hpp"

namespace footfall::script {
namespace {

bool may_start(const MoveRules& rules, State move, const Player& player) {
    if (is_forbidden(player, move) || player.state == State::dead) {
        return false;
    }
    if (rules.from.empty()) {
        return player.state != move && player.state != State::hit &&
               player.state != State::grabbed && player.state != State::mantle;
    }
    return std::ranges::find(rules.from, player.state) != rules.from.end();
}

Value function_of(const MoveRules& rules, MoveStep step) {
    const std::array by_step{rules.enter, rules.update, rules.review, rules.leave};
    return by_step.at(static_cast<std::size_t>(step));
}

}  // namespace

std::optional<State> ScriptGame::starting_move(const Player& player, const TickContext& tick) {
    const Command command = runtime_.command_of(player);
    for (std::size_t i = 0; i < runtime_.moves.size(); ++i) {
        const MoveRules& rules = runtime_.moves[i];
        const auto move = static_cast<State>(first_script_state + i);
        const bool asks = !rules.starts.is_nil();
        const bool wanted =
            rules.button == 0 ? asks
                              : ((command.pressed | (asks ? command.held : 0)) & rules.button) != 0;
        bool starts = wanted && may_start(rules, move, player);
        if (starts && asks) {
            starts = false;
            runner_->run({Realm::move, player.id, &tick}, [&] {
                starts =
                    runtime_.vm
                        .call(rules.starts, {runner_->player(player.id), runner_->input(player.id)})
                        .is_true();
            });
        }
        if (starts) {
            // A press of a built-in button must not also start that button's own move afterwards.
            const auto button = static_cast<std::size_t>(std::countr_zero(rules.button));
            if (button < first_script_button) {
                take_press(*find_player(*runtime_.world, player.id), static_cast<Button>(button));
            }
            return move;
        }
    }
    return std::nullopt;
}

std::optional<State> ScriptGame::run_move(State move, MoveStep step, const Player& player,
                                          const TickContext& tick) {
    const MoveRules& rules = runtime_.moves[script_index(move)];
    if (step == MoveStep::update && rules.ticks && player.state_ticks >= *rules.ticks) {
        return stand_or_crouch(player, tick);
    }
    const Value function = function_of(rules, step);
    if (function.is_nil()) {
        return std::nullopt;
    }
    const bool leads_on = step == MoveStep::update || step == MoveStep::review;
    Transition next;
    const bool ended_well = runner_->run({Realm::move, player.id, &tick}, [&] {
        const Value answer =
            runtime_.vm.call(function, {runner_->player(player.id), runner_->input(player.id)});
        if (leads_on && answer.is_true()) {
            next = to_next_state(runtime_, answer, "the result of a move's function", player, tick);
        }
    });
    // Otherwise a function that always fails would hold the player in the move for ever.
    return ended_well || !leads_on ? next : stand_or_crouch(player, tick);
}

State to_next_state(Runtime& runtime, Value name, std::string_view what, const Player& player,
                    const TickContext& tick) {
    using enum State;
    constexpr std::array reachable{idle, walk, run, crouch, jump, fall, land, slide, roll, hit};
    const std::string_view text = runtime.vm.to_text(name, what);
    if (text == "stand") {
        return stand_or_crouch(player, tick);
    }
    const State state = or_raise(runtime.vm, find_state(text, runtime.declared));
    if (!is_scripted(state) && std::ranges::find(reachable, state) == reachable.end()) {
        runtime.vm.raise("a script cannot start the state '" + std::string{text} +
                         "', which only its own rules start");
    }
    return state;
}

}  // namespace footfall::script
