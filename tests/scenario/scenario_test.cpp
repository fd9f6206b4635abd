#include <nlohmann/json.hpp>

#include "tests/recording/match.hpp"
#include "tests/support/files.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/scenario/expectation_checker.hpp"
#include "tools/lib/scenario/match.hpp"

namespace footfall::test {
namespace {

using nlohmann::json;

/// A scenario played to its end, on a floor that is 100 km out along X and 7 m up.
struct FarYard {
    std::vector<TickInput> inputs;
    std::vector<json> trace;
    std::vector<scenario::Miss> misses;

    explicit FarYard(const std::string& text) {
        const TempFolder folder;
        folder.write("far.obj",
                     "v 99975 7 -10\nv 99975 7 10\nv 100025 7 10\nv 100025 7 -10\nf 1 2 3 4\n");
        const auto scenario =
            must(scenario::read_scenario(folder.write("s.toml", "level = 'far.obj'\n" + text)));
        auto match = must(scenario::Match::start(scenario));
        scenario::ExpectationChecker checker{scenario};
        while (!match.at_end()) {
            match.step();
            checker.watch(match.world());
            inputs.push_back(match.input());
            trace.push_back(json::parse(report::trace_line(match.world(), match.scene())));
        }
        misses = checker.misses();
    }
};

Result<scenario::Scenario> parsed(std::string_view text) {
    return scenario::parse_scenario(
        text, "s.toml", [](const scenario::StagePlan& plan) { return scenario::load_stage(plan); });
}

bool is_near(const json& point, const std::array<double, 3>& place, double within = 0.011) {
    return std::hypot(point[0].get<double>() - place[0], point[1].get<double>() - place[1],
                      point[2].get<double>() - place[2]) <= within;
}

}  // namespace

TEST_CASE("move, look and hold last until changed, and a press lasts one tick") {
    const FarYard yard{R"(ticks = 5
        [[player]]
        yaw = 90
        input = [
          { tick = 3, look = [10, -5], hold = ["jump"] },
          { tick = 1, move = [0.5, 1], hold = ["run"] },
          { tick = 1, press = ["slide", "attack"] },
        ])"};
    const auto with = [](Command command, std::uint32_t pressed, std::uint32_t held) {
        command.pressed = pressed;
        command.held = held;
        return command;
    };
    const std::uint32_t run = bit(Button::run);
    const std::uint32_t jump = bit(Button::jump);
    const std::vector<Command> expected{
        make_command(0, 0, 90, 0),
        with(make_command(0.5F, 1, 90, 0), run | bit(Button::slide) | bit(Button::attack), run),
        with(make_command(0.5F, 1, 90, 0), 0, run), with(make_command(0.5F, 1, 10, -5), jump, jump),
        with(make_command(0.5F, 1, 10, -5), 0, jump)};
    for (std::size_t tick = 0; tick < expected.size(); ++tick) {
        CHECK(yard.inputs[tick].commands.at(0) == expected[tick]);
    }
}

TEST_CASE("a script's look starts at its spawn point's yaw") {
    const auto scenario = must(parsed("ticks = 1\n[[player]]\ncount = 4"));
    auto match = must(scenario::Match::start(scenario));
    match.step();
    for (std::size_t i = 0; i < 4; ++i) {
        const float yaw = match.world().players[i].yaw;
        CHECK(yaw != 0);
        CHECK(match.input().commands[i] == make_command(0, 0, yaw, 0));
    }
}

TEST_CASE("players join and leave at their ticks, with ids in file order") {
    const FarYard yard{"ticks = 6\n[[player]]\nleave = 4\n[[player]]\njoin = 2\nbot = 'idle'"};
    std::string present;
    for (const json& line : yard.trace) {
        for (const json& player : line["players"]) {
            present += player["id"].dump();
        }
        present += " ";
    }
    CHECK(present == "1 1 12 12 2 2 ");
}

TEST_CASE("the trace has the documented keys, in the level file's coordinates") {
    const FarYard yard{R"(ticks = 60
        platform = [{ size = [4, 0.5, 4], path = [[100020, 8, 0], [100020, 13, 0]], speed = 2 }]
        prop = [{ size = [1, 1, 1], position = [99990, 7.5, 0], mass = 20 }]
        [[player]]
        position = [100000, 7, 0]
        input = [{ tick = 0, press = ["weapon1"] }, { tick = 30, press = ["attack"] }])"};
    const json& last = yard.trace.back();
    CHECK(last["tick"] == 59);
    CHECK(last["hash"].get<std::string>().size() == 16);
    const json& player = last["players"][0];
    const json expected = json::parse(R"({"id": 1, "velocity": [0, 0, 0], "yaw": 0, "state": "idle",
        "direction": null, "grounded": true, "height": 1.8, "health": 100, "weapon": 1,
        "target": null})");
    for (const auto& item : expected.items()) {
        CHECK(player.at(item.key()).dump() == item.value().dump());
    }
    CHECK(is_near(player["position"], {100000, 7, 0}));
    CHECK(is_near(player["ik"]["left"]["target"], {99999.88, 7.05, 0}));
    CHECK(is_near(player["ik"]["right"]["target"], {100000.12, 7.05, 0}));
    for (const char* key : {"/pelvis", "/left/offset", "/left/pitch", "/right/roll"}) {
        CHECK(std::fabs(player["ik"].at(json::json_pointer{key}).get<double>()) < 0.011);
    }
    CHECK(last["projectiles"][0]["owner"] == 1);
    CHECK(last["platforms"][0]["id"] == 1);
    CHECK(is_near(last["platforms"][0]["position"], {100020, 10, 0}));
    CHECK(last["props"][0]["id"] == 1);
    CHECK(is_near(last["props"][0]["position"], {99990, 7.5, 0}, 0.05));
    CHECK(std::ranges::count_if(yard.trace, [](const json& line) {
              return !line["events"].empty() && line["events"][0]["type"] == "projectile_spawn" &&
                     line["events"][0]["player"] == 1;
          }) == 1);
}

