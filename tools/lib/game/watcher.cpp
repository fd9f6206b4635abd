#include "tools/lib/game/watcher.hpp"

#include <algorithm>
#include <utility>

namespace footfall::game {

GameWatcher::GameWatcher(SceneOptions options) : options_{std::move(options)} {
    options_.imports = std::make_shared<importer::ImportCache>();
    // A folder's loader does not try to read these if they are missing, but they may come.
    if (std::error_code ignored; std::filesystem::is_directory(options_.game, ignored)) {
        read_.files[options_.game / script_name] = {};
        read_.files[options_.game / tuning_name] = {};
    }
}

GameWatcher::Sight GameWatcher::look() {
    // A server imports its other levels on other threads, when a session first needs them.
    read_.files.merge(options_.imports->files());
    Sight sight{io::restamped(read_.files)};
    if (!options_.game.empty()) {
        auto levels = levels_in(options_.game / "levels");
        sight.levels = levels ? std::move(*levels)
                              : std::vector<std::filesystem::path>{levels.error().message};
    }
    return sight;
}

Result<> GameWatcher::begin_reading() {
    read_ = look();
    const auto pipe =
        std::ranges::find_if(read_.files, [](const auto& file) { return file.second.is_pipe; });
    if (std::exchange(has_read_, true) && pipe != read_.files.end()) {
        return fail(pipe->first.string() + ": it is a pipe, which cannot be read again");
    }
    return {};
}

bool GameWatcher::is_due(Clock::time_point now) {
    if (Sight sight = look(); sight != seen_) {
        seen_ = std::move(sight);
        seen_since_ = now;
    }
    const bool emptied = std::ranges::any_of(seen_.files, [&](const auto& file) {
        return file.second.bytes == 0 && read_.files.at(file.first).bytes != 0;
    });
    return seen_ != read_ && now - seen_since_ >= (emptied ? empty_quiet_time : save_quiet_time);
}

}  // namespace footfall::game
