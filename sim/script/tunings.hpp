#pragma once

// What a script's weapons, moves and classes make of the scene's tuning.

#include "sim/script/runtime.hpp"

namespace footfall::script {

/// The names of a weapon's keys, such as "damage".
std::vector<std::string_view> weapon_key_names();

/// The same without those that a declaration gives by `kind`, or as a weapon's name.
std::vector<std::string_view> plain_weapon_key_names();

/// One key of the weapon `Tuning::weapons[index]`, under the name `weapon1.KEY`.
std::optional<TuningKey> weapon_key(std::string_view key, std::size_t index);

/// "move.run_speed", or "rifle.damage" for a declared weapon. The error suggests the nearest name.
Result<TuningKey> find_key(std::string_view name, const Declarations& declared);

/// The scene's own tuning, and then one for each class. An error names the declaration's line.
Result<std::vector<Tuning>> declared_tunings(const Runtime& runtime);

}  // namespace footfall::script
