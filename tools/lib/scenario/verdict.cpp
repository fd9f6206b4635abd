#include "tools/lib/scenario/verdict.hpp"

#include <fmt/format.h>

#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/scenario/miss_report.hpp"

namespace footfall::scenario {
namespace {

using Json = nlohmann::ordered_json;
using report::TestCase;

std::string verdict_of(const Scenario& scenario, const Outcome& outcome) {
    if (!outcome.script_failures.empty()) {
        return "the script failed: " +
               game::failure_text(scenario.stage.game, outcome.script_failures.front());
    }
    if (!outcome.misses.empty()) {
        return headline_of(outcome.misses.front());
    }
    return fmt::format("{}, {} met", io::counted(scenario.ticks, "tick"),
                       io::counted(scenario.expectations.size(), "expectation"));
}

report::Checked summarise(const Scenario& scenario, const Outcome& outcome) {
    TestCase test{.name = scenario.file.string(),
                  .outcome = outcome.ok() ? TestCase::Outcome::passed : TestCase::Outcome::failed,
                  .message = io::printable(verdict_of(scenario, outcome))};
    Json json{{"path", test.name},
              {"ok", outcome.ok()},
              {"ticks", scenario.ticks},
              {"hash", report::hash_text(outcome.hash)},
              {"expectations", scenario.expectations.size()},
              {"failures", Json::array()},
              {"script_errors", Json::array()},
              {"fell_out", to_json(outcome.falls)}};
    for (const ScriptFailure& failure : outcome.script_failures) {
        if (&failure != outcome.script_failures.data()) {
            test.details +=
                "  " + io::printable(game::failure_text(scenario.stage.game, failure)) + '\n';
        }
        json["script_errors"].push_back(failure_json(failure));
    }
    for (const Miss& miss : outcome.misses) {
        test.details += miss_text(test.name, miss);
        json["failures"].push_back(miss_json(miss));
    }
    if (outcome.falls.count > 0) {
        test.details += "  " + to_text(outcome.falls) + '\n';
    }
    return {std::move(test), std::move(json)};
}

}  // namespace

Json failure_json(const ScriptFailure& failure) {
    return {{"file", failure.file},
            {"line", failure.line},
            {"tick", failure.tick},
            {"message", failure.message}};
}

report::Checked verdict_on(const std::filesystem::path& file, const Result<Scenario>& read,
                           const Outputs& outputs) {
    const Result<Outcome> outcome =
        read.and_then([&](const Scenario& scenario) { return run(scenario, outputs); });
    if (outcome) {
        return summarise(*read, *outcome);
    }
    const std::string& message = outcome.error().message;
    return {{.name = file.string(), .outcome = TestCase::Outcome::error, .message = message},
            {{"path", file.string()}, {"ok", false}, {"error", message}}};
}

}  // namespace footfall::scenario
