#pragma once

#include "tools/lib/io/toml/toml.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::tuning {

/// Reads a tuning file's root, or a scenario's `[tuning]`. `source` names the file.
Result<TuningChanges> tuning_changes_from(const toml::table& root, std::string source);

/// "2" or "latest".
Result<Rules> rules_named(std::string_view name);

/// The value of a `rules` key.
Result<Rules> rules_from(const toml::node& node);

}  // namespace footfall::tuning
