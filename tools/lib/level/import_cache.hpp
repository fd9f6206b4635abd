#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "tools/importer/load.hpp"
#include "tools/lib/io/file_stamps.hpp"

namespace footfall::importer {

/// Keeps the latest import of each level, so that a reload for a script or a speed repeats none.
/// Any thread may use it. A path is always given with the same scale and axis.
class ImportCache {
public:
    /// As `load_scene`.
    Result<Scene> load(const LevelSource& source, const Tuning& tuning, std::uint32_t tick_rate);

    /// All that those imports read or tried to, as each was then.
    io::FileStamps files() const;

private:
    struct Import {
        io::FileStamps files;
        Tuning tuning;
        std::optional<Scene> scene;  ///< Nothing if it failed.
    };

    std::optional<Scene> find(const LevelSource& source, const Tuning& tuning) const;

    mutable std::mutex mutex_;
    std::map<std::filesystem::path, Import> imports_;
};

}  // namespace footfall::importer
