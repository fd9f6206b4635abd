#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "tests/replay/project.hpp"
#include "tools/lib/io/phrases.hpp"
#include "tools/lib/io/ticks.hpp"

namespace footfall::test {
namespace {

using nlohmann::json;

std::vector<json> json_lines(const std::string& text) {
    std::vector<json> lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(json::parse(line));
    }
    return lines;
}

/// The misses of a scenario with these expectations after it.
json failures_of(const Project& project, std::string_view head, std::string_view expectations) {
    project.folder.write("s.toml", fmt::format("{}\n[[expect]]\n{}", head, expectations));
    const Finished finished =
        run_footfall({"run", "s.toml", "--json"}, {.folder = project.folder.path()});
    REQUIRE_MESSAGE(finished.status <= 1, finished.err);
    return json::parse(finished.out)["scenarios"][0]["failures"];
}

std::string refusal_in(const Project& project, std::string_view text) {
    project.folder.write("s.toml", text);
    return project.run(2, {"run", "s.toml"}).err;
}

}  // namespace

TEST_CASE("a time names the tick that is so many seconds in") {
    CHECK(io::tick_named("2:35", 60) == 155 * 60);
    CHECK(io::tick_named("90:00", 30) == 5400 * 30);
    CHECK(io::tick_named("1:02:03.5", 20) == 3723 * 20 + 10);
    CHECK(io::tick_named("12.50 s", 60) == 750);
    CHECK(io::tick_named("1200", 60) == 1200);
    for (const char* text : {"", "s", "2:5", "2:60", "1:2:03", ":30", "2:", "-1", "1.5", "1e3s",
                             "2:35s", "1:00:00:00", "2,5s", "99999999999999999999s"}) {
        CHECK_MESSAGE(!io::tick_named(text, 60), text);
    }
    for (const std::uint32_t rate : {20U, 60U, 100U, 144U, 240U}) {
        for (std::uint64_t tick = 0; tick < 2'000'000; tick += tick / 50 + 1) {
            REQUIRE(io::tick_named(io::clock_text(tick, rate), rate) == tick);
        }
    }
}

TEST_CASE("a scenario takes a time for each tick, at its own rate") {
    const Project project;
    constexpr std::string_view head = R"(tick_rate = 30
ticks = "0:04"
player = [{ join = "0.5s", leave = 00:00:03, position = [0, 0, 0], input = [{ tick = "0:01", press = ["jump"] }] }])";
    for (const char* met : {"tick = 15\nevent = 'join'", "tick = 30\nevent = 'jump'",
                            "tick = 90\nevent = 'leave'", "until = '0:00.97'\nno_event = 'jump'"}) {
        CHECK_MESSAGE(failures_of(project, head, met).empty(), met);
    }
    CHECK(failures_of(project, head, "until = '0:01'\nno_event = 'jump'")[0]["tick"] == 30);
    CHECK(contains(refusal_in(project, "ticks = 2:35"), R"(a time needs quotes; write "2:35")"));
    CHECK(contains(refusal_in(project, "ticks = '2:5'"), R"(a time such as "2:35")"));
    CHECK(
        contains(refusal_in(project, "ticks = 60\nexpect = [{ tick = '0:02', no_event = 'hit' }]"),
                 "(ticks 0 to 59), not 0:02.00 (tick 120)"));
}

TEST_CASE("a scenario may begin at any tick, with gaps between its ids") {
    const Project project;
    project.folder.write("s.toml", R"(first_tick = "0:10"
ticks = 2
seed = "18446744073709551615"
platform = [{ size = [1, 1, 1], path = [[0, 50, 0], [100, 50, 0]], speed = 2 }]
player = [{ id = 4, count = 2 }, { id = 9 }, {}]
expect = [{ player = 9, tick = 601, id = 9 }])");
    const json line =
        json_lines(project.run(0, {"run", "s.toml", "--trace", "-", "--record", "s.ffr"}).out)[0];
    CHECK(line["tick"] == 600);
    CHECK(line["platforms"][0]["position"][0].get<double>() == doctest::Approx(2 * 601 / 60.0));
    CHECK(line["players"][1]["id"] == 5);
    CHECK(line["players"][3]["id"] == 10);
    project.run(0, {"replay", "verify", "s.ffr"});
    CHECK(
        contains(refusal_in(project, "ticks = 1\nplayer = [{ id = 4 }, { id = 4 }]"), "from 5 to"));
    CHECK(contains(
        refusal_in(project,
                   "ticks = 1\nplayer = [{ id = 4 }]\nexpect = [{ player = 2, health = 1 }]"),
        "the match has no player 2"));
}

