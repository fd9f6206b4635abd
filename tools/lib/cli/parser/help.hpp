#pragma once

#include "tools/lib/cli/command.hpp"

namespace footfall::cli {

/// `path` is the words that lead to the command: "footfall replay verify". The last `common` of its
/// flags are those that every command has.
std::string help_text(const Command& command, std::string_view path, std::size_t common);

/// A script that completes commands, flags and their values in "bash", "zsh" or "fish".
std::string completion_script(const Command& program, std::string_view shell);

}  // namespace footfall::cli
