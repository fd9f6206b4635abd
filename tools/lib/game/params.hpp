#pragma once

// A match's parameters on the command line.

#include <span>
#include <string>
#include <vector>

#include "sim/state/value.hpp"
#include "tools/lib/cli/command.hpp"

namespace footfall::game {

cli::Flag param_flag(std::vector<std::string>& settings);

/// Each is NAME=VALUE. A value that is not TOML, such as a bare word, is taken as text.
Result<Table> params_from(std::span<const std::string> settings);

}  // namespace footfall::game
