#include <cmath>

#include <fmt/format.h>

#include "tests/recording/match.hpp"
#include "tests/replay/project.hpp"
#include "tools/lib/scenario/run.hpp"
#include "tools/lib/scenario/shrink/shrink.hpp"
#include "tools/lib/scenario/writer.hpp"

namespace footfall::test {
namespace {

constexpr std::string_view no_falls =
    "[[expect]]\nplayer = \"all\"\nmin.position = [-50, -1, -50]\n";

std::string floor_obj(double left, double near, double right, double far) {
    return fmt::format("v {0} 0 {1}\nv {0} 0 {3}\nv {2} 0 {3}\nv {2} 0 {1}\nf -4 -3 -2 -1\n", left,
                       near, right, far);
}

std::string wall_obj(double x0, double z0, double x1, double z1) {
    return fmt::format("v {0} 0 {1}\nv {2} 0 {3}\nv {2} 6 {3}\nv {0} 6 {1}\nf -4 -3 -2 -1\n", x0,
                       z0, x1, z1);
}

/// A walled yard of 20 m. Its floor lacks a square of 1.5 m about (5.75, -5.75).
std::string yard_with_a_gap() {
    return floor_obj(-10, -10, 5, 10) + floor_obj(6.5, -10, 10, 10) + floor_obj(5, -10, 6.5, -6.5) +
           floor_obj(5, -5, 6.5, 10) + wall_obj(-10, -10, 10, -10) + wall_obj(10, -10, 10, 10) +
           wall_obj(10, 10, -10, 10) + wall_obj(-10, 10, -10, -10);
}

std::string mended_yard() {
    return yard_with_a_gap() + floor_obj(5, -6.5, 6.5, -5);
}

/// Player 3 paces for 20 s, and then goes round two corners into the gap. The others jump about.
constexpr std::string_view paced_fall = R"(ticks = "0:35"
[[player]]
count = 2
position = [-8, 0, 8]
input = [{ tick = 9, press = ["jump"] }, { tick = 1300, press = ["weapon1", "roll"] }]
[[player]]
position = [0, 0, 0]
input = [
  { tick = 0, move = [0, 1] }, { tick = "0:03", move = [0, -1] }, { tick = "0:06", move = [0, 0] },
  { tick = "0:12", press = ["jump"] }, { tick = "0:20", move = [0, 1], look = [0, 17] },
  { tick = "22.9s", look = [-90, 3] },
]
)";

struct Bug : Project {
    explicit Bug(std::string_view match = paced_fall, std::string_view head = "rules = 2\n") {
        folder.write("yard.obj", yard_with_a_gap());
        folder.write("no-falls.toml", no_falls);
        folder.write("match.toml", fmt::format("level = 'yard.obj'\n{}{}", head, match));
        run(0, {"run", "match.toml", "--record", "match.ffr", "--hashes-only"});
    }

    nlohmann::json shrink(Arguments flags = {}, int status = 0) const {
        flags.insert(flags.begin(), {"replay", "shrink", "match.ffr", "--expect", "no-falls.toml",
                                     "--output", "case.toml"});
        return json(status, flags);
    }
};

/// Coins lie in a row. The bug is that the third is worth 100.
constexpr std::string_view coin_game = R"(
local match = state.match { score = "int" }
local Coin = state.entity("coin", { worth = "int" }, { radius = 0.5 })
message("chat", { text = "text" })
function on.start()
  for i = 1, 3 do Coin.spawn { position = vec3(0, 0.5, -4 * i), worth = i == 3 and WORTH or 1 } end
end
function on.message() end
function Coin.touch(coin)
  match.score, coin.worth = match.score + coin.worth, 0
end
)";

std::string with_replaced(std::string_view text, std::string_view old, std::string_view now) {
    return std::string{text}.replace(text.find(old), old.size(), now);
}

}  // namespace

TEST_CASE("a fall in a match of 8 bots shrinks to one player, and passes once the gap is closed") {
    const Bug bug{"ticks = '1:15'\n[[player]]\nbot = 'mixed'\ncount = 8\n"};
    const nlohmann::json found = bug.shrink();
    CHECK(found["players"] == 1);
    CHECK(found["ticks"] < 10 * 60);
    CHECK(found["inputs"] <= 6);
    CHECK(found["copies"].empty());
    CHECK(contains(bug.read("case.toml"), "level = \"yard.obj\"\n"));

    const nlohmann::json miss = bug.json(1, {"run", "case.toml"})["scenarios"][0]["failures"][0];
    CHECK(miss == found["failure"]);
    CHECK(miss["player"] == 1);
    CHECK(std::hypot(miss["actual"][0].get<double>() - 5.75,
                     miss["actual"][2].get<double>() + 5.75) < 2);
    bug.folder.write("yard.obj", mended_yard());
    bug.run(0, {"run", "case.toml"});
}

