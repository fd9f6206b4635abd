#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/hub/room.hpp"

namespace footfall::server {

/// One version of a game: its levels, each of which is loaded once and shared by its sessions. Any
/// thread may use it.
class Catalogue {
public:
    struct Level {
        std::string name;       ///< "forts", which a backend asks for.
        std::string file_name;  ///< "forts.gltf", which recordings hold.
        std::function<Result<Scene>()> load;
    };

    /// Loads the first level, which is the usual one.
    static Result<std::shared_ptr<const Catalogue>> open(std::vector<Level> levels);
    static std::shared_ptr<const Catalogue> of(Scene scene, const std::string& file_name);

    std::span<const Level> levels() const { return levels_; }
    /// By its name or its file's. Null if there is none; no name is ever used as a path.
    const Level* find(std::string_view name) const;

    /// For a session that names no level.
    const Level& usual() const { return levels_.front(); }
    const Venue& usual_venue() const { return *slots_.front().venue; }

    /// The first call loads the level, on the caller's thread. After a failure, the next tries
    /// again.
    Result<Venue> venue(const Level& level) const;
    /// Never waits for a level to load.
    std::optional<Venue> loaded(const Level& level) const;

private:
    struct Slot {
        std::mutex loading;
        std::optional<Venue> venue;  ///< Set once, under `mutex_`.
    };

    explicit Catalogue(std::vector<Level> levels);

    std::vector<Level> levels_;
    mutable std::mutex mutex_;
    mutable std::vector<Slot> slots_;
};

/// "forts" for "forts.gltf".
std::string level_name_of(const std::string& file_name);

}  // namespace footfall::server