TEST_CASE("each kind of field can be expected, and each can be missed") {
    const std::string start = R"(ticks = 20
        [[player]]
        position = [100000, 7, 0]
        yaw = 180
        leave = 15
        input = [{ tick = 10, press = ["jump"] }]
        [[expect]]
        )";
    for (const auto& [met, missed] : std::vector<std::pair<std::string, std::string>>{
             {"tick = 5\nposition = [100000, 7.3, 0.3]\nwithin = 0.5",
              "tick = 5\nposition = [100000, 7.4, 0.4]\nwithin = 0.5"},
             {"tick = 5\nyaw = -179.5\nwithin = 1", "tick = 5\nyaw = 178\nwithin = 1"},
             {"tick = 5\nheight = 1.8\nwithin = 0", "tick = 5\nheight = 1.801\nwithin = 0"},
             {"tick = 5\nstate = 'idle'", "tick = 5\nstate = 'rest'\nwithin = 9"},
             {"tick = 5\nweapon = 0", "tick = 5\nweapon = 1\nwithin = 9"},
             {"tick = 5\ntarget = 'none'", "tick = 5\ntarget = 1"},
             {"tick = 5\nik.left.pitch = 0", "tick = 5\nik = { left = { pitch = 1 } }"},
             {"tick = 2\nuntil = 9\ngrounded = true", "tick = 2\nuntil = 12\ngrounded = true"},
             {"tick = 2\nuntil = 10\nevent = 'jump'", "tick = 2\nuntil = 9\nevent = 'jump'"},
             {"tick = 14\nhealth = 100", "tick = 15\nhealth = 100"}}) {
        CAPTURE(met);
        CHECK(FarYard{start + met}.misses.empty());
        CHECK(FarYard{start + missed}.misses.size() == 1);
    }
}

