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

/// On a floor of its own: the level that the scenario names is never opened.
void play(const Scenario& scenario) {
    const Result<Tuning> tuning = tuning::changed(default_tuning(), scenario.tuning);
    if (!tuning || scenario.player_count() > 16) {
        return;
    }
    importer::LoadedLevel floor;
    add_box(floor.level.mesh, {{-20, -1, -20}, {20, 0, 20}});
    Result<Match> match = Match::start(scenario, *tuning, std::move(floor));
    ExpectationChecker checker{scenario.expectations};
    while (match && !match->at_end() && match->world().tick < 12) {
        match->step();
        checker.watch(match->world(), *match->scene().level);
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
    const auto parsed = scenario::parse_scenario(*text, "in.toml");
    assert(parsed || parsed.error().message.starts_with("in.toml:"));
    if (parsed) {
        scenario::play(*parsed);
    }
    return 0;
}
