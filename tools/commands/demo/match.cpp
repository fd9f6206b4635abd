#include "tools/commands/demo/match.hpp"

#include <set>

#include <fmt/format.h>

#include "proto/recording/verify.hpp"
#include "server/archive/recording_file.hpp"
#include "server/host/host.hpp"
#include "tools/lib/cli/interrupt.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/game/params.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/viewer/viewer.hpp"

namespace footfall::commands {
namespace {

namespace fs = std::filesystem;

constexpr double default_demo_seconds = 10;
/// A game needs longer to show a capture or a lap.
constexpr double default_game_seconds = 30;

std::set<fs::path> recordings_in(const fs::path& folder) {
    std::set<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, missing}) {
        if (entry.path().extension() == archive::recording_extension) {
            files.insert(entry.path());
        }
    }
    return files;
}

void note_game(const World& world, const Declarations& declared, DemoReplay& replay) {
    replay.game = world.game;
    for (const Event& event : world.events) {
        if (const Signal* signal = declared_event(event.type, declared)) {
            ++replay.events[signal->name];
        }
    }
}

Result<DemoReplay> replay_file(const fs::path& file) {
    const Result<recording::Recording> opened = archive::open_recording(file);
    if (!opened) {
        return fail(opened.error());
    }
    cli::Progress progress{"verifying the recording", opened->ticks().size()};
    DemoReplay replay{
        .file = file, .bytes = opened->file_bytes(), .truncated = opened->truncated()};
    const auto watch = [&](const recording::Playback& playback) {
        note_game(playback.world(), opened->scene().declared(), replay);
        progress.advance();
        return true;
    };
    const auto start = std::chrono::steady_clock::now();
    const Result<recording::Verdict> verdict =
        recording::verify(*opened, opened->scene(), {.on_tick = watch});
    if (!verdict) {
        return fail(fmt::format("{}: {}", file.string(), verdict.error().message));
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    replay.ticks = verdict->ticks;
    replay.seconds = taken.count();
    if (verdict->divergence) {
        replay.divergent_tick = verdict->divergence->tick;
    }
    return replay;
}

/// On the viewer's usual port, or any other if that is taken.
Result<viewer::Viewer> show_in_viewer(const transport::Address& server) {
    const auto start = [&](std::uint16_t port) {
        return viewer::Viewer::start(transport::Address::v4({127, 0, 0, 1}, port),
                                     viewer::ServerSource{.server = server});
    };
    Result<viewer::Viewer> usual = start(viewer::default_port);
    Result<viewer::Viewer> page = usual ? std::move(usual) : start(0);
    if (page) {
        fmt::print(stderr, "Watch or play at {} (Ctrl+C ends the match)\n", page->url());
        page->open_in_browser();
    }
    return page;
}

Result<> host_bots(const DemoOptions& options, const Table& params, const fs::path& folder,
                   DemoMatch& match) {
    Result<server::Host> host =
        server::Host::start(server::Catalogue::of(match.scene, match.level_name),
                            {.hub = {.max_players = options.bots + max_demo_guests},
                             .session = {.params = params},
                             .workers = 1,
                             .seed = options.bot_flags.options().seed,
                             .record_folder = folder});
    if (!host) {
        return fail(host.error());
    }
    std::optional<viewer::Viewer> page;
    if (options.watch) {
        Result<viewer::Viewer> shown = show_in_viewer(host->address());
        if (!shown) {
            return fail(shown.error());
        }
        page.emplace(std::move(*shown));
    }
    bots::SwarmOptions swarm{.server = host->address(),
                             .key = transport::development_key(),
                             .count = options.bots,
                             .seconds = options.seconds,
                             .bots = options.bot_flags.options()};
    if (!options.bot_flags.behavior && match.scene.declared().thinks) {
        swarm.bots.behavior = bots::Behavior::game;
    }
    if (!swarm.seconds && !options.watch) {
        swarm.seconds = match.scene.script ? default_game_seconds : default_demo_seconds;
    }
    cli::catch_interrupts();
    Result<bots::SwarmReport> report = bots::run_swarm(swarm);
    if (!report) {
        return fail(report.error());
    }
    match.bots = std::move(*report);
    host->stop();
    match.server = host->wait();
    return {};
}

}  // namespace

Result<DemoMatch> play_demo(const DemoOptions& options) {
    if (const Result<> built_in = viewer::check_built_in(); options.watch && !built_in) {
        return fail(built_in.error());
    }
    const Result<game::NamedScene> loaded = game::load_scene(options.scene);
    if (!loaded) {
        return fail(loaded.error());
    }
    const Result<Table> params = game::params_for(loaded->scene, options.params);
    if (!params) {
        return fail(params.error());
    }
    const Result<fs::path> folder = io::output_folder(options.record, "demo", "--record");
    if (!folder) {
        return fail(folder.error());
    }
    DemoMatch match{loaded->level_name, loaded->scene};
    const std::set<fs::path> earlier = recordings_in(*folder);
    // The summary says all that the server's log would.
    cli::quieten_logs(cli::LogLevel::warning);
    if (const Result<> hosted = host_bots(options, *params, *folder, match); !hosted) {
        return fail(hosted.error());
    }
    std::set<fs::path> made = recordings_in(*folder);
    std::erase_if(made, [&](const fs::path& file) { return earlier.contains(file); });
    if (!made.empty()) {
        Result<DemoReplay> replay = replay_file(*made.rbegin());
        if (!replay) {
            return fail(replay.error());
        }
        match.replay = std::move(*replay);
    }
    return match;
}

}  // namespace footfall::commands
