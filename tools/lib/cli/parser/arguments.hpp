#pragma once

#include <span>

#include "tools/lib/cli/parser/settings.hpp"

namespace footfall::cli {

/// Reads what follows a command's name on the command line.
Result<Settings> argument_settings(const Command& command, std::span<const std::string> arguments);

}  // namespace footfall::cli
