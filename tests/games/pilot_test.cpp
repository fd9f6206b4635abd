#include <set>

#include <fmt/format.h>

#include "tests/games/studio.hpp"

namespace footfall::test {
namespace {

/// A box in OBJ, between two corners.
std::string obj_box(std::array<double, 3> low, std::array<double, 3> high) {
    std::string text;
    for (unsigned corner = 0; corner < 8; ++corner) {
        text +=
            fmt::format("v {} {} {}\n", ((corner & 4U) != 0 ? high : low)[0],
                        ((corner & 2U) != 0 ? high : low)[1], ((corner & 1U) != 0 ? high : low)[2]);
    }
    return text +
           "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 "
           "-5\n";
}

/// Player 1 is a bot at the origin, and thinks as `thought` says.
void play_bot(const std::string& level, const std::string& thought, const std::string& rest,
              const std::string& declarations = "") {
    const Studio studio;
    studio.write("g/levels/yard.obj", level + std::string{spawn_point});
    studio.write("g/game.lua", declarations + "\nfunction bots.think(p) " + thought + " end");
    studio.play(0,
                "game = 'g'\nticks = 600\n[[player]]\nposition = [0, 0, 0]\nbot = 'game'\n" + rest);
}

TEST_CASE("a bot runs or walks to its destination, and stops there") {
    const std::string arrives =
        "[[expect]]\nuntil = 599\nposition = [6, 0, -8]\nwithin = 0.4\nstate = 'idle'\n";
    // 10 m take 1.9 s at a run, and 5 s at a walk.
    play_bot(floor_at(0), "p:go_to(vec3(6, 0, -8))",
             "[tuning.rest]\ndelay = 60\n" + arrives + "tick = 180");
    play_bot(floor_at(0), "p:go_to(vec3(6, 0, -8), true)",
             arrives + "tick = 360\n[[expect]]\nmax.ground_speed = 2.01");
}

TEST_CASE("a bot gets past walls, ledges, stairs and pits") {
    const std::string flat = floor_at(0);
    const std::string shores =
        obj_box({-40, -1, -4}, {40, 0, 9}) + obj_box({-40, -1, -20}, {40, 0, -6.5});
    std::string stairs = flat;
    for (int step = 0; step < 8; ++step) {
        stairs += obj_box({-40, 0, -3 - 0.3 * step}, {40, 0.2 * (step + 1), -8});
    }
    for (const auto& [name, level] : std::vector<std::pair<std::string, std::string>>{
             {"a pillar", flat + obj_box({-1, 0, -6}, {1, 3, -4})},
             {"a long wall", flat + obj_box({-9, 0, -5}, {9, 3, -4})},
             {"a low wall with no end", flat + obj_box({-40, 0, -5}, {40, 0.8, -4})},
             {"stairs", stairs},
             {"a ditch with no end", shores},
             {"a wide pit with a bridge",
              obj_box({-9, -1, -2}, {9, 0, 9}) + obj_box({-9, -1, -20}, {9, 0, -9}) +
                  obj_box({-9, -1, -9}, {-4, 0, -2}) + obj_box({4, -1, -9}, {9, 0, -2})}}) {
        CAPTURE(name);
        play_bot(level, "p:go_to(vec3(0, 0, -12))",
                 "[[expect]]\ntick = 599\nposition = [0, 0, -12]\nwithin = "
                 "0.4\n[[expect]]\nmin.position = [-40, -0.5, -40]");
    }
}

TEST_CASE("head_for takes the straight way, where go_to takes a path") {
    // The ditch is too wide to jump, and the only bridge is 20 m to the side.
    const std::string level = obj_box({-22, -1, -3}, {3, 0, 3}) +
                              obj_box({-22, -1, -15}, {3, 0, -9}) +
                              obj_box({-22, -1, -9}, {-19, 0, -3});
    const std::string arrives = "[[expect]]\ntick = 599\nposition = [0, 0, -12]\nwithin = 0.4\n";
    play_bot(level, "p:go_to(vec3(0, 0, -12))",
             arrives + "[[expect]]\ntick = 120\nmax.position.x = -8");
    play_bot(level, "p:head_for(vec3(0, 0, -12))",
             "[[expect]]\ntick = 15\nposition = [0, 0, -0.9]\nwithin = 0.2");
}

TEST_CASE("eight bots finish a ctf match in which both teams capture, and finish the race") {
    const Studio studio;
    const auto match_of = [](const std::string& game, const std::string& time) {
        return fmt::format("game = '{}'\nticks = '{}'\n[[player]]\nbot = 'game'\ncount = 8\n",
                           source_path("examples/games/" + game).string(), time);
    };
    std::set<int> capturing_teams;
    studio.play(0, match_of("ctf", "3:00") + "[[expect]]\ntick = 10799\nfinished = true",
                {"--record", "ctf.ffr", "--hashes-only"});
    std::istringstream events{studio.run(0, {"replay", "export", "ctf.ffr", "--events"}).out};
    for (std::string line; std::getline(events, line);) {
        const nlohmann::json tick = nlohmann::json::parse(line);
        for (const nlohmann::json& event : tick.at("events")) {
            if (event.at("type") == "captured") {
                // Players join the two teams in turn.
                capturing_teams.insert(event.at("by").get<int>() % 2);
            }
        }
    }
    CHECK(capturing_teams.size() == 2);
    studio.play(0, match_of("race", "1:10") +
                       "[[expect]]\nplayer = 'all'\nevent = 'came_home'\n"
                       "[[expect]]\ntick = 4199\nfinished = true");
}

TEST_CASE("level --navmesh measures and draws the mesh, and names a spawn point that is shut in") {
    const Studio studio;
    const auto spawn_at = [](double x) {
        return fmt::format("o spawn{}\n", x) + obj_box({x - 0.1, 0, -0.1}, {x + 0.1, 1, 0.1});
    };
    studio.write("yard.obj", obj_box({-10, -1, -5}, {10, 0, 5}) + obj_box({4, 0, -5}, {5, 4, 5}) +
                                 obj_box({-10, 0, -5}, {-7, 1, 5}) + spawn_at(-2) + spawn_at(2) +
                                 spawn_at(8));
    CHECK(!studio.json(0, {"level", "yard.obj"}).contains("navmesh"));
    const nlohmann::json level =
        studio.json(0, {"level", "yard.obj", "--navmesh", "--plot", "p.svg"});
    const nlohmann::json& mesh = level.at("navmesh");
    // Three floors, 3, 11 and 5 m long and 10 m wide, each less a radius all round.
    CHECK(mesh.at("reached_area").get<double>() ==
          doctest::Approx((19 - 3 * 0.56) * (10 - 0.56)).epsilon(0.05));
    CHECK(mesh.at("links").at("jump") > 0);
    CHECK(mesh.at("links").at("drop") > 0);
    CHECK(mesh.at("links").at("mantle") == 0);
    REQUIRE(mesh.at("cut_off_spawns").size() == 1);
    const std::size_t shut_in = mesh.at("cut_off_spawns").at(0);
    CHECK(level.at("spawn_points").at(shut_in).at("position").at(0) == 8);
    CHECK(contains(studio.read("p.svg"), "navmesh"));
    CHECK(
        contains(studio.run(0, {"level", "yard.obj", "--navmesh"}).err, "1 of the 3 spawn points"));
}

TEST_CASE("a bot closes in on its foe and hits it, with fists and with each sort of weapon") {
    for (const std::string keys :
         {"", "kind = 'melee'", "kind = 'hitscan', range = 5", "speed = 12, gravity = 10"}) {
        CAPTURE(keys);
        play_bot(floor_at(0), "p:attack(players.get(2))",
                 "[[player]]\nposition = [9, 0, 14]\n[[expect]]\nplayer = 2\nevent = 'hit'",
                 keys.empty()
                     ? ""
                     : "weapon('w', { " + keys + " }) function on.spawn(p) p:equip('w') end");
    }
}

TEST_CASE("a bot presses a button once for each thought, and holds one until it lets go") {
    // In ten seconds it thinks when it joins and then five times a second.
    play_bot(
        floor_at(0), "p:press('tap') p:hold('grip', now() < 300)",
        "[[expect]]\ntick = 599\ngrips = 1\nmin = { taps = 50, held = 299 }\nmax = { taps = 51, "
        "held = 312 }",
        R"(button "tap" button "grip" state.player { taps = "int", grips = "int", held = "int" }
                function predicted.tick(p, input)
                  if input.pressed.tap then p.taps = p.taps + 1 end
                  if input.pressed.grip then p.grips = p.grips + 1 end
                  if input.held.grip then p.held = p.held + 1 end
                end)");
}

TEST_CASE("an NPC's commands are recorded, so a replay does not depend on its thoughts") {
    const Studio studio;
    const std::string start = "function on.start() npcs.add { position = vec3(0, 0, 0) } end\n";
    studio.write("game.lua", start + "function bots.think(p) p:go_to(vec3(5, 0, 0)) end");
    studio.play(
        0,
        "game = 'game.lua'\nticks = 120\n[[expect]]\ntick = 119\nplayer = 'npcs'\ncount = 1\n"
        "position = [5, 0, 0]\nwithin = 0.4",
        {"--record", "r.ffr"});
    studio.write("game.lua", start + "function bots.think(p) p:go_to(vec3(-5, 0, 0)) end");
    studio.run(0, {"replay", "verify", "r.ffr", "--game", "game.lua"});
    studio.run(1, {"run", "s.toml"});
}

}  // namespace
}  // namespace footfall::test
