#include <csignal>
#include <sstream>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {
namespace {

/// The tick of the first jump in a recording's trace.
std::uint64_t first_jump_in(const std::string& recording) {
    std::istringstream trace{run_footfall({"replay", "export", recording}).out};
    for (std::string line; std::getline(trace, line);) {
        if (!contains(line, "\"jump\"")) {
            continue;
        }
        const nlohmann::json tick = nlohmann::json::parse(line);
        for (const nlohmann::json& event : tick.at("events")) {
            if (event.at("type") == "jump") {
                return tick.at("tick");
            }
        }
    }
    FAIL("nobody jumped");
    return 0;
}

TEST_CASE("the demo's bots play, its recording verifies, and a higher jump is caught at once") {
    const TempFolder folder;
    const auto demo = json_of(run_footfall(
        {"demo", "--bots", "24", "--duration", "6", "--record", folder.path(), "--json"}));
    const nlohmann::json& bots = demo.at("bots");
    CHECK(bots.at("connected") == 24);
    CHECK(bots.at("dropped") == 0);
    CHECK(demo.at("server").at("peak_players") == 24);
    for (const char* state : {"walk", "run", "jump", "slide", "roll"}) {
        CHECK_MESSAGE(bots.at("states").at(state) > 0, std::string{state});
    }
    CHECK(bots.at("events").at("projectile_spawn") > 0);
    CHECK(demo.at("recording").at("ok") == true);
    CHECK(demo.at("recording").at("ticks") == demo.at("server").at("ticks"));

    const std::string recording = demo.at("recording").at("path");
    const std::string tuning = folder.write("higher.toml", "[jump]\nheight = 1.5\n");
    const auto verdict =
        json_of(run_footfall({"replay", "verify", recording, "--tuning", tuning, "--json"}), 1);
    CHECK(verdict.at("recordings").at(0).at("divergence").at("tick") == first_jump_in(recording));
}

TEST_CASE("the demo runs on exported levels") {
    if (const auto levels = public_levels()) {
        for (const char* name : {"dungeon.obj", "zdm2.glb"}) {
            const TempFolder folder;
            const Finished demo =
                run_footfall({"demo", "--level", *levels / "walkable" / name, "--bots", "8",
                              "--duration", "1", "--record", folder.path()});
            INFO(demo.out, demo.err);
            CHECK(demo.status == 0);
            CHECK(contains(demo.out, name));
            CHECK(contains(demo.out, "8 connected over UDP, 0 dropped"));
            CHECK(contains(demo.out, "verified bit for bit"));
        }
    }
}

TEST_CASE("an interrupted demo still verifies what was played") {
    const TempFolder folder;
    Process demo =
        start_footfall({"demo", "--bots", "2", "--duration", "600", "--record", folder.path()});
    REQUIRE(eventually([&] {
        const std::filesystem::directory_iterator first{folder.path()};
        return first != std::filesystem::directory_iterator{} && first->file_size() > 0;
    }));
    demo.signal(SIGINT);
    CHECK(contains(demo.wait().out, "verified bit for bit"));
}

TEST_CASE("the demo refuses a missing or broken file with its name and the cause") {
    const TempFolder folder;
    check_refused({"demo", "--level", folder.path() / "gone.obj"}, {"gone.obj", "No such file"});
    check_refused({"demo", "--level", folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n")}, {"bad.obj"});
    check_refused({"demo", "--tuning", folder.write("t.toml", "[jump]\nhieght = 2\n")},
                  {"t.toml:2", "height"});
    check_refused({"demo", "--record", folder.write("file", "") / "folder"}, {"file/folder"});
    CHECK(contains(run_footfall({"demo"}, {{{"TMPDIR", folder.path() / "gone"}}}).err, "--record"));
}

}  // namespace
}  // namespace footfall::test
