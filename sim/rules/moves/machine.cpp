#include "sim/rules/moves/machine.hpp"

#include "sim/rules/moves/cling.hpp"
#include "sim/rules/moves/parents.hpp"
#include "sim/rules/moves/scripted.hpp"

namespace footfall {
namespace {

/// A state that hands over at once passes the tick on, at most this many times.
constexpr int max_handovers = 4;

bool start_a_move(Player& player, const TickContext& tick) {
    if (tick.game != nullptr && !tick.tuning.moves.empty()) {
        if (const Transition move = tick.game->starting_move(player, tick)) {
            change_state(player, *move, tick);
            return true;
        }
    }
    for (const State state : starting_states()) {
        if (rules_of(state).starts(player, tick) && !is_forbidden(player, state)) {
            change_state(player, state, tick);
            return true;
        }
    }
    return false;
}

void update_state(Player& player, const TickContext& tick) {
    bool started = start_a_move(player, tick);
    for (int i = 0; i < max_handovers; ++i) {
        const Transition next = rules_of(player.state).update(player, tick);
        if (!next) {
            return;
        }
        change_state(player, *next, tick);
        // A press that has waited for the old state to end acts in this very tick.
        started = started || start_a_move(player, tick);
    }
}

}  // namespace

void change_state(Player& player, State next, const TickContext& tick) {
    if (const auto leave = rules_of(player.state).leave) {
        leave(player);
    }
    run_scripted(player.state, MoveStep::leave, player, tick);
    player.state_data = {};
    if (const auto enter = rules_of(next).enter) {
        enter(player, tick);
    }
    if (clings(player) && rules_of(next).parent != Parent::cling) {
        let_go(player, tick);
    }
    run_scripted(next, MoveStep::enter, player, tick);
    player.state = next;
    player.state_ticks = 0;
}

Movement run_locomotion(Player& player, const TickContext& tick) {
    player.jump_wait -= player.jump_wait > 0 ? 1 : 0;
    player.grip_wait -= player.grip_wait > 0 ? 1 : 0;
    update_state(player, tick);

    const Movement movement = move_player(player, tick);

    const StateRules& rules = rules_of(player.state, tick.tuning);
    Transition next = review_parent(rules.parent, player, movement, tick);
    if (!next && rules.review != nullptr) {
        next = rules.review(player, tick);
    }
    if (next) {
        change_state(player, *next, tick);
        fit_capsule(player, tick);
    }
    return movement;
}

}  // namespace footfall
