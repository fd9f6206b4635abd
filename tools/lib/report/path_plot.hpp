#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::report {

/// At this many, every other sample is dropped, and they are taken half as often.
inline constexpr std::size_t max_plot_samples = 60'000;

/// Players' paths from above and their heights over time, coloured by state.
class PathPlot {
public:
    /// Adds a player as it is after a tick. A ghost is what a recording has, beside a replay.
    void add(std::uint64_t tick, const Avatar& player, bool ghost = false);

    /// Points out where a replay parts from its recording.
    void mark(std::uint64_t tick) { marked_tick_ = tick; }

    std::string svg(const Scene& scene, std::string_view title) const;

    struct Sample {
        std::uint64_t tick;
        Vec3 position;
        State state;
    };

    /// By whether it is not a ghost, so that ghosts are drawn first, and then by player.
    using Paths = std::map<std::pair<bool, PlayerId>, std::vector<Sample>>;

private:
    std::uint64_t stride_ = 1;
    std::size_t samples_ = 0;
    Paths paths_;
    std::optional<std::uint64_t> marked_tick_;
};

}  // namespace footfall::report
