#include <array>
#include <cmath>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {
namespace {

using Json = nlohmann::json;
using Corner = std::array<double, 3>;

/// A glTF level of named boxes: a floor from -4 to 4, walls 6 m high, and a spawn point in a
/// corner.
class Yard {
public:
    enum class Floor : std::uint8_t { whole, with_hole };

    /// The hole is from 1 to 3 on x, and from -3 to -1 on z.
    explicit Yard(Floor floor = Floor::whole, double spawn_height = 0) {
        box("floor", {-4, -0.5, -4}, {1, 0, 4}).box("floor", {3, -0.5, -4}, {4, 0, 4});
        box("floor", {1, -0.5, -4}, {3, 0, -3}).box("floor", {1, -0.5, -1}, {3, 0, 4});
        if (floor == Floor::whole) {
            box("floor", {1, -0.5, -3}, {3, 0, -1});
        }
        ring("wall", {-4, 0, -4}, {4, 6, 4}).empty("spawn", {-3, spawn_height, 3});
    }

    static Yard with_pit(double depth) {
        Yard yard{Floor::with_hole};
        return yard.ring("pit", {1, -depth, -3}, {3, -0.5, -1})
            .box("pit", {1, -depth - 0.5, -3}, {3, -depth, -1});
    }

    Yard& box(const std::string& name, Corner min, Corner max,
              const Json& extras = Json::object()) {
        Json node{{"name", name}, {"mesh", 0}, {"extras", extras}};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            node["translation"].push_back((min[axis] + max[axis]) / 2);
            node["scale"].push_back(max[axis] - min[axis]);
        }
        nodes_.push_back(node);
        return *this;
    }

    /// Four thin walls around a box.
    Yard& ring(const std::string& name, Corner min, Corner max) {
        const auto [x0, y0, z0] = min;
        const auto [x1, y1, z1] = max;
        box(name, {x0 - 0.1, y0, z0 - 0.1}, {x0, y1, z1 + 0.1});
        box(name, {x1, y0, z0 - 0.1}, {x1 + 0.1, y1, z1 + 0.1});
        return box(name, {x0, y0, z0 - 0.1}, {x1, y1, z0})
            .box(name, {x0, y0, z1}, {x1, y1, z1 + 0.1});
    }

    Yard& empty(const std::string& name, Corner place) {
        nodes_.push_back({{"name", name}, {"translation", place}});
        return *this;
    }

    std::string write(const TempFolder& folder, const std::string& name = "yard.gltf") const {
        std::vector<float> corners;
        for (const char corner : std::string_view{"013032467475045051237276026064157173"}) {
            for (const int axis : {4, 2, 1}) {
                corners.push_back(((corner - '0') & axis) != 0 ? 0.5F : -0.5F);
            }
        }
        const std::size_t bytes = corners.size() * sizeof(float);
        std::filesystem::create_directories((folder.path() / name).parent_path());
        folder.write(std::filesystem::path{name}.replace_filename("cube.bin").string(),
                     {reinterpret_cast<const char*>(corners.data()), bytes});
        Json file = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 432}],
            "buffers": [{"uri": "cube.bin", "byteLength": 432}]})");
        file["nodes"] = nodes_;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            file["scenes"][0]["nodes"].push_back(i);
        }
        return folder.write(name, file.dump());
    }

private:
    Json nodes_ = Json::array();
};

Json explored(const TempFolder& folder, Arguments arguments, int status, int ticks = 120'000) {
    arguments.insert(arguments.begin(), {"explore", "--json", "--out", folder.path() / "out",
                                         "--ticks", std::to_string(ticks)});
    return json_of(run_footfall(arguments), status);
}

/// The kinds of the findings, with a space after each.
std::string kinds_in(const Json& result, const char* list = "findings") {
    std::string kinds;
    for (const Json& finding : result.at(list)) {
        kinds += finding.at("kind").get<std::string>() + ' ';
    }
    return kinds;
}

std::string kinds_on(const Yard& yard, std::string_view tuning = "", int ticks = 60'000) {
    const TempFolder folder;
    const Finished run = run_footfall({"explore", "--json", "--out", folder.path(), "--ticks",
                                       std::to_string(ticks), "--level", yard.write(folder),
                                       "--tuning", folder.write("tuning.toml", tuning)});
    const Json result = Json::parse(run.out);
    REQUIRE_MESSAGE(run.status < 2, run.out);
    CHECK_MESSAGE(result.at("doubtful").empty(), tuning);
    return kinds_in(result);
}

double distance_to(const Json& finding, const Corner& place) {
    const Corner at = finding.at("position");
    return std::hypot(at[0] - place[0], at[1] - place[1], at[2] - place[2]);
}

