#pragma once

#include "tools/lib/cli/command.hpp"

namespace footfall::cli {

/// What `Flag::usage` says. It refers to that text.
struct FlagForm {
    std::string_view name;  ///< "level" for "--level FILE"; "FILE" for the argument "[FILE]".
    std::string_view placeholder;  ///< "FILE" for both; empty for a switch.
    std::vector<std::string_view> choices;
    bool named = false;
    bool required = false;
    bool repeats = false;
    bool is_path = false;
};

FlagForm form_of(const Flag& flag);

/// "FOOTFALL_KEY_FILE" for "key-file".
std::string environment_name(std::string_view flag_name);

/// Sets the flag's variable, or adds to it if that is a list. The error continues a sentence whose
/// subject is the flag: "must be a number, not ...".
Result<> assign(const Flag& flag, std::string_view text);

/// The variable's value, as --help shows a default; empty where there is nothing to show.
std::string value_text(const Flag& flag);

}  // namespace footfall::cli
