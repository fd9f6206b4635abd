#include <csignal>
#include <list>

#include "tests/games/studio.hpp"

namespace footfall::test {
namespace {

TEST_CASE("bots play each new game to its end over UDP, and its recording verifies") {
    struct Play {
        std::string name;
        Arguments params;
        std::string deed;  ///< The script's event that shows real play.
        std::string won;   ///< A key of its result.
    };
    const std::vector<Play> plays{
        {"ctf", {"--param", "captures=1", "--param", "rounds=1"}, "captured", "winner"},
        {"race", {"--param", "laps=1"}, "lapped", "winner"},
        {"waves", {"--param", "waves=1"}, "wave_beaten", "won"}};
    // They are played in real time, so all at once. Each ends with its game, long before its
    // duration.
    const Studio studio;
    std::list<Process> demos;
    for (const Play& play : plays) {
        studio.run(0, {"new", play.name, "--template", play.name});
    }
    for (const Play& play : plays) {
        const Arguments demo{"demo",   "--game",   play.name,
                             "--bots", "4",        "--duration",
                             "240",    "--record", play.name + "/played",
                             "--json"};
        demos.emplace_back(
            built_path("footfall"), demo + play.params,
            Launch{.folder = studio.folder.path(), .timeout = std::chrono::seconds{300}});
    }
    for (const Play& play : plays) {
        CAPTURE(play.name);
        const Finished finished = demos.front().wait();
        demos.pop_front();
        const nlohmann::json demo = json_of(finished);
        CHECK_MESSAGE(!contains(finished.err, "game.lua"), finished.err);
        CHECK(demo.at("bots").at("dismissed") == 4);
        CHECK(demo.at("game").at("events").at(play.deed) >= 1);
        const nlohmann::json& won = demo.at("game").at("result").at(play.won);
        CHECK((won == true || won.is_number()));
        CHECK(demo.at("recording").at("ok") == true);
        studio.run(0, {"replay", "verify", play.name + "/played", "--game", play.name, "--whole"});
    }
}

/// Each landing scores `points`, and leaves a footprint. An NPC paces about meanwhile.
constexpr std::string_view hopping_script = R"(
local match = state.match { score = "int", points = "int", starts = "int" }
state.player { hops = { "int", visible = "server" } }
local Print = state.entity("footprint", {})

function on.start(params)
  match.points, match.starts = params.points, match.starts + 1
  npcs.add { position = vec3(5, 0, 5) }
end

function on.land(p)
  if p.npc then return end
  match.score, p.hops = match.score + match.points, p.hops + 1
  Print.spawn { position = p.position }
end

function bots.think(p)
  if p.npc then p:go_to(vec3(now() // 60 % 2 * 9, 0, 5)) else p:press("jump") end
end
)";

/// The world after the last whole tick of a recording, or null while it has none.
nlohmann::json last_tick_of(const std::filesystem::path& recording) {
    const std::string trace = run_footfall({"replay", "export", recording}).out;
    return trace.empty()
               ? nlohmann::json{}
               : nlohmann::json::parse(trace.substr(trace.rfind('\n', trace.size() - 2) + 1));
}

/// Plays one bot until the server's own recording shows a score above `above`, and kills the
/// server.
std::filesystem::path hop_and_crash(const Studio& studio, const Arguments& flags, int above) {
    const std::filesystem::path folder = studio.folder.path() / "matches";
    std::filesystem::create_directories(folder);
    const std::vector<std::filesystem::path> earlier{std::filesystem::directory_iterator{folder},
                                                     {}};
    Served server{Arguments{"--game", studio.folder.path() / "game.lua", "--record", folder} +
                  flags};
    const Process bot = server.start_bots({"--behavior", "game", "--first-id", "7"});
    std::filesystem::path file;
    REQUIRE(eventually([&] {
        for (const auto& entry : std::filesystem::directory_iterator{folder}) {
            file = std::ranges::count(earlier, entry.path()) == 0 ? entry.path() : file;
        }
        const nlohmann::json last = file.empty() ? nlohmann::json{} : last_tick_of(file);
        return !last.is_null() && last.at("game").at("match").at("score") > above;
    }));
    server.process.signal(SIGKILL);
    server.process.wait();
    return file;
}

TEST_CASE("a scripted match survives a kill and a resume with its score") {
    const Studio studio;
    studio.write("game.lua", hopping_script);
    const nlohmann::json before = last_tick_of(hop_and_crash(studio, {"--param", "points=10"}, 10));
    const int score = before.at("game").at("match").at("score");

    const std::filesystem::path resumed =
        hop_and_crash(studio, {"--resume", "--param", "points=1"}, score);
    const std::string trace = studio.run(0, {"replay", "export", resumed}).out;
    const nlohmann::json first = nlohmann::json::parse(trace.substr(0, trace.find('\n')));
    CHECK(first.at("tick") == before.at("tick").get<int>() + 1);
    CHECK(first.at("game").at("match").at("score") >= score);

    // The same character went on scoring, under the first server's parameters.
    const nlohmann::json after = last_tick_of(resumed);
    REQUIRE(after.at("players").size() == 2);
    const int hops = after.at("players").at(0).at("game").at("hops");
    CHECK(after.at("players").at(0).at("id") == 1);
    CHECK(after.at("game").at("match") ==
          nlohmann::json{{"score", 10 * hops}, {"points", 10}, {"starts", 1}});
    CHECK(after.at("game").at("entities").size() == hops);
    studio.run(0, {"replay", "verify", "matches"});
}

TEST_CASE("parameters keep their types, and need a script") {
    const Studio studio;
    studio.write("game.lua", "function on.start(params) finish(params) end");
    const nlohmann::json demo =
        studio.json(0, {"demo", "--game", "game.lua", "--bots", "1", "--duration", "0.1",
                        "--record", "r", "--param", "a=3", "--param", "b=red team", "--param",
                        "c=[true, 1.5]", "--param", "d='3'"});
    CHECK(demo.at("game").at("result") ==
          nlohmann::json::parse(R"({"a": 3, "b": "red team", "c": [true, 1.5], "d": "3"})"));
    check_refused({"demo", "--param", "a=3"}, {"--param", "--game"});
    check_refused({"token", "--param", "team"}, {"NAME=VALUE"});
}

TEST_CASE("the demo fails when a hook does, though the recording verifies") {
    const Studio studio;
    studio.write("game.lua", "function on.start() error('broken') end");
    const nlohmann::json demo = studio.json(
        1, {"demo", "--game", "game.lua", "--bots", "1", "--duration", "0.1", "--record", "r"});
    CHECK(demo.at("ok") == false);
    CHECK(demo.at("game").at("script_errors") == 1);
    CHECK(demo.at("recording").at("ok") == true);
}

}  // namespace
}  // namespace footfall::test