int status_of_scenario(const Json& finding) {
    return run_footfall({"run", finding.at("scenario")}).status;
}

TEST_CASE("explore finds nothing in a sound level, and covers it") {
    const TempFolder folder;
    const Json result = explored(folder, {"--level", Yard::with_pit(1).write(folder)}, 0, 40'000);
    CHECK(result.at("findings").empty());
    CHECK(result.at("coverage") > 0.99);
    CHECK(contents_of(result.at("map").get<std::string>()).starts_with("<svg "));
}

TEST_CASE("explore's coverage is low, and it says so, when it has hardly begun") {
    const TempFolder folder;
    const std::string level = folder.write(
        "plain.obj",
        "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\no spawn\nv 0 0 0\n");
    const Finished run = run_footfall(
        {"explore", "--level", level, "--ticks", "1", "--out", folder.path(), "--json"});
    // One round goes at most a run of 4 s, or 22 m, from the spawn point.
    CHECK(json_of(run).at("coverage") < 3.2 * 23 * 23 / 9800);
    CHECK(json_of(run).at("coverage") > 0);
    CHECK(contains(run.err, "much still untried"));
}

TEST_CASE("an escape's scenario fails until the hole is closed or has a kill volume") {
    const TempFolder folder;
    Yard yard{Yard::Floor::with_hole};
    const std::string junit = folder.path() / "explore.xml";
    const Json result =
        explored(folder, {"--level", yard.write(folder), "--junit", junit}, 1, 40'000);
    REQUIRE(kinds_in(result) == "escape ");
    const Json& escape = result["findings"][0];
    CHECK(distance_to(escape, {2, 0, -2}) < 2);
    CHECK(escape.at("name") == "floor");
    CHECK(contains(contents_of(junit), "failures=\"1\""));

    const Finished failed = run_footfall({"run", escape.at("scenario")});
    CHECK(failed.status == 1);
    CHECK(contains(failed.out, "player 1 has fallen out of the level"));
    CHECK(contains(failed.out, "1 fall out of the level, from ["));

    Yard{}.write(folder);
    CHECK(status_of_scenario(escape) == 0);
    yard.box("kill_floor", {-40, -3, -40}, {40, -2, 40}).write(folder);
    CHECK(status_of_scenario(escape) == 0);
    CHECK(kinds_on(yard, "", 40'000).empty());
}

TEST_CASE("the viewer opens a scenario, even one that fails") {
    const TempFolder folder;
    const std::string scenario =
        folder.write("case.toml", "ticks = 30\n[[player]]\n[[expect]]\nfell_out = true");
    Process viewer = start_footfall({"view", scenario, "--listen", free_address(), "--no-open"});
    const bool is_served = viewer.wait_for("The viewer is at").has_value();
    if (contains(viewer.err(), "has no viewer")) {
        return skip("the viewer is not built in");
    }
    CHECK_MESSAGE(is_served, viewer.err());
    check_refused({"view", folder.write("bad.toml", "tick = 1")}, {"bad.toml:1"});
}

TEST_CASE("a trap's scenario fails until the pit is filled or has a way out") {
    const TempFolder folder;
    const Json result = explored(folder, {"--level", Yard::with_pit(2).write(folder)}, 1);
    REQUIRE(kinds_in(result) == "trap ");
    const Json& trap = result["findings"][0];
    CHECK(distance_to(trap, {2, -2, -2}) < 1.5);
    CHECK(status_of_scenario(trap) == 1);

    Yard{}.write(folder);
    CHECK(status_of_scenario(trap) == 0);
    Yard::with_pit(2).box("step", {2.6, -2, -3}, {3, -1, -2.6}).write(folder);
    CHECK(status_of_scenario(trap) == 0);
}

TEST_CASE("a pit is no trap with a kill volume or a lift in it") {
    CHECK(kinds_on(Yard::with_pit(3).box("kill", {2.5, -3, -3}, {3, -2.5, -2.5})).empty());
    // It fills the shaft, so it crushes nobody, and is down once in 20 s.
    const Json lift{{"path", {{2, -2, -2}, {2, -5, -2}}}, {"speed", 0.3}};
    CHECK(kinds_on(Yard::with_pit(7).box("platform", {1, -4, -3}, {3, 0, -1}, lift)).empty());
}

TEST_CASE("explore leaves a pit by the moves that the tuning turns on") {
    CHECK(kinds_on(Yard::with_pit(2), "jump.air_jumps = 1").empty());
    CHECK(kinds_on(Yard::with_pit(2.8), "ledge.enabled = true").empty());
    CHECK(kinds_on(Yard::with_pit(5).box("ladder", {1.6, -5, -3}, {2.2, 0, -2.95}),
                   "ladder.enabled = true")
              .empty());
}

TEST_CASE("explore leaves a pit by wall jumps and by rocket jumps") {
    CHECK(kinds_on(Yard::with_pit(5), "wall.enabled = true\nwall.jump_height = 1.8").empty());
    CHECK(kinds_on(Yard::with_pit(2),
                   "[weapon1]\nsplash_radius = 3\nsplash_knockback = 8\n"
                   "splash_damage = 0\nsplash_self = 0.1")
              .empty());
}

TEST_CASE("a one-way drop from the only spawn point is no trap") {
    Yard yard{Yard::Floor::whole, 2.5};
    CHECK(kinds_on(yard.box("perch", {-4, 0, 2}, {-2, 2.5, 4}), "", 150'000).empty());
}

TEST_CASE("a pit with one of the spawn points in it is still a trap") {
    CHECK(kinds_on(Yard::with_pit(2).empty("spawn_low", {2, -2, -2}), "", 120'000) == "trap ");
}

TEST_CASE("explore names the triggers and spawn points that are shut off") {
    const TempFolder folder;
    Yard yard;
    yard.ring("cell", {2, 0, 2}, {3.5, 6, 3.5}).empty("spawn_cell", {2.7, 0, 2.7});
    yard.box("trigger_high", {-1, 4, -1}, {0, 5, 0}).box("trigger_low", {-1, 2.7, -1}, {0, 3, 0});
    const Json result = explored(folder, {"--level", yard.write(folder)}, 0, 60'000);
    REQUIRE(kinds_in(result) == "unreached unreached ");
    CHECK(result["findings"][0].at("name") == "trigger_high");
    CHECK(result["findings"][1].at("name") == "spawn_cell");
}

TEST_CASE("explore pushes a crate to where it is of use") {
    Yard yard;
    // From the crate the head reaches 3.9 m, and from the floor 3 m.
    yard.box("prop_crate", {1.5, 0, -0.5}, {2.4, 0.9, 0.4}).box("roof", {-1, 2.9, -4}, {4, 6, 4});
    yard.box("trigger", {-4, 3.6, -4}, {-3, 4, -3});
    CHECK(kinds_on(yard, "", 100'000).empty());
}

TEST_CASE("explore uses a script's buttons, and opens its doors") {
    const TempFolder folder;
    Yard yard = Yard::with_pit(3);
    yard.box("trigger_switch", {-4, 0, -4}, {-3, 1, -3}).box("trigger_prize", {3, 0, 3}, {4, 1, 4});
    yard.box("closet", {2, 0, 2}, {2.1, 6, 4});
    yard.box("platform_door", {2, 0, 1.9}, {4, 6, 2},
             {{"path", {{3, 3, 1.95}, {3, 6, 1.95}}}, {"speed", 20}, {"starts_at_rest", true}});
    yard.write(folder, "levels/yard.gltf");
    folder.write("game.lua", R"(
        button "hop"
        function predicted.press(p, name)
          if name == "hop" and p.grounded and p.position.y < -1 then p:launch(vec3(0, 11, 0)) end
        end
        function on.enter(p, volume)
          if volume == "trigger_switch" then level.platform("platform_door"):go_to(2) end
        end)");
    CHECK(explored(folder, {"--game", folder.path()}, 0).at("findings").empty());
    folder.write("game.lua", "");
    const Json bare = explored(folder, {"--game", folder.path()}, 1);
    CHECK(kinds_in(bare) == "trap unreached ");
    CHECK(status_of_scenario(bare["findings"][0]) == 1);
}

TEST_CASE("a finding's scenario holds the game's NPCs still, as the search did") {
    const TempFolder folder;
    Yard{Yard::Floor::with_hole}.write(folder, "levels/yard.gltf");
    folder.write("game.lua", R"(
        function on.start() npcs.add { position = vec3(-3, 0, -3) } end
        function bots.think(p) p:go_to(vec3(2, 0, -2)) end)");
    const Json result = explored(folder, {"--game", folder.path()}, 1, 20'000);
    const Json played =
        json_of(run_footfall({"run", result["findings"][0]["scenario"], "--json"}), 1);
    CHECK(played["scenarios"][0].at("fell_out").at("count") == 1);
}

TEST_CASE("with a budget in ticks, any number of threads finds the same") {
    const TempFolder folder;
    Yard yard{Yard::Floor::with_hole};
    yard.box("prop", {-1, 0, 0}, {-0.5, 0.5, 0.5});
    const auto run = [&](const char* threads, const char* seed) {
        Json result =
            explored(folder, {"--level", yard.write(folder), "--threads", threads, "--seed", seed},
                     1, 30'000);
        for (Json& finding : result["findings"]) {
            finding["scenario"] = contents_of(finding["scenario"].get<std::string>());
        }
        return Json{result["findings"], result["cells"], result["ticks"]};
    };
    const Json alone = run("1", "5");
    CHECK(run("3", "5") == alone);
    CHECK(run("3", "6") != alone);
}

TEST_CASE("a finding is intended if a marker or the game's file says so") {
    const TempFolder folder;
    Yard yard{Yard::Floor::with_hole};
    yard.box("trigger_sky", {0, 5, 0}, {1, 6, 1}).write(folder, "levels/yard.gltf");
    const auto with_file = [&](std::string_view text, int status) {
        folder.write("explore.toml", text);
        return explored(folder, {"--game", folder.path()}, status, 15'000);
    };
    const Json marked = with_file(
        "[[intended]]\nposition = [2, 0, -2]\n[[intended]]\nname = 'trigger_sky'\nlevel = 'yard'",
        0);
    CHECK(kinds_in(marked).empty());
    CHECK(kinds_in(marked, "intended") == "escape unreached ");
    CHECK(kinds_in(with_file("[[intended]]\nposition = [2, 0, -2]\nkind = 'trap'\n"
                             "[[intended]]\nkind = 'escape'\nposition = [-3, 0, 3]\n"
                             "[[intended]]\nkind = 'escape'\nlevel = 'other'",
                             1)) == "escape unreached ");
    yard.empty("Intended_Escape.001", {2, 0, -2}).write(folder, "levels/yard.gltf");
    CHECK(kinds_in(with_file("", 0)) == "unreached ");
}

TEST_CASE("explore refuses bad input before it searches") {
    const TempFolder folder;
    const auto check_file = [&](std::string_view text, const std::vector<std::string>& parts) {
        check_refused({"explore", "--intended", folder.write("marks.toml", text)}, parts);
    };
    check_file("[[intended]]\nkind = 'trapp'", {"marks.toml:2", "did you mean \"trap\""});
    check_file("[[intended]]\nlevel = 'a'", {"marks.toml:1", "every finding"});
    check_file("[[intended]]\nname = 'a'\nradius = 2", {"radius needs a position"});
    check_refused({"explore", "--level", "absent.glb"}, {"absent.glb"});
    check_refused({"explore", "--out", folder.write("file", "") / "out"}, {"file/out", "--out"});
    check_refused({"explore", "--level", Yard{}.write(folder), "--game",
                   folder.write("ice.lua", "function on.join(p) p:freeze(true) end")},
                  {"never gets to move"});
    check_refused({"run", folder.write("reach.toml",
                                       "ticks = 9\n[[player]]\n[[expect]]\n"
                                       "can_reach = [0, 0, 0]")},
                  {"reach.toml:4", "needs a tick"});
}

TEST_CASE("the demo says when its bots fall out of the level") {
    const TempFolder folder;
    const std::string level =
        folder.write("plank.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\no spawn\nv 5 0 5\n");
    const Json demo =
        json_of(run_footfall({"demo", "--level", level, "--bots", "1", "--behavior", "idle",
                              "--duration", "1.5", "--json", "--tuning",
                              folder.write("t.toml", "combat.kill_depth = 1\ncombat.respawn = 0.1"),
                              "--record", folder.path()}));
    CHECK(demo.at("bots").at("fell_out").at("count") > 0);
    CHECK(demo.at("bots").at("fell_out").at("count") == demo.at("bots").at("events").at("death"));
}

void check_planted_fault(const std::string& seed, int ticks) {
    const TempFolder folder;
    const Finished made = Process{
        "python3",
        {source_path("tests/full/planted_levels.py"), folder.path(),
         seed}}.wait();
    if (made.status == 127) {
        return skip("python3 is not installed");
    }
    const Json fault = Json::parse(contents_of(folder.path() / ("fault-" + seed + ".json")));
    const Json result =
        explored(folder, {"--level", folder.path() / ("faulty-" + seed + ".obj")}, 1, ticks);
    REQUIRE(kinds_in(result) == fault.at("kind").get<std::string>() + ' ');
    const Json& finding = result["findings"][0];
    CHECK(distance_to(finding, fault.at("position")) < fault.at("within"));
    CHECK(run_footfall({"run", finding.at("scenario"), "--level",
                        folder.path() / ("sound-" + seed + ".obj")})
              .status == 0);
}

TEST_CASE("explore finds a planted slit among decoys") {
    check_planted_fault("1", 400'000);
}

TEST_CASE("explore finds a planted pit among decoys") {
    check_planted_fault("2", 500'000);
}

}  // namespace
}  // namespace footfall::test
