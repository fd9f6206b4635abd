#pragma once

#include <map>

#include "tools/lib/cli/command.hpp"

namespace footfall::cli {

/// A flag's values as text, and where they came from: "--count", "FOOTFALL_COUNT" or
/// "bots.toml:3:9: count".
struct Setting {
    std::string origin;
    std::vector<std::string> values;
};

/// By the flag's name.
using Settings = std::map<std::string, Setting, std::less<>>;

/// An empty variable counts as not set.
Settings environment_settings(const Command& command);

/// The keys at the top of the file are the command's flags. A table named after a command, such as
/// [serve] or [replay.verify], is for that command alone, and beats them. `names` leads from
/// `program` to the command.
Result<Settings> file_settings(const std::filesystem::path& file, const Command& program,
                               const std::vector<std::string>& names, const Command& command);

/// Gives each flag its setting. It goes on past the first mistake, which it returns, since --json
/// and --log-format decide how that is reported.
Result<> apply_settings(const Settings& settings, const Command& command);

}  // namespace footfall::cli
