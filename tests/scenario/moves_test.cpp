#include <nlohmann/json.hpp>

#include "tests/recording/match.hpp"
#include "tests/support/files.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"
#include "tools/lib/scenario/match.hpp"

namespace footfall::test {

TEST_CASE("a scenario crouches, grabs and climbs, and its trace names the surface") {
    const TempFolder folder;
    folder.write("rink.obj", R"(o rink-surface-ice
        v -9 0 -9
        v -9 0 9
        v 9 0 9
        v 9 0 -9
        f 1 2 3 4
        o ladder
        v 5.7 0 -1
        v 6.3 0 -1
        v 6.3 9 -1
        v 5.7 9 -1
        f 5 6 7 8
        )");
    const auto scenario = must(scenario::read_scenario(folder.write("s.toml", R"(
        level = "rink.obj"
        ticks = 60
        tuning = { preset = "adventure", surface.ice.speed = 0.5 }
        player = [
          { position = [-5, 0, 0], input = [{ tick = 0, hold = ["crouch"], move = [0, 1] }] },
          { position = [0, 0, 0], input = [{ tick = 9, press = ["grab"] }] },
          { position = [0, 0, -0.8] },
          { position = [6, 0, -0.6], input = [{ tick = 0, move = [0, 1] }] },
        ]
        expect = [
          { tick = 59, player = 1, surface = "ice" },
          { tick = 59, player = 4, surface = "none" },
          { tick = 59, player = 2, surface = "mud" },
        ])")));
    auto match = must(scenario::Match::start(scenario));
    scenario::ExpectationChecker checker{scenario};
    while (!match.at_end()) {
        match.step();
        checker.watch(match.world());
    }
    REQUIRE(checker.misses().size() == 1);
    CHECK(checker.misses()[0].actual == R"("ice")");
    const auto players =
        nlohmann::json::parse(report::trace_line(match.world(), match.scene()))["players"];
    CHECK(players[0]["state"] == "crouch");
    CHECK(players[0]["surface"] == "ice");
    CHECK(players[0]["ground_speed"].get<double>() == doctest::Approx(0.5).epsilon(0.01));
    CHECK(players[1]["state"] == "grab");
    CHECK(players[2]["state"] == "grabbed");
    CHECK(players[3]["state"] == "ladder");
    CHECK(players[3]["surface"].is_null());
}

}  // namespace footfall::test
