#pragma once

// A game's own moves as states of the machine. The game runs their functions.

#include "sim/rules/game/game.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

inline const MoveTraits& traits_of(State move, const Tuning& tuning) {
    return tuning.moves[script_index(move)];
}

const StateRules& scripted_rules(const MoveTraits& traits);

/// Does nothing for a built-in state.
inline Transition run_scripted(State state, MoveStep step, const Player& player,
                               const TickContext& tick) {
    return is_scripted(state) && tick.game != nullptr
               ? tick.game->run_move(state, step, player, tick)
               : stay();
}

}  // namespace footfall
