#include "tools/commands/serve/reloader.hpp"

#include <csignal>
#include <set>

#include "tools/commands/serve/levels.hpp"
#include "tools/lib/cli/log.hpp"

namespace footfall::commands {
namespace {

sigset_t hangup_alone() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    return signals;
}

}  // namespace

void block_hangups() {
    const sigset_t hangup = hangup_alone();
    pthread_sigmask(SIG_BLOCK, &hangup, nullptr);
}

Reloader::Reloader(server::Host& host, game::GameWatcher& watcher, const ServeOptions& options,
                   visibility::FogOfWar* fog)
    : host_{host}, watcher_{watcher}, options_{options}, fog_{fog}, thread_{[this] { run(); }} {}

Reloader::~Reloader() {
    stopping_ = true;
    pthread_kill(thread_.native_handle(), SIGHUP);
    thread_.join();
}

void Reloader::run() {
    // With every signal blocked, none of the server's is handled here once its host has gone.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);

    if (options_.watch) {
        load_levels_in_play();  // So that their files are watched.
    }
    const sigset_t hangup = hangup_alone();
    const timespec pause{.tv_nsec = std::chrono::nanoseconds{game::watch_interval}.count()};
    while (true) {
        const int signal =
            options_.watch ? sigtimedwait(&hangup, nullptr, &pause) : sigwaitinfo(&hangup, nullptr);
        if (stopping_) {
            return;
        }
        if (signal == SIGHUP ||
            (options_.watch && watcher_.is_due(game::GameWatcher::Clock::now()))) {
            reload();
        }
    }
}

/// With each level that has been needed so far, so that a broken one refuses the whole reload.
Result<std::shared_ptr<const server::Catalogue>> Reloader::load(
    const game::SceneOptions& scene) const {
    auto catalogue = load_catalogue(scene, options_.tick_rate, fog_);
    const std::shared_ptr<const server::Catalogue> old = host_.catalogue();
    for (const server::Catalogue::Level& level : old->levels()) {
        const auto* successor = catalogue ? (*catalogue)->find(level.name) : nullptr;
        if (successor == nullptr || !old->loaded(level)) {
            continue;
        }
        if (const Result<server::Venue> venue = (*catalogue)->venue(*successor); !venue) {
            return fail(venue.error());
        }
    }
    return catalogue;
}

/// A session may be on a level that the catalogue has not loaded: one that was resumed from its
/// recording, or that a backend created while the catalogue was being made.
void Reloader::load_levels_in_play() const {
    const std::shared_ptr<const server::Catalogue> catalogue = host_.catalogue();
    const server::HostStatus status = host_.status().value_or(server::HostStatus{});
    std::set<const server::Catalogue::Level*> levels;
    for (const server::SessionStatus& session : status.sessions) {
        const server::Catalogue::Level* level = catalogue->find(session.level);
        if (level == nullptr || !levels.insert(level).second) {
            continue;
        }
        if (const Result<server::Venue> venue = catalogue->venue(*level); !venue) {
            cli::log_error("{}", venue.error().message);
        }
    }
}

void Reloader::reload() {
    const auto began = game::GameWatcher::Clock::now();
    auto catalogue = watcher_.read([this](const game::SceneOptions& scene) { return load(scene); });
    if (!watcher_.is_current()) {
        if (options_.watch) {
            return;
        }
        catalogue = fail("a file changed while it was being read; send SIGHUP again");
    }
    if (!catalogue) {
        cli::log_error("cannot reload, so the old game goes on: {}", catalogue.error().message);
        return;
    }
    host_.set_catalogue(std::move(*catalogue));
    if (options_.watch) {
        load_levels_in_play();
        host_.reload_sessions();
    }
    const std::chrono::duration<double> time = game::GameWatcher::Clock::now() - began;
    cli::log_info("reloaded the game{} in {:.2f} s", options_.watch ? "" : " for new sessions",
                  time.count());
}

}  // namespace footfall::commands
