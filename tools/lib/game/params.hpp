#pragma once

// A match's and a player's parameters on the command line.

#include <span>
#include <string>
#include <vector>

#include "sim/tick/scene.hpp"
#include "tools/lib/cli/command.hpp"

namespace footfall::game {

cli::Flag param_flag(std::vector<std::string>& settings, std::string_view hook = "on.start");

/// Each is NAME=VALUE. A value that is not TOML, such as a bare word, is taken as text.
Result<Table> params_from(std::span<const std::string> settings);

/// The same, but it refuses them if the scene has no script to take them.
Result<Table> params_for(const Scene& scene, std::span<const std::string> settings);

}  // namespace footfall::game