TEST_CASE("the same recording always shrinks to the same file, which only --force replaces") {
    const Bug bug;
    CHECK(bug.shrink()["recorded_failure"]["player"] == 3);
    const std::string first = bug.read("case.toml");
    CHECK(contains(bug.shrink({}, 2)["error"].get<std::string>(), "--force"));
    bug.shrink({"--force"});
    CHECK(bug.read("case.toml") == first);

    bug.folder.write("case.toml", "[jump]\nheight = 2\n");
    CHECK(contains(bug.shrink({"--force"}, 2)["error"].get<std::string>(), "is not replaced"));
}

TEST_CASE("a level that cannot be found is written beside the scenario") {
    const Bug bug{paced_fall, "tick_rate = 30\ntuning.jump.height = 0.7\n"};
    std::filesystem::remove(bug.folder.path() / "yard.obj");
    CHECK(bug.shrink()["copies"] == nlohmann::json{"case.ffl"});
    for (const char* line : {"rules = 1\n", "tick_rate = 30\n", "jump.height = 0.7\n"}) {
        CHECK(contains(bug.read("case.toml"), line));
    }
    bug.run(1, {"run", "case.toml"});
    bug.folder.write("mended.obj", mended_yard());
    bug.run(0, {"run", "case.toml", "--level", "mended.obj"});
}

TEST_CASE("a recording that begins in mid-match shrinks too") {
    const Bug bug;
    bug.run(0,
            {"replay", "trim", "match.ffr", "--from", "0:21", "--output", "match.ffr", "--force"});
    CHECK(bug.shrink()["players"] == 1);
    bug.folder.write("yard.obj", mended_yard());
    bug.run(0, {"run", "case.toml"});
}

TEST_CASE("an expectation whose ticks cover the shrunk scenario is written with none") {
    const Bug bug;
    bug.folder.write(
        "no-falls.toml",
        "[[expect]]\ntick = '0:05'\nuntil = '0:34'\nplayer = 3\nmin.position.y = -1\n");
    bug.shrink();
    CHECK(bug.read("case.toml")
              .ends_with("[[expect]]\nplayer = 1\nmin.position = [-inf, -1, -inf]\n"));
}

TEST_CASE("there is nothing to shrink in a sound recording, or on a mended level") {
    const Bug bug;
    bug.folder.write("mended.obj", mended_yard());
    CHECK(contains(
        bug.shrink({"--level", "mended.obj", "--budget", "20000"}, 2)["error"].get<std::string>(),
        "may have mended it already"));
    bug.folder.write("no-falls.toml", "[[expect]]\nno_event = 'punch'\n");
    CHECK(contains(bug.shrink({}, 2)["error"].get<std::string>(), "nothing to shrink"));
    CHECK_FALSE(std::filesystem::exists(bug.folder.path() / "case.toml"));
}

TEST_CASE("a way through a wall shrinks to a start on the near side of it") {
    // The floor goes on for 2 m beyond the wall, so the last firm ground is outside.
    const auto level = [](double slit) {
        return floor_obj(-10, -12, 10, 30) + wall_obj(-10, -10, -slit, -10) +
               wall_obj(slit, -10, 10, -10);
    };
    const Bug bug;
    bug.folder.write("yard.obj", level(0.5));
    bug.folder.write("match.toml", R"(level = "yard.obj"
ticks = "0:25"
player = [{ position = [0, 0, 25], input = [{ tick = 0, move = [0, 1] }] }])");
    bug.run(0, {"run", "match.toml", "--record", "match.ffr", "--force"});
    CHECK(bug.shrink()["ticks"] < 5 * 60);
    bug.folder.write("yard.obj", level(0));
    bug.run(0, {"run", "case.toml"});
}

TEST_CASE("a fault that needs a platform's phase keeps the tick that it began in") {
    // The lid covers the gap at first, and has slid off it after 20 s.
    const Bug bug{
        fmt::format("platform = [{{ size = [3, 0.1, 3], path = [[5.75, -0.05, -5.75], "
                    "[5.75, -0.05, 5]], speed = 0.1 }}]\n{}",
                    paced_fall)};
    CHECK(bug.shrink()["ticks"] < 10 * 60);
    CHECK(contains(bug.read("case.toml"), "\nfirst_tick = 1"));
    bug.run(1, {"run", "case.toml"});
}

