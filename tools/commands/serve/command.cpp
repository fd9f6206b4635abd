#include <sys/resource.h>

#include <csignal>

#include "server/host/lossy_log.hpp"
#include "tools/commands/serve/levels.hpp"
#include "tools/commands/serve/reloader.hpp"
#include "tools/commands/serve/serve_options.hpp"
#include "tools/commands/serve/totals.hpp"
#include "tools/lib/cli/interrupt.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/game/params.hpp"

namespace footfall::commands {
namespace {

/// Each session's recording takes a descriptor, and the usual soft limit is 1,024.
void allow_many_files() {
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/// Destroying the host lets these end the process again, with a status that would read as a
/// failure.
void block_interrupts() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

/// Completes the settings from the game.
Result<server::Host> start_host(const ServeOptions& options, server::HostOptions& settings,
                                game::GameWatcher& watcher, visibility::FogOfWar* fog) {
    if (fog != nullptr) {
        settings.session.interest.make_rule = fog->rule_maker();
    }
    const auto load = [&](const game::SceneOptions& scene) {
        return load_catalogue(scene, options.tick_rate, fog);
    };
    return watcher.read(load).and_then([&](const auto& catalogue) {
        return game::params_for(catalogue->usual_venue().scene, options.params)
            .and_then([&](Table&& params) {
                settings.session.params = std::move(params);
                return server::Host::start(catalogue, settings);
            });
    });
}

Result<cli::Exit> serve(const ServeOptions& options, const cli::Context& context) {
    auto settings = host_options(options);
    if (!settings) {
        return fail(settings.error());
    }
    // A closed log pipe and a limit on file size become failed writes, and the game goes on.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    block_hangups();
    server::never_wait_for_logs();
    allow_many_files();
    cli::catch_interrupts();  // Until the host takes over.
    game::GameWatcher watcher{options.scene};
    const std::unique_ptr<visibility::FogOfWar> fog = make_fog_of_war(options);
    auto host = start_host(options, *settings, watcher, fog.get());
    if (!host) {
        return fail(host.error());
    }
    if (cli::interrupted()) {
        host->drain();
    }
    if (const auto admin = host->admin_address()) {
        cli::log_info("admin pages at http://{}", to_string(*admin));
    }
    cli::log_info("serving {} at {} Hz, listening on {}", host->catalogue()->usual().file_name,
                  options.tick_rate, to_string(host->address()));
    const Reloader reloader{*host, watcher, options, fog.get()};
    const server::HostStatus totals = host->wait();
    (context.json ? print_totals_as_json : print_totals)(totals);
    block_interrupts();
    return cli::Exit::success;
}

}  // namespace

cli::Command serve_command() {
    auto options = std::make_shared<ServeOptions>();
    return {.name = "serve",
            .summary = "Host sessions on one UDP port",
            .details =
                "A session starts when the first token names it. SIGTERM or Ctrl-C stops admitting "
                "players and lets matches go on until --drain-timeout; a second one stops at once. "
                "SIGHUP loads the game's files again, for new sessions. "
                "If AGONES_SDK_HTTP_PORT is set, the server reports to that Agones sidecar.",
            .examples =
                {"footfall serve --record recordings", "footfall serve --game mygame --watch",
                 "footfall serve --level arena.glb --listen '[::]:27500' --key-file footfall.key"},
            .flags = serve_flags(*options),
            .run = [options](const cli::Context& context) { return serve(*options, context); }};
}

}  // namespace footfall::commands
