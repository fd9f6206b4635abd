#pragma once

// A tuning in words, all from the table of keys.

#include <string>

#include "sim/state/tuning.hpp"

namespace footfall::tuning {

/// As TOML and JSON write it: "1.2", "true".
std::string value_text(const TuningKey& key, const Tuning& tuning);
std::string value_text(std::string_view name, const Tuning& tuning);

/// Every key with its unit, range and meaning, as a file that reads back to the same tuning.
/// A file that pins the rules would also change those of the recordings that are replayed with it.
std::string tuning_as_toml(const Tuning& tuning, bool pin_rules = false);

/// One object, with an object for each table.
std::string tuning_as_json(const Tuning& tuning);

/// The page docs/tuning.md.
std::string tuning_reference();

}  // namespace footfall::tuning
