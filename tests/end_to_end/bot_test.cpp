#include <csignal>
#include <set>
#include <sstream>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {
namespace {

Finished run_bots(const Served& server, const Arguments& flags) {
    return server.start_bots(flags + Arguments{"--json"}).wait();
}

nlohmann::json stop_server(Served& server) {
    server.process.signal(SIGTERM);
    return json_of(server.process.wait());
}

TEST_CASE("serve and bot, as two processes, leave a recording of each session that verifies") {
    const TempFolder folder;
    Served server{{"--record", folder.path()}};
    const auto bots =
        json_of(run_bots(server, {"--count", "12", "--sessions", "3", "--duration", "2"}));
    CHECK(bots.at("connected") == 12);
    CHECK(bots.at("dropped") == 0);
    CHECK(bots.at("snapshots") > 12);
    CHECK(bots.at("down_kbit_s") > 0);
    CHECK(bots.at("up_kbit_s") > 0);
    CHECK(stop_server(server).at("peak_players") == 12);

    const auto verdict = json_of(run_footfall({"replay", "verify", folder.path(), "--json"}));
    REQUIRE(verdict.at("recordings").size() == 3);
    for (const nlohmann::json& recording : verdict.at("recordings")) {
        CHECK(recording.at("ok") == true);
        CHECK(recording.at("truncated") == false);
    }
}

TEST_CASE("bots on several threads that do not predict fill their sessions, and move") {
    Served server;
    const auto bots =
        json_of(run_bots(server, {"--count", "13", "--sessions", "2", "--threads", "3",
                                  "--duration", "1", "--no-predict", "--behavior", "wander"}));
    CHECK(bots.at("threads") == 3);
    CHECK(bots.at("connected") == 13);
    CHECK(bots.at("states").at("walk").get<int>() + bots.at("states").at("run").get<int>() >= 13);
    CHECK(stop_server(server).at("peak_players") == 13);
}

TEST_CASE("bots with --inputs give the server a recording's commands") {
    const TempFolder folder;
    const std::string scenario = folder.write("walk.toml", R"(ticks = 60
[[player]]
input = [{ tick = 0, move = [0.25, 0.5], look = [33, 0] }, { tick = 5, press = ["jump"] }])");
    const std::string original = folder.path() / "walk.ffr";
    REQUIRE(run_footfall({"run", scenario, "--record", original}).status == 0);

    Served server{{"--record", folder.path() / "load"}};
    const auto bots = json_of(run_bots(
        server, {"--count", "2", "--duration", "1.5", "--inputs", original, "--no-predict"}));
    CHECK(bots.at("events").at("jump") >= 1);
    stop_server(server);
    const std::string played =
        std::filesystem::directory_iterator{folder.path() / "load"} -> path();
    std::istringstream lines{run_footfall({"replay", "export", played, "--commands"}).out};
    std::set<int> walkers;
    for (std::string line; std::getline(lines, line);) {
        const auto tick = nlohmann::json::parse(line);
        for (const nlohmann::json& command : tick.at("commands")) {
            if (command.at("move") == nlohmann::json{0.25, 0.5} && command.at("look")[0] == 33) {
                walkers.insert(command.at("player").get<int>());
            }
        }
    }
    CHECK(walkers.size() == 2);
    check_refused({"bot", "--inputs", original, "--behavior", "idle"}, {"--inputs", "--behavior"});
    check_refused({"bot", "--inputs", scenario}, {scenario});
}

TEST_CASE("bots that cannot join within --join-timeout fail, on every thread") {
    const Served server;
    const auto bots = json_of(run_bots(server, {"--count", "9", "--threads", "2", "--loss", "100",
                                                "--join-timeout", "0.2"}),
                              1);
    CHECK(bots.at("failed") == 9);
    CHECK(bots.at("problems") ==
          nlohmann::json{{"still connecting after 0.2 s; --join-timeout allows longer", 9}});
}

TEST_CASE("bots play through latency, jitter and loss") {
    const Served server;
    const auto bots = json_of(run_bots(server, {"--count", "4", "--duration", "2", "--latency",
                                                "150", "--jitter", "30", "--loss", "10"}));
    CHECK(bots.at("connected") == 4);
    CHECK(bots.at("round_trip_ms") > 100);
}

TEST_CASE("churning bots make way for new ones") {
    const Served server;
    const auto bots =
        json_of(run_bots(server, {"--count", "3", "--duration", "2", "--churn", "0.2"}));
    CHECK(bots.at("connected") > 3);
    CHECK(bots.at("dropped") == 0);
}

TEST_CASE("bots that find the session full say so, and exit with 1") {
    const Served server{{"--max-players", "2"}};
    const auto bots =
        json_of(run_bots(server, {"--count", "5", "--threads", "2", "--duration", "0.2"}), 1);
    CHECK(bots.at("connected") == 2);
    CHECK(bots.at("failed") == 3);
    CHECK(contains(bots.at("problems").begin().key(), "full"));
}

TEST_CASE("bots with the wrong key all fail after one wait") {
    const TempFolder folder;
    const Served server;
    const std::string key = folder.write("key", std::string(64, '7'));
    const auto bots = json_of(run_bots(server, {"--count", "50", "--key-file", key}), 1);
    CHECK(bots.at("connected") == 0);
    CHECK(bots.at("failed") == 50);
}

TEST_CASE("bots end in good order when the server stops") {
    Served server{{"--drain-timeout", "0"}};
    Process bots = server.start_bots({"--json", "--count", "3"});
    REQUIRE(bots.wait_for("3 bots playing"));
    stop_server(server);
    const auto report = json_of(bots.wait());
    CHECK(report.at("dismissed") == 3);
    CHECK(report.at("dropped") == 0);
}

TEST_CASE("bots with the same seed are the same clients, and without a seed new ones") {
    const Served server;
    const auto ids_of = [&](const Arguments& flags) {
        Process bots = server.start_bots(flags + Arguments{"--count", "2"});
        REQUIRE(bots.wait_for("2 bots playing"));
        std::set<std::string> ids;
        for (const auto& [id, character] : server.characters()) {
            ids.insert(id);
        }
        bots.signal(SIGINT);
        bots.wait();
        REQUIRE(eventually([&] { return server.characters().empty(); }));
        return ids;
    };
    CHECK(ids_of({"--seed", "7"}) == ids_of({"--seed", "7"}));
    CHECK(ids_of({}) != ids_of({}));
}

TEST_CASE("bot refuses what makes no sense") {
    check_refused({"bot", "--connect", "127.0.0.1"}, {"--connect", "port"});
    check_refused({"bot", "--behavior", "wonder"}, {"--behavior", "wander"});
    check_refused({"bot", "--count", "2", "--sessions", "3"}, {"2 bots", "3 sessions"});
    check_refused({"bot", "--loss", "101"}, {"--loss", "0 to 100"});
}

}  // namespace
}  // namespace footfall::test
