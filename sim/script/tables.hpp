#pragma once

// The data that enters and leaves a game, to and from Lua.

#include "sim/script/runtime.hpp"

namespace footfall::script {

Value to_lua_table(Vm& vm, const Table& table);

/// A sequence becomes a list, and a player, an entity or a prop its id. Other keys than names
/// become text. Nil is an empty table.
Table to_plain_table(Runtime& runtime, Value table, std::string_view what);

}  // namespace footfall::script
