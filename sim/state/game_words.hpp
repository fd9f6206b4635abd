#pragma once

// A script's state as a section of a hashed or a saved world.

#include "sim/result.hpp"
#include "sim/state/game_state.hpp"

namespace footfall {

/// How many words `write_game` writes; 0 for a match with no script.
std::size_t room_for_game(const GameState& game);

/// Returns the end of what it wrote.
std::uint32_t* write_game(const GameState& game, std::uint32_t* out);

/// Takes its words from the front of `words`. `check_game` then checks the state against its
/// declarations.
Result<> read_game(ConstRow& words, GameState& game);

}  // namespace footfall
