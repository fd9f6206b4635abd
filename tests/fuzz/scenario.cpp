// Our layer over TOML: the text as a tuning file, and as a scenario whose first ticks are played.
// Words: tools/lib/scenario tools/lib/tuning sim/state

#include <cassert>

#include "tools/lib/io/text.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"
#include "tools/lib/scenario/match.hpp"
#include "tools/lib/tuning/tuning_table.hpp"

namespace footfall::scenario {
namespace {

constexpr std::string_view fuzzed_game = R"(
local match = state.match { score = { "int", count = 2 }, title = "text" }
state.player { home = "vec3", rival = "player", speed = "number" }
local Flag = state.entity("flag", { carrier = "player" })
local said = event("said", { by = "player", text = "text" })
message("chat", { text = "text" })
button "dash"
class("scout", {})
function on.start() Flag.spawn {} end
function on.message(p, _, fields) said { by = p, text = fields.text } finish { score = match.score } end
function bots.think(p) p:attack(p:nearest_enemy()) end
)";

/// On a floor and with a script of its own: the files that the scenario names are never opened.
Result<Stage> bare_stage(const StagePlan& plan) {
    importer::LoadedLevel floor;
    add_box(floor.level.mesh, {{-20, -1, -20}, {20, 0, 20}});
    return tuning::changed(default_tuning(), plan.tuning)
        .and_then(
            [&](const Tuning& tuning) { return furnished_scene(plan, tuning, std::move(floor)); })
        .and_then([&](const Scene& scene) {
            return plan.game.empty() ? scene
                                     : with_script(scene, {{"in.toml", std::string{fuzzed_game}}});
        })
        .map([](Scene&& scene) { return Stage{std::move(scene)}; });
}

void play(const Scenario& scenario) {
    if (scenario.player_count() > 16) {
        return;
    }
    Result<Match> match = Match::start(scenario);
    ExpectationChecker checker{scenario};
    while (match && !match->at_end() && match->world().tick < 12) {
        match->step();
        checker.watch(match->world());
    }
    assert(!match || report::trace_line(match->world(), match->scene()).ends_with("}\n"));
}

}  // namespace
}  // namespace footfall::scenario

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    const Result<std::string> text = io::decode_text({data, data + size});
    if (!text) {
        return 0;
    }
    const auto tuning = io::parse_toml(*text, "in.toml").and_then([](const toml::table& table) {
        return tuning::tuning_changes_from(table, "in.toml");
    });
    assert(tuning || tuning.error().message.starts_with("in.toml:"));
    const auto parsed = scenario::parse_scenario(*text, "in.toml", scenario::bare_stage);
    assert(parsed || parsed.error().message.starts_with("in.toml:"));
    if (parsed) {
        scenario::play(*parsed);
    }
    return 0;
}
