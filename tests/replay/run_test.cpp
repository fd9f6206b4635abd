#include <algorithm>

#include "tests/replay/project.hpp"

namespace footfall::test {

TEST_CASE("the example scenarios meet their expectations") {
    const auto result = Project{}.json(0, {"run", source_path("examples/scenarios").string()});
    CHECK(result["scenarios"].size() >= 5);
}

TEST_CASE("run --trace - writes the trace and nothing else to standard output") {
    const Project project;
    const std::string trace = project.run(0, {"run", "slide.toml", "--trace", "-"}).out;
    CHECK(std::ranges::count(trace, '\n') == 700);
    CHECK(trace.starts_with(R"({"tick": 0, "hash": ")"));
    CHECK(trace.ends_with("}\n"));
    project.run(2, {"run", "slide.toml", "--trace", "-", "--json"});
}

TEST_CASE("an unmet expectation exits 1, with expected beside actual, and in JUnit") {
    const Project project;
    project.folder.write("a <b>.toml",
                         "ticks = 5\n[[player]]\n[[expect]]\ntick = 4\nhealth = 80\n");
    project.folder.write("broken.toml", "ticks = \n");
    const Finished failed = project.run(1, {"run", "a <b>.toml", "slide.toml"});
    CHECK(contains(failed.out,
                   "  a <b>.toml:3: tick 4, player 1, health\n"
                   "    expected  80  within 0.01\n"
                   "    actual    100  off by 20\n"));
    CHECK(contains(failed.out, "1 passed, 1 failed"));

    project.run(2, {"run", "a <b>.toml", "broken.toml", "slide.toml", "--junit", "out/j.xml"});
    const std::string junit = project.read("out/j.xml");
    CHECK(contains(junit, R"(tests="3" failures="1" errors="1")"));
    CHECK(contains(junit, R"(name="a &lt;b&gt;.toml")"));
}

TEST_CASE("run --plot draws each state that occurred") {
    const Project project;
    project.run(0, {"run", "slide.toml", "--plot", "p.svg"});
    const std::string svg = project.read("p.svg");
    for (const char* state : {">walk<", ">run<", ">slide<", ">jump<", ">fall<"}) {
        CHECK(contains(svg, state));
    }
    CHECK_FALSE(contains(svg, ">roll<"));
}

TEST_CASE("run loses no file: it refuses to replace a recording or a scenario") {
    const Project project;
    project.folder.write("old.ffr", "precious");
    CHECK(
        contains(project.run(2, {"run", "slide.toml", "--record", "old.ffr"}).err, "file exists"));
    project.run(2, {"run", "slide.toml", "--trace", "old.ffr"});
    project.run(2, {"run", "--junit", "decay.toml", "slide.toml"});
    CHECK(project.read("old.ffr") == "precious");
    CHECK(project.read("decay.toml").starts_with("[slide]"));

    project.record("old.ffr", {"--force"});
    project.record("new.ffr");
    CHECK((project.read("old.ffr") == project.read("new.ffr")));
}

TEST_CASE("no output replaces an input or another output, however its path is spelled") {
    const Project project;
    const std::string scenario = project.read("slide.toml");
    project.folder.write("plain", scenario);
    project.record("match");
    const std::string recording = project.read("match");
    std::filesystem::create_symlink("match", project.folder.path() / "link");
    for (const Arguments& arguments :
         std::vector<Arguments>{{"run", "slide.toml", "--record", "slide.toml", "--force"},
                                {"run", "plain", "--trace", "./plain"},
                                {"run", "plain", "--junit", "plain"},
                                {"replay", "export", "match", "--output", "link"},
                                {"replay", "verify", "link", "--junit", "match"},
                                {"replay", "diff", "match", "match", "--plot", "match"}}) {
        CHECK(contains(project.run(2, arguments).err, "it is an input"));
    }
    project.run(2, {"run", "plain", "--record", "floor.obj", "--force"});
    project.run(2, {"replay", "trim", "match", "--output", "slide.toml", "--force"});
    CHECK(project.read("slide.toml") == scenario);
    CHECK(project.read("plain") == scenario);
    CHECK((project.read("match") == recording));
    CHECK(contains(project.run(2, {"run", "plain", "--record", "new", "--trace", "./new"}).err,
                   "two outputs name this file"));
}

TEST_CASE("bots give the commands of the golden recording, whichever compiler built them") {
    const Project project;
    project.run(0, {"run", source_path("tests/golden/bots.toml").string(), "--record", "now.ffr",
                    "--hashes-only"});
    project.run(0, {"replay", "diff", source_path("tests/golden/bots.ffr").string(), "now.ffr"});
}

TEST_CASE("a miss in JSON has both values as the trace writes them") {
    const Project project;
    project.folder.write("roll.toml", R"(ticks = 9
        player = [{ input = [{ tick = 5, press = ["roll"] }] }]
        expect = [{ tick = 8, direction = "none" }])");
    CHECK(project.json(1, {"run", "roll.toml"})["scenarios"][0]["failures"][0] ==
          nlohmann::json::parse(R"({"line": 3, "tick": 8, "player": 1, "field": "direction",
                                    "expected": null, "actual": "back"})"));
}

TEST_CASE("--scale changes the units of a scenario's level") {
    const Project project;
    project.folder.write("high.obj", "v -9 4 -9\nv -9 4 9\nv 9 4 9\nv 9 4 -9\nf 1 2 3 4\n");
    project.folder.write("drop.toml", R"(level = "high.obj"
        ticks = 60
        player = [{ position = [0, 4, 0] }]
        expect = [{ tick = 59, position = [0, 2, 0] }])");
    project.run(1, {"run", "drop.toml"});
    project.run(0, {"run", "drop.toml", "--scale", "0.5"});

    project.folder.write("half.toml", "scale = 0.5\n" + project.read("drop.toml"));
    project.run(0, {"run", "half.toml"});
    project.run(1, {"run", "half.toml", "--scale", "1"});
}

TEST_CASE("a disk that is full fails the run") {
    CHECK(contains(Project{}.run(2, {"run", "slide.toml", "--trace", "/dev/full"}).err,
                   "/dev/full: cannot write it: No space left on device"));
}

TEST_CASE("tuning prints what a preset and a file amount to") {
    const auto tuning =
        Project{}.json(0, {"tuning", "--preset", "action", "--tuning", "higher.toml"});
    CHECK(tuning["move"]["run_speed"] == 10);
    CHECK(tuning["jump"]["height"] == 1.3);
    CHECK(tuning["wall"]["enabled"] == true);
}

}  // namespace footfall::test
