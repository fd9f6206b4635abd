#include <map>
#include <set>
#include <sstream>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {
namespace {

/// A Python that has the example's libraries. Debian's own may not be the first on PATH.
std::optional<std::string> python_with_libraries() {
    for (const char* python : {"python3", "/usr/bin/python3"}) {
        if (Process{python, {"-c", "import nacl, flatbuffers"}}.wait().status == 0) {
            return python;
        }
    }
    skip("Python with PyNaCl and FlatBuffers is not installed");
    return std::nullopt;
}

Finished run_walker(const std::string& python, Arguments flags) {
    const TempFolder readers;
    Process flatc{"flatc",
                  {"--python", "--gen-object-api", "-o", readers.path(),
                   source_path("proto/schema/packets.fbs")}};
    REQUIRE(flatc.wait().status == 0);
    flags.insert(flags.begin(), {"-B", source_path("examples/python/walk.py")});
    return Process{python, flags, {.environment = {{"PYTHONPATH", readers.path()}}}}.wait();
}

struct Walk {
    std::vector<nlohmann::json> own;  ///< The walker's player, in each snapshot.
    std::map<int, std::string> names;
    std::multiset<std::string> own_events;
};

Walk walk_in(const Finished& run) {
    REQUIRE_MESSAGE(run.status == 0, run.err);
    Walk walk;
    std::istringstream lines{run.out};
    for (std::string line; std::getline(lines, line);) {
        const nlohmann::json snapshot = nlohmann::json::parse(line);
        for (const nlohmann::json& player : snapshot.at("players")) {
            walk.names[player.at("id")] = player.at("name");
            if (player.at("id") == snapshot.at("own")) {
                walk.own.push_back(player);
            }
        }
        for (const nlohmann::json& event : snapshot.at("events")) {
            if (event.at("player") == snapshot.at("own")) {
                walk.own_events.insert(event.at("type").get<std::string>());
            }
        }
    }
    REQUIRE_FALSE(walk.own.empty());
    return walk;
}

TEST_CASE("a Python client written from the protocol's page connects, walks and reads snapshots") {
    const auto python = python_with_libraries();
    if (!python) {
        return;
    }
    const TempFolder folder;
    const Served server{
        {"--level",
         folder.write("floor.obj", "v -99 0 -99\nv 99 0 -99\nv 99 0 99\nv -99 0 99\nf 4 3 2 1\n")}};
    const Walk walk = walk_in(run_walker(*python, {"--connect", server.address}));
    const nlohmann::json& first = walk.own.front();
    const nlohmann::json& last = walk.own.back();
    const auto moved = [&](std::size_t axis) {
        return last.at("position").at(axis).get<double>() -
               first.at("position").at(axis).get<double>();
    };
    CHECK(std::abs(moved(0)) < 0.01);
    CHECK(moved(2) < -2);
    CHECK(last.at("name") == "Python");
    CHECK(std::ranges::any_of(walk.own, [](const nlohmann::json& player) {
        return player.at("state") == "walk" && player.at("ground_speed") > 1.96 &&
               player.at("ground_speed") < 2.04 && player.at("left_ankle_height") > 0.03;
    }));
    CHECK(walk.own_events.count("jump") == 1);
}

TEST_CASE("the Python client takes a token from `footfall token`, and sees a crowd in many parts") {
    const auto python = python_with_libraries();
    if (!python) {
        return;
    }
    const Served server{{"--max-players", "21"}};
    Process bots = server.start_bots({"--count", "20", "--behavior", "idle"});
    REQUIRE(bots.wait_for("20 bots playing"));
    const TempFolder folder;
    const Finished token = run_footfall({"token", "--server", server.address, "--name", "Zoë"});
    const Walk walk = walk_in(
        run_walker(*python, {"--token", folder.write("token", token.out), "--duration", "1"}));
    REQUIRE(walk.names.size() == 21);
    CHECK(walk.names.at(1) == "bot 1");
    CHECK(walk.names.at(21) == "Zoë");
}

TEST_CASE("the Python client reads a script's score, entities, events, moves and result") {
    const auto python = python_with_libraries();
    if (!python) {
        return;
    }
    const TempFolder folder;
    const Served server{{"--game", folder.write("game.lua", R"(
        local match = state.match { score = { "int", count = 2 } }
        local Flag = state.entity("flag", { carrier = "player" })
        local scored = event("scored", { team = "int" })
        move("float", { starts = function() return true end })
        function on.join(p)
          match.score[2] = 7
          Flag.spawn { carrier = p, position = vec3(1, 2, 3) }
          scored { team = 2 }
          finish { winner = 2 }
        end
    )")}};
    const Finished run = run_walker(*python, {"--connect", server.address, "--duration", "1"});
    CHECK(walk_in(run).own.back().at("state") == "float");
    CHECK(run.out.find(R"({"type": "scored", "player": 0, "fields": {"team": 2}})") !=
          std::string::npos);
    const std::string last = run.out.substr(run.out.rfind('\n', run.out.size() - 2));
    CHECK(nlohmann::json::parse(last).at("game") == nlohmann::json::parse(R"({
        "match": {"score": [0, 7]}, "players": {}, "result": {"winner": 2},
        "entities": {"1": {"kind": "flag", "position": [1, 2, 3], "yaw": 0, "carrier": 1}}
    })"));
}

}  // namespace
}  // namespace footfall::test
