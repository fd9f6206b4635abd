#include "server/hub/session_recorder.hpp"

#include <utility>

namespace footfall::server {

void SessionRecorder::open_file(std::unique_ptr<recording::Sink> sink,
                                const recording::Description& description, const Session& session,
                                const recording::SharedBytes& level) {
    recording::Recorder recorder{*sink,           description,       session.scene(),
                                 session.world(), session.members(), level};
    files_.push_back({std::move(sink), std::move(recorder)});
}

void SessionRecorder::end_file(const World& world) {
    files_.back().recorder.flush();
    files_.back().end = world;
}

void SessionRecorder::record(const PlayedTick& tick) {
    files_.back().recorder.record(tick.input, tick.world, tick.joined);
    if (files_.size() > 1 && files_.back().sink->is_established()) {
        close_all_but(1);
    }
}

void SessionRecorder::finish(const World& world) {
    if (is_recording()) {
        files_.back().end = world;
        close_all_but(0);
    }
}

void SessionRecorder::close_all_but(std::size_t kept) {
    while (files_.size() > kept) {
        files_.front().recorder.finish(files_.front().end);
        files_.erase(files_.begin());
    }
}

}  // namespace footfall::server