// Users keep such files, so this text may be added to but never changed.
TEST_CASE("a scenario of version 1 with every key plays") {
    const FarYard yard{R"(version = 1
        scale = 1
        up = "y"
        ticks = 4
        tick_rate = 30
        seed = 5
        tuning = { preset = "action", combat = { health = 70 } }
        platform = [{ size = [1, 1, 1], path = [[100020, 9, 0]], speed = 2, spin = 90 }]
        [[prop]]
        shape = "sphere"
        size = [1, 1, 1]
        position = [99990, 9, 0]
        yaw = 10
        mass = 5
        friction = 0.2
        [[prop]]
        shape = "hull"
        points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
        position = [99985, 9, 0]
        [[player]]
        position = [100000, 7, 0]
        yaw = 90
        [[player.input]]
        tick = 2
        move = [0, 1]
        look = [90, 0]
        hold = ["run"]
        press = ["jump"]
        rewind = 3
        [[player]]
        bot = "idle"
        count = 2
        join = 1
        leave = 3
        [[expect]]
        tick = 1
        until = 3
        player = 1
        event = "jump"
        health = 70
        within = 0)"};
    CHECK(yard.misses.empty());
    CHECK(yard.inputs.at(2).commands.size() == 3);
    CHECK(yard.inputs.at(2).commands.front().rewind == 3);
    CHECK(yard.trace.back()["props"].size() == 2);
    CHECK(yard.trace.back()["platforms"][0]["yaw"].get<double>() == doctest::Approx(90.0 * 4 / 30));
}

TEST_CASE("a slip in a scenario is named with its place") {
    const std::string one = "ticks = 9\n[[player]]\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"seed = 1", R"(1:1: the key "ticks" is missing)"},
             {"tick = 9", R"(1:1: unknown key "tick"; did you mean "ticks"?)"},
             {"version = 2\nlaps = 9", "1:11: the file has format version 2"},
             {"ticks = 1.5", "1:9: ticks must be a whole number from 1 to 20736000, not 1.5"},
             {"ticks = 9\ntick_rate = 10", "2:13: tick_rate must be a whole number from 20 to 240"},
             {"ticks = 9\n[player]", "2:1: player must be a list of tables, as [[player]] makes"},
             {"ticks = 9\n[tuning.jump]\nhieght = 1", R"(3:1: unknown [jump] key "hieght")"},
             {one + "position = [0, 1,5, 0]", "3:12: position must have 3 numbers, not 4; write a"},
             {one + "position = [0, inf, 0]", "3:16: position must be finite"},
             {one + "bot = 'wonder'", R"(3:7: unknown bot "wonder"; did you mean "wander"?)"},
             {one + "bot = 'idle'\ninput = []", "3:7: a player has either bot or input"},
             {one + "input = [{ tick = 0, press = ['jmp'] }]", R"(3:31: unknown button "jmp")"},
             {one + "input = [{ tick = 0, press = 'jump' }]",
              "3:30: press must be a list of names"},
             {one + "join = 3\n[[player]]", "4:1: ids count in file order"},
             {one + "count = 16384\n[[player]]", "4:1: the limit is 16384 players"},
             {one + "[[expect]]\ntick = 9\nyaw = 0",
              "4:8: tick must be a whole number from 0 to 8"},
             {one + "[[expect]]\ntick = 1\nplayer = 2\nyaw = 0", "5:10: player must be a whole"},
             {one + "[[expect]]\ntick = 1", "3:1: this expectation names no field"},
             {one + "[[expect]]\ntick = 1\nik.left.pich = 0", R"(5:9: unknown key "ik.left.pich")"},
             {one + "[[expect]]\ntick = 1\nstate = 'jumping'", R"(5:9: unknown state "jumping")"},
             {"ticks = 9\n[[platform]]\nsize = [1, 0, 1]\npath = [[0, 0, 0]]",
              "3:12: size must be"},
             {"ticks = 9\n[[platform]]\nsize = [1, 1, 1]\npath = []", "4:8: path needs at least"},
             {"ticks = 9\n[[prop]]\nposition = [0, 0, 0]\nmass = 0", "4:8: mass must be from"},
             {"ticks = 9\n[[prop]]\nposition = [0, 0, 0]\nsize = [1, 101, 1]",
              "4:12: size must be from 0.01 to 100"},
             {"ticks = 9\n[[platform]]\nsize = [1, 1, 1]\npath = [[0, 0, 0]]\nspin = 721",
              "5:8: spin must be from -720 to 720"},
             {"ticks = 9\nup = 'z'", "2:6: scale and up need a level"},
             {one + "position = [0, 1e9, 0]", "3:12: [0, 1000000000, 0] is more than 32768 m"}}) {
        const auto scenario = parsed(text);
        const std::string expected = "s.toml:" + message;
        const std::string said =
            scenario ? refusal(scenario::Match::start(*scenario)) : refusal(scenario);
        CHECK(said.substr(0, expected.size()) == expected);
    }
}

}  // namespace footfall::test