TEST_CASE("expectations check props, from where a pose puts them") {
    const Project project;
    constexpr std::string_view head = R"(level = "floor.obj"
ticks = 200
prop = [{ position = [0, 0.5, 0] }, { position = [5, 0.5, 0] }]
pose = [{ prop = 2, position = [5, 3, -9] }])";
    CHECK(failures_of(project, head,
                      "prop = 2\ntick = 199\nposition = [5, 0.5, -9]\nwithin = 0.1\nasleep = true")
              .empty());
    CHECK(failures_of(project, head, "prop = 'all'\ncount = 2\nmin.position = [-1, 0.3, -10]")
              .empty());
    const json miss = failures_of(project, head, "prop = 'all'\nmax.position = [9, 1, 9]")[0];
    CHECK(miss["prop"] == 2);
    CHECK(miss["player"].is_null());
    CHECK(contains(project.run(1, {"run", "s.toml"}).out, "prop 2's position is not as expected"));
    CHECK(contains(
        refusal_in(project, fmt::format("{}\nexpect = [{{ prop = 1, health = 1 }}]", head)),
        R"(unknown key "health")"));
}

TEST_CASE("an event counts only with the trigger and the fields that are named") {
    const Project project;
    project.folder.write("course.obj", R"(o floor
v -3 0 -9
v -3 0 5
v 3 0 5
v 3 0 -9
f -4 -3 -2 -1
o trigger_near
v -3 0 -2
v 3 0 -2
v 3 3 -2
v -3 3 -2
f -4 -3 -2 -1
o trigger_behind
v -3 0 4
v 3 0 4
v 3 3 4
v -3 3 4
f -4 -3 -2 -1
)");
    constexpr std::string_view head = R"(level = "course.obj"
ticks = "0:10"
player = [{ position = [0, 0, 0], input = [{ tick = 0, move = [0, 1] }] }])";
    const auto fails = [&](std::string_view text) {
        return !failures_of(project, head, text).empty();
    };
    CHECK_FALSE(fails("event = 'trigger_enter'\ntrigger = 'trigger_near'"));
    CHECK(fails("event = 'trigger_enter'\ntrigger = 'trigger_behind'"));
    CHECK(fails("no_event = 'trigger_leave'\ntrigger = 'trigger_near'"));
    CHECK_FALSE(fails("no_event = 'trigger_leave'\ntrigger = 'trigger_behind'"));
    CHECK(fails("no_event = 'death'\nfields = { other = 'none' }"));
    CHECK_FALSE(fails("no_event = 'death'\nfields = { other = 1 }"));
    CHECK(contains(
        refusal_in(
            project,
            fmt::format("{}\nexpect = [{{ event = 'trigger_enter', trigger = 'trigger_naer' }}]",
                        head)),
        R"(did you mean "trigger_near")"));
}

TEST_CASE("verify holds a recording against a file of expectations") {
    const Project project;
    project.record("slide.ffr", {"--hashes-only"});
    project.folder.write("met.toml", "[[expect]]\nplayer = 1\ntick = 400\nevent = 'jump'\n");
    CHECK(contains(project.run(0, {"replay", "verify", "slide.ffr", "--expect", "met.toml"}).out,
                   "1 expectation met"));
    project.folder.write("broken.toml",
                         "\xEF\xBB\xBF[[expect]]\r\nplayer = 'all'\r\nno_event = 'jump'\r\n");
    const json verdict =
        project.json(1, {"replay", "verify", "slide.ffr", "--expect", "broken.toml"});
    CHECK(verdict["recordings"][0]["divergence"].is_null());
    CHECK(verdict["recordings"][0]["failures"][0]["tick"] == 400);
    CHECK(verdict["recordings"][0]["failures"][0]["player"] == 1);

    project.run(0, {"replay", "trim", "slide.ffr", "--from", "0:07", "--output", "late.ffr"});
    project.run(0, {"replay", "verify", "late.ffr", "--expect", "broken.toml"});
    CHECK(contains(project.run(2, {"replay", "verify", "late.ffr", "--expect", "met.toml"}).err,
                   "met.toml:3:8: tick must be a whole number from 420 to 699"));
    CHECK(contains(project.run(2, {"replay", "verify", "late.ffr", "--expect", "slide.toml"}).err,
                   "no [[expect]]"));
}

TEST_CASE("a forbidden event and a forgotten header are each told of in words") {
    const Project project;
    project.record("slide.ffr");
    const Arguments verify{"replay", "verify", "slide.ffr", "--expect", "e.toml"};
    project.folder.write("e.toml", "no_event = 'jump'\n");
    CHECK(contains(project.run(2, verify).err, "each expectation begins with that line"));
    project.folder.write("e.toml", "[[expect]]\nno_event = 'jump'\n");
    CHECK(contains(project.run(1, verify).out, "expected  no such event\n    actual    \"jump\""));
}

