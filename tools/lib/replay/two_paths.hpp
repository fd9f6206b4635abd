#pragma once

#include <filesystem>

#include "proto/recording/playback.hpp"

namespace footfall::replay {

/// Where two playbacks part.
struct Parting {
    std::uint64_t tick = 0;
    PlayerId player = 0;  ///< 0 for everyone.
};

/// Writes an SVG of the paths in `actual` over those in `expected`: three seconds to each side of
/// the parting, or all of `ticks` without one.
Result<> plot_two_paths(const std::filesystem::path& file, std::string_view title,
                        const Scene& scene, recording::TickRange ticks,
                        recording::Playback& expected, recording::Playback& actual,
                        std::optional<Parting> parting);

}  // namespace footfall::replay