TEST_CASE(
    "a script's bug shrinks to a scenario of its game, and passes once the script is mended") {
    const Project project;
    std::filesystem::create_directories(project.folder.path() / "coins/levels");
    project.folder.write("coins/game.lua", with_replaced(coin_game, "WORTH", "100"));
    project.folder.write("coins/levels/field.obj", floor_obj(-40, -40, 40, 40));
    project.folder.write("score.toml", "[[expect]]\nmax.match.score = 3\n");
    project.folder.write("match.toml", R"(game = "coins"
tick_rate = 20
ticks = "0:14"
message = [{ tick = "0:09", player = 1, name = "chat", fields = { text = "Hello" } }]
player = [{ position = [30, 0, 30], input = [{ tick = "0:08", press = ["jump"] }] },
          { position = [0, 0, 0], input = [{ tick = "0:05", move = [0, 1] }] }]
)");
    project.run(0, {"run", "match.toml", "--record", "coins/recordings/match.ffr"});
    const nlohmann::json found =
        project.json(0, {"replay", "shrink", "coins/recordings/match.ffr", "--expect", "score.toml",
                         "--output", "coins/scenarios/case.toml"});
    CHECK(found["players"] == 1);
    CHECK(found["ticks"] < 5 * 20);
    const std::string text = project.read("coins/scenarios/case.toml");
    CHECK(contains(text, "game = \"..\"\nlevel = \"field\"\ntick_rate = 20\nticks"));
    CHECK_FALSE(contains(text, "Hello"));
    project.run(1, {"run", "coins/scenarios"});
    project.folder.write("coins/game.lua", with_replaced(coin_game, "WORTH", "1"));
    project.run(0, {"run", "coins/scenarios"});

    // The recorded script is now nowhere else.
    CHECK(project.json(0, {"replay", "shrink", "coins/recordings/match.ffr", "--expect",
                           "score.toml", "--output", "case.toml"})["copies"] ==
          nlohmann::json{"case.game/game.lua"});
    project.run(1, {"run", "case.toml"});
    project.run(0, {"run", "case.toml", "--game", "coins"});
}

TEST_CASE("the input is kept where the fault is that something did not happen") {
    // A jump of 0.7 m does not reach 1 m. With no jump, the scenario could never pass.
    const Bug bug{paced_fall, "rules = 2\ntuning.jump.height = 0.7\n"};
    bug.folder.write("no-falls.toml",
                     "[[expect]]\nplayer = 3\ntick = '0:12.35'\nmin.position = [-inf, 1, -inf]\n");
    const nlohmann::json found = bug.shrink();
    CHECK(found["players"] == 1);
    CHECK(found["ticks"] < 5 * 60);
    bug.run(1, {"run", "case.toml"});
    bug.run(0, {"run", "case.toml", "--tuning", "higher.toml"});
}

TEST_CASE("a recording of the first release shrinks") {
    const Project project;
    project.folder.write("hit.toml", "[[expect]]\nno_event = 'hit'\n");
    const nlohmann::json found =
        project.json(0, {"replay", "shrink", source_path("tests/compatibility/v1/matches/bots.ffr"),
                         "--expect", "hit.toml", "--output", "case.toml"});
    CHECK(found["players"] == 2);
    CHECK(contains(project.read("case.toml"), "rules = 1\n"));
    project.run(1, {"run", "case.toml"});
}

TEST_CASE("a scenario shrinks as a recording does") {
    const Bug bug;
    const auto file = bug.folder.write("long.toml", bug.read("match.toml") + std::string{no_falls});
    const scenario::Shrunk shrunk = must(scenario::shrink(must(scenario::read_scenario(file))));
    CHECK(shrunk.scenario.player_count() == 1);
    CHECK(shrunk.scenario.ticks < 5 * 60);
    CHECK(must(scenario::run(shrunk.scenario, {})).misses.at(0).tick == shrunk.miss.tick);
}

TEST_CASE("a written scenario plays and checks as the one that it was written from") {
    const Project project;
    std::size_t count = 0;
    for (const char* folder : {"examples/games/ctf/scenarios", "examples/games/race/scenarios",
                               "examples/games/waves/scenarios"}) {
        for (const auto& entry : std::filesystem::directory_iterator{source_path(folder)}) {
            CAPTURE(entry.path());
            scenario::StagePlan plan;
            const auto load = [&](const scenario::StagePlan& read) {
                return load_stage(plan = read);
            };
            const auto first = must(scenario::parse_scenario(contents_of(entry), entry, load));
            if (first.ticks > 1000 || !plan.platforms.empty() || !plan.props.empty()) {
                continue;
            }
            const std::string text = scenario_text(first, plan, "Two\nlines");
            const auto second = must(scenario::parse_scenario(text, entry, load));
            CHECK(scenario_text(second, plan, "Two\nlines") == text);
            const scenario::Outcome outcome = must(scenario::run(second, {}));
            CHECK(outcome.hash == must(scenario::run(first, {})).hash);
            CHECK(outcome.ok());
            ++count;
        }
    }
    CHECK(count >= 8);
}

}  // namespace footfall::test
