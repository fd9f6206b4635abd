#pragma once

#include <filesystem>
#include <functional>

#include "proto/recording/playback.hpp"

namespace footfall::replay {

/// Replaces a recording's file with what `replay`, which is at its start, makes of the commands.
/// If that or `on_tick` fails, the file stays as it was. An error names the file.
Result<> rerecord(const std::filesystem::path& file, const recording::Recording& recording,
                  const recording::Description& description, recording::Playback& replay,
                  const std::function<Result<>()>& on_tick);

/// Refuses a file that a server is still writing.
Result<> check_closed(const std::filesystem::path& file);

}  // namespace footfall::replay