TEST_CASE("export gives the events alone, or the commands") {
    const Project project;
    project.record("slide.ffr");
    std::vector<json> expected;
    for (const json& line : json_lines(project.run(0, {"replay", "export", "slide.ffr"}).out)) {
        if (!line["events"].empty()) {
            expected.push_back({{"tick", line["tick"]}, {"events", line["events"]}});
        }
    }
    CHECK(expected.size() >= 3);
    CHECK(json_lines(project.run(0, {"replay", "export", "slide.ffr", "--events"}).out) ==
          expected);

    const auto commands = [&](const char* from, const char* to) {
        return json_lines(
            project
                .run(0, {"replay", "export", "slide.ffr", "--commands", "--from", from, "--to", to})
                .out);
    };
    CHECK(commands("0", "0").at(0)["joins"][1] ==
          json::parse(R"({"player": 2, "position": [5, 0, 0], "params": {}})"));
    const std::vector<json> late = commands("400", "0:07");
    CHECK(late.size() == 21);
    CHECK(late.at(0)["commands"] == json::parse(R"([
        {"player": 1, "move": [0, 1], "look": [0, 0], "hold": [], "press": ["jump"], "rewind": 0},
        {"player": 2, "move": [0, 1], "look": [0, 0], "hold": ["run"], "press": [], "rewind": 0}])"));
    CHECK(contains(project.run(2, {"replay", "export", "slide.ffr", "--from", "0:30"}).err,
                   "0:30 (tick 1800), but the recording has ticks 0 to 699"));
}

TEST_CASE("a file of the wrong kind is named for what it is") {
    const Project project;
    project.record("slide.ffr");
    project.run(0, {"level", "floor.obj", "--cook", "floor.ffl"});
    for (const Arguments& arguments : {Arguments{"run", "slide.ffr"},
                                       {"run", "slide.toml", "--tuning", "slide.ffr"},
                                       {"run", "slide.toml", "--level", "slide.ffr"}}) {
        const std::string error = project.run(2, arguments).err;
        CHECK(contains(error, "this is a recording"));
        CHECK_FALSE(contains(error, "UTF-8"));
    }
    CHECK(contains(project.run(2, {"run", "floor.ffl"}).err, "this is a level"));
}

TEST_CASE("a path with backslashes gets a hint, however TOML reads it") {
    const Project project;
    for (const char* line : {R"(level = "levels\arena.obj")", R"(level = "levels\new.obj")",
                             R"(level = "C:\Users\ada\arena.obj")", R"(level = 'levels\arena.obj')",
                             R"(level = "levels\\arena.obj")", R"(game = '..\game')"}) {
        CHECK_MESSAGE(
            contains(refusal_in(project, fmt::format("ticks = 1\n{}\n", line)), "forward slashes"),
            line);
    }
    CHECK_FALSE(contains(refusal_in(project, "ticks = 1\nlevel = 'gone.obj'\n"), "slashes"));
}

TEST_CASE("only a field that is a noun is said to be someone's") {
    const Project project;
    failures_of(project, "ticks = 1\nplayer = [{}]", "grounded = false");
    CHECK(contains(project.run(1, {"run", "s.toml"}).out,
                   R"(the field "grounded" of player 1 is not)"));

    CHECK(io::field_phrase("the match", "match.score") == R"(the field "score" of the match)");

    project.folder.write("none.toml", "level = 'floor.obj'\nticks = 1\n");
    project.folder.write("one.toml",
                         project.read("none.toml") + "prop = [{ position = [0, 1, 0] }]");
    project.run(0, {"run", "none.toml", "--record", "none.ffr"});
    project.run(0, {"run", "one.toml", "--record", "one.ffr"});
    CHECK(contains(project.run(1, {"replay", "diff", "none.ffr", "one.ffr"}).out,
                   "in the presence of prop 1"));
}

TEST_CASE("diff shows each recording's positions in its own level's coordinates") {
    const Project project;
    for (const auto& [name, x] : {std::pair{"near", 2}, {"far", 100'003}}) {
        project.folder.write(
            "at.obj", fmt::format("v {0} 0 -9\nv {0} 0 9\nv {1} 0 9\nv {1} 0 -9\nf 1 2 3 4\n",
                                  x - 5, x + 20));
        project.folder.write(
            "s.toml",
            fmt::format("level = 'at.obj'\nticks = 1\nplayer = [{{ position = [{}, 0, 0] }}]", x));
        project.run(0, {"run", "s.toml", "--record", fmt::format("{}.ffr", name)});
    }
    const json divergence =
        project.json(1, {"replay", "diff", "near.ffr", "far.ffr"})["divergence"];
    CHECK(divergence["expected"][0] == 2);
    CHECK(divergence["actual"][0] == 100'003);
}

}  // namespace footfall::test
