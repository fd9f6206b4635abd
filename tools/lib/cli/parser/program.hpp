#pragma once

#include <span>

#include "tools/lib/cli/command.hpp"

namespace footfall::cli {

/// Runs the one of `program`'s subcommands that the arguments name, and gives the exit status.
int run_program(Command program, std::string_view version, std::span<const std::string> arguments);

}  // namespace footfall::cli
