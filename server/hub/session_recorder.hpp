#pragma once

#include <memory>
#include <vector>

#include "proto/recording/recorder.hpp"
#include "server/session/session.hpp"

namespace footfall::server {

/// Records a session in one file for each of its scenes.
class SessionRecorder {
public:
    /// Starts a file from the session as it is. `level` is its `level_chunk`, or null.
    void open_file(std::unique_ptr<recording::Sink> sink, const recording::Description& description,
                   const Session& session, const recording::SharedBytes& level);

    /// Ends the open file with this world. It is closed only once the next is safe on the disk,
    /// because a session whose last file is closed is not resumed after a crash.
    void end_file(const World& world);

    void record(const PlayedTick& tick);
    /// Hands the open file the ticks that it does not have yet.
    void flush() { files_.back().recorder.flush(); }

    /// Closes every file.
    void finish(const World& world);

    bool is_recording() const { return !files_.empty(); }

private:
    struct File {
        std::unique_ptr<recording::Sink> sink;
        recording::Recorder recorder;
        World end;
    };

    void close_all_but(std::size_t kept);

    std::vector<File> files_;  ///< The last is the open one.
};

}  // namespace footfall::server
