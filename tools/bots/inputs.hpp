#pragma once

// People's recorded commands, played again as load.

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "proto/recording/recording.hpp"

namespace footfall::bots {

/// Of all tracks together: about 39 hours of one player at 60 Hz, in 170 MB.
inline constexpr std::size_t max_recorded_commands = std::size_t{1} << 23U;

/// One player's commands, from its joining to its leaving.
struct Track {
    std::vector<Command> commands;
    std::uint32_t tick_rate = 0;
    std::shared_ptr<const Declarations> declared;  ///< For the names of a script's buttons.
};

struct RecordedInputs {
    std::vector<Track> tracks;
    std::size_t commands = 0;
    bool is_cut = false;  ///< There were more than `max_recorded_commands`.
};

/// Adds a track for each player who stayed for a second or more. NPCs have none.
Result<> add_tracks(const recording::Recording& recording, RecordedInputs& inputs);

/// An error names the file.
Result<RecordedInputs> read_inputs(std::span<const std::filesystem::path> files);

/// Plays one track round and round, in real time at any tick rate.
class TrackPlayer {
public:
    /// Bots take the tracks in turn by their `number`. The first to have a track plays it from its
    /// start, and the others from places spread over it, so that they do not act in unison.
    TrackPlayer(std::span<const Track> tracks, std::uint64_t number);

    /// For the next tick of this scene. Each recorded press is in exactly one command.
    Command next(const Scene& scene);

private:
    const Track& track_;
    std::size_t position_;
    Command held_;
    /// How far the server's ticks are ahead of the track's, in the product of both rates.
    std::int64_t owed_ = 0;
};

}  // namespace footfall::bots
