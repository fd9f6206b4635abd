#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

#include "tools/lib/game/options.hpp"

namespace footfall::game {

inline constexpr std::chrono::milliseconds watch_interval{50};
/// A save is over when its files have stayed the same for so long.
inline constexpr std::chrono::milliseconds save_quiet_time{100};
/// The same for a file that has become empty or has gone, as one does in the middle of a save.
/// Taken at its word, an empty script would drop every field.
inline constexpr std::chrono::milliseconds empty_quiet_time{2000};

/// Tells when a file that a game was loaded from has been saved. It compares the files' stamps,
/// which works however an editor saves, and in mounted folders that give no notifications. Files
/// that no loader reads, such as an editor's backups, never count.
class GameWatcher {
public:
    using Clock = std::chrono::steady_clock;

    explicit GameWatcher(SceneOptions options);

    /// Calls `load` with the options, and watches whatever it reads, even if it fails.
    template <class Load>
    auto read(const Load& load) -> decltype(load(SceneOptions{})) {
        if (const Result<> ready = begin_reading(); !ready) {
            return fail(ready.error());
        }
        const io::ReadLog log;
        auto loaded = load(options_);
        read_.files.insert(log.files().begin(), log.files().end());
        return loaded;
    }

    /// Whether the files are still as the last `read` found them. If not, it may have seen half of
    /// a save, and another will be due.
    bool is_current() { return look() == read_; }

    /// Call every `watch_interval`. True when a save is over, until the next `read`.
    bool is_due(Clock::time_point now);

private:
    struct Sight {
        io::FileStamps files;
        /// What levels/ holds, or why that is no good.
        std::vector<std::filesystem::path> levels;

        bool operator==(const Sight&) const = default;
    };

    Result<> begin_reading();
    Sight look();

    SceneOptions options_;
    bool has_read_ = false;
    Sight read_;
    Sight seen_;
    Clock::time_point seen_since_;
};

}  // namespace footfall::game
