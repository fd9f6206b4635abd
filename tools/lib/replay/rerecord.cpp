#include "tools/lib/replay/rerecord.hpp"

#include <fmt/format.h>

#include "proto/recording/recorder.hpp"
#include "server/archive/file_lock.hpp"
#include "tools/lib/replay/excerpt.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/report/file_sink.hpp"

namespace footfall::replay {

Result<> rerecord(const std::filesystem::path& file, const recording::Recording& recording,
                  const recording::Description& description, recording::Playback& replay,
                  const std::function<Result<>()>& on_tick) {
    if (!recording.gaps().empty()) {
        return fail(fmt::format("{}: it lacks {}; trim to one side of that first", file.string(),
                                ticks_text(recording.gaps().front())));
    }
    return io::OutputFile::open(file, io::IfExists::replace).and_then([&](const auto& output) {
        report::FileSink sink{*output};
        recording::Recorder recorder{sink, description, replay.scene(), replay.world(),
                                     replay.members()};
        const auto record = [&] {
            recorder.record(replay.played()->input, replay.world(), replay.played()->joined);
            return output->status().and_then(on_tick);
        };
        const Result<> played = play_until(replay, recording, recording.ticks().end, record);
        // What was truncated must not come to pass as whole.
        if (played && recording.finished()) {
            recorder.finish(replay.world());
        } else {
            recorder.flush();
        }
        return commit_played(played, file, *output);
    });
}

Result<> check_closed(const std::filesystem::path& file) {
    if (archive::is_being_written(file)) {
        return fail(file.string() + ": a server is still writing it; update a copy");
    }
    return {};
}

}  // namespace footfall::replay
