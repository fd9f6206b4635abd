#include "sim/playground/playground.hpp"
#include "tools/commands/bench/jolt/jolt_contender.hpp"
#include "tools/commands/bench/race/arenas.hpp"
#include "tools/commands/bench/results.hpp"
#include "tools/commands/bench/rewind.hpp"
#include "tools/commands/bench/server_stages.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/level/load_scene.hpp"
#include "tools/lib/level/options.hpp"
#include "tools/lib/report/outputs.hpp"

namespace footfall::bench {
namespace {

constexpr float crowded_square_metres = 2;
constexpr int terrain_cells = 142;
constexpr int tenfold_terrain_cells = 449;

struct Options {
    importer::LevelOptions level;
    std::string only;
    double effort = 1;
    std::filesystem::path plot;

    bool wants(std::string_view part) const { return only.empty() || only == part; }
    std::size_t scaled(double ticks) const {
        return static_cast<std::size_t>(std::ceil(ticks * effort));
    }
};

struct Arena {
    std::string name;
    Scene scene;
};

Scene scene_of(Level level) {
    return make_scene(std::move(level), default_tuning()).value();
}

Result<std::vector<Arena>> arenas_for(const Options& options) {
    if (options.level.path.empty()) {
        return std::vector<Arena>{{"terrain", scene_of(terrain_level(terrain_cells))},
                                  {"interior", scene_of(interior_level(12))}};
    }
    return importer::load_scene(options.level.source(), default_tuning())
        .and_then([&](const Scene& scene) {
            // Bullet's side has only the static level, so ours has no more.
            const Level still{.mesh = scene.level->mesh, .spawns = scene.level->spawns};
            return make_scene(still, scene.tuning, scene.tick_rate, scene.tree)
                .map([&](Scene bare) {
                    return std::vector<Arena>{
                        {options.level.path.filename().string(), std::move(bare)}};
                });
        });
}

Result<Workload> workload_on(const Arena& arena, const Gathering& gathering, std::size_t ticks) {
    Workload workload = make_workload(arena.scene, gathering, warm_up_ticks + ticks);
    if (workload.starts.empty()) {
        return fail(arena.name + ": there is no floor on which a player fits");
    }
    return workload;
}

Result<std::vector<Heat>> run_heats(const std::vector<Arena>& arenas, const Options& options) {
    cli::Progress progress{"Racing Bullet", 4 * arenas.size()};
    std::vector<Heat> heats;
    for (const Arena& arena : arenas) {
        for (const Gathering gathering :
             {Gathering{64}, {64, crowded_square_metres}, {1024}, {1024, crowded_square_metres}}) {
            const auto workload =
                workload_on(arena, gathering, options.scaled(gathering.players > 64 ? 60 : 600));
            if (!workload) {
                return fail(workload.error());
            }
            std::vector<Entry> entries{{&*workload, bullet_contender},
                                       {&*workload, mover_contender},
                                       {&*workload, tick_contender}};
            if (const MakeContender jolt = find_jolt()) {
                entries.push_back({&*workload, jolt});
            }
            const std::vector<Lap> laps = race(entries);
            heats.push_back({arena.name, workload->starts.size(), gathering.square_metres_each > 0,
                             laps[0], laps[1], laps[2],
                             laps.size() > 3 ? std::optional{laps[3]} : std::nullopt});
            progress.advance();
        }
    }
    return heats;
}

Result<std::vector<RulesHeat>> compare_rules(const std::vector<Arena>& arenas,
                                             const Options& options) {
    std::vector<RulesHeat> heats;
    for (const Arena& arena : arenas) {
        for (const Gathering gathering : {Gathering{64}, {1024}}) {
            const auto latest =
                workload_on(arena, gathering, options.scaled(gathering.players > 64 ? 300 : 3000));
            if (!latest) {
                return fail(latest.error());
            }
            Workload first = *latest;
            first.scene = retuned(arena.scene, default_tuning(Rules{first_rules_version}),
                                  arena.scene.tick_rate)
                              .value();
            const std::vector<Lap> laps =
                race({{{&first, tick_contender}, {&*latest, tick_contender}}});
            heats.push_back({arena.name, first.starts.size(), laps[0], laps[1]});
        }
    }
    return heats;
}

Scaling measure_scaling(const Options& options) {
    constexpr float square_metres = 12;
    const std::size_t ticks = warm_up_ticks + options.scaled(600);
    const Scene terrain = scene_of(terrain_level(terrain_cells));
    const std::array workloads{
        make_workload(terrain, {100, square_metres}, ticks),
        make_workload(terrain, {1000, square_metres}, ticks), make_workload(terrain, {256}, ticks),
        make_workload(scene_of(terrain_level(tenfold_terrain_cells)), {256}, ticks)};
    std::array<Entry, workloads.size()> entries{};
    std::ranges::transform(workloads, entries.begin(), [](const Workload& workload) {
        return Entry{&workload, tick_contender};
    });
    const std::vector<Lap> laps = race(entries);
    return {laps[1].microseconds / laps[0].microseconds,
            laps[3].microseconds / laps[2].microseconds};
}

Result<> measure_server(const Scene& scene, const Options& options, Results& results) {
    constexpr std::size_t full_sessions = 16;
    const auto sessions =
        static_cast<std::uint32_t>(std::min(options.scaled(full_sessions), full_sessions));
    return measure_stages(scene, options.scaled(900))
        .and_then([&](auto stages) {
            results.stages = std::move(stages);
            return measure_against_floor(scene, sessions, options.scaled(360));
        })
        .map([&](FloorCost cost) { results.floor = cost; });
}

Result<Results> measure(const Options& options) {
    const auto arenas = arenas_for(options);
    if (!arenas) {
        return fail(arenas.error());
    }
    Results results;
    Result<> done;
    if (options.wants("race")) {
        done =
            run_heats(*arenas, options).map([&](auto heats) { results.heats = std::move(heats); });
    }
    if (done && options.wants("rules")) {
        done = compare_rules(*arenas, options).map([&](auto heats) {
            results.rules = std::move(heats);
        });
    }
    if (done && options.wants("scaling")) {
        results.scaling = measure_scaling(options);
    }
    if (done && options.wants("rewind")) {
        done =
            workload_on(arenas->front(), {64, crowded_square_metres}, options.scaled(1200))
                .map([&](const Workload& it) { results.rewind_microseconds = measure_rewind(it); });
    }
    if (done && options.wants("script")) {
        done = measure_script(options.scaled(3600)).map([&](auto cost) { results.script = cost; });
    }
    if (done && options.wants("platform")) {
        results.platform = measure_platform(options.scaled(1800));
    }
    if (done && options.wants("props")) {
        results.heaps = measure_heaps(options.scaled(200));
    }
    if (done && options.wants("server")) {
        done = measure_server(
            options.level.path.empty() ? scene_of(playground_level()) : arenas->front().scene,
            options, results);
    }
    if (done && options.wants("bots")) {
        const auto sessions =
            static_cast<std::uint32_t>(std::clamp(16 * options.effort, 2.0, 16.0));
        done = measure_bots(scene_of(playground_level()), sessions, options.scaled(600))
                   .map([&](auto costs) { results.bots = std::move(costs); });
    }
    // Each of these takes longer than all the other parts together, so it runs only when named.
    if (done && options.only == "explore") {
        results.explore = measure_exploring(std::min(options.effort, 1.0));
    }
    if (done && options.only == "interest") {
        done = measure_large_sessions(options.effort, options.scaled(600)).map([&](auto costs) {
            results.large_sessions = std::move(costs);
        });
    }
    return done.map([&] { return std::move(results); });
}

Result<cli::Exit> run(const Options& options, const cli::Context& context) {
    // The figures take standard output, in either form.
    return report::plan_outputs({{options.level.path}, {options.plot}}, {.json = true})
        .and_then([&](std::FILE* /*stream*/) { return measure(options); })
        .and_then([&](const Results& results) {
            (context.json ? print_json : print_text)(results);
            return options.plot.empty() ? Result<>{}
                                        : io::write_file(options.plot, chart_of(results));
        })
        .map([] { return cli::Exit::success; });
}

}  // namespace
}  // namespace footfall::bench

namespace footfall::commands {

cli::Command bench_command() {
    auto options = std::make_shared<bench::Options>();
    cli::Command command{
        .name = "bench",
        .summary = "Time the mover and the tick beside Bullet's character controller",
        .details =
            "All sides get the same level, capsules and inputs, and take turns in one run. Jolt's "
            "controller is one of them if the program was built with it. It "
            "also times the latest rules against the first, growth with players and triangles, a "
            "client's rewind, a game's script, a detailed platform, falling heaps of props, and "
            "the stages of a server's tick.",
        .examples = {"footfall bench",
                     "footfall bench --level arena.glb --only race --plot bench.svg"},
        .flags =
            {{"--level FILE", options->level.path, "A level, in place of the two generated ones"},
             {"--only race|rules|bots|scaling|rewind|script|platform|props|server|interest|explore",
              options->only,
              "Run one part alone; interest and explore are long, and run only in this way"},
             {"--effort X", options->effort, "Scales how many ticks are timed", {0.01, 100}},
             {"--plot FILE", options->plot, "Draw the results as SVG"}},
        .run = [options](const cli::Context& context) { return bench::run(*options, context); }};
    importer::add_unit_flags(command.flags, options->level);
    return command;
}

}  // namespace footfall::commands
