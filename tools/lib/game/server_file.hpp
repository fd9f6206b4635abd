#pragma once

#include <filesystem>

#include "sim/result.hpp"

namespace footfall::game {

inline constexpr double max_reconnect_seconds = 86400;

/// A game's server.toml: how it wants to be hosted, where no flag of `serve` says otherwise.
struct ServerFile {
    double reconnect_time = 0;
};

/// Takes what --game names. A game with no such file gets the defaults.
Result<ServerFile> read_server_file(const std::filesystem::path& game);

}  // namespace footfall::game
