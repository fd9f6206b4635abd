#pragma once

#include <atomic>
#include <thread>

#include "server/host/host.hpp"
#include "tools/commands/serve/serve_options.hpp"
#include "tools/lib/game/watcher.hpp"

namespace footfall::commands {

/// Leaves SIGHUP to a `Reloader`. Call it before any thread starts.
void block_hangups();

/// Loads a server's game again after SIGHUP, for new sessions. With --watch it does so after each
/// save too, and running sessions follow. It works on a thread of its own, so no tick waits.
class Reloader {
public:
    /// The watcher has read the host's game. All four must outlive it; `fog` may be null.
    Reloader(server::Host& host, game::GameWatcher& watcher, const ServeOptions& options,
             visibility::FogOfWar* fog);
    ~Reloader();
    Reloader(const Reloader&) = delete;
    Reloader& operator=(const Reloader&) = delete;

private:
    void run();
    Result<std::shared_ptr<const server::Catalogue>> load(const game::SceneOptions& scene) const;
    void load_levels_in_play() const;
    void reload();

    server::Host& host_;
    game::GameWatcher& watcher_;
    const ServeOptions& options_;
    visibility::FogOfWar* fog_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace footfall::commands
