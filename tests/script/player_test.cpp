// What a script can read of a player and do to it, and its classes and weapons.

#include <set>

#include "tests/script/play.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// A script in which the button `lock` runs `body`, with the player who pressed it as `p`.
std::string on_lock(const std::string& body, const std::string& declarations = "") {
    return declarations + "\nfunction on.press(p, name) if name == 'lock' then " + body +
           " end end";
}

}  // namespace

TEST_CASE("a player's built-in fields are those of the simulation") {
    Play play{on_lock(R"(
        print(p.id, p.npc, p.position, p.velocity, p.yaw, p.forward, p.state, p.state_ticks)
        print(p.grounded, p.alive, p.frozen, p.weapon, p.target, p.health, p.max_health, p.team, p.class)
        print(p.respawns, p.input.pressed.lock, p.chest.y > 1, tostring(p), p == players.get(1)))")};
    const PlayerId player = play.join(Vec3{1, 0, 2});
    play.tick(4);
    play.press(player, "lock");
    CHECK(play.printed() ==
          Lines{"1\tfalse\tvec3(1, 0, 2)\tvec3(0, 0, 0)\t0.0\tvec3(0, 0, -1)\tidle\t5",
                "true\ttrue\tfalse\tnil\tnil\t100.0\t100.0\t0\tnil",
                "true\ttrue\ttrue\tplayer 1\ttrue"});
}

TEST_CASE("a launch rises by v squared over 2 g, and slides by its speed over the drag") {
    Play play{on_lock("p:launch(p.id == 1 and vec3(0, 10, 0) or vec3(6, 0, 0))")};
    play.join();
    play.join(Vec3{0, 0, 10});
    play.press(1, "lock");
    play.press(2, "lock");
    float top = 0;
    for (int i = 0; i < 200; ++i) {
        play.tick();
        top = std::max(top, play[1].position.y);
    }
    const Tuning& tuning = play.scene().tuning;
    CHECK(top == within_2_percent(100 / (2 * tuning.jump.gravity)));
    CHECK(play[2].position.x == within_2_percent(6 / tuning.move.drag.per_second));
}

TEST_CASE("teleport and face put a player in a place and turn it") {
    Play play{on_lock("p:teleport(vec3(10, 0, 0), 450) print(p.yaw) p:face(vec3(1, 5, 0))",
                      "function on.enter(_, volume) print(volume) end")};
    play.press(play.join(), "lock");
    CHECK((play[1].position == Vec3{10, 0, 0}));
    CHECK(play[1].yaw == Near{-90, 1e-4});
    CHECK(play.printed() == Lines{"90.0", "trigger_a"});
}

TEST_CASE("health is taken by hurt, given up to the most by heal, and can be set") {
    Play play{on_lock(R"(
        p:hurt(30) print(p.health) p:heal(10) print(p.health) p:heal(99) print(p.health)
        p.health = 150 print(p.health) p.health = -1 p:heal(50) print(p.health, p.alive))")};
    play.press(play.join(), "lock");
    CHECK(play.printed() == Lines{"70.0", "80.0", "100.0", "150.0", "0.0\tfalse"});
}

TEST_CASE("teammates cannot hurt one another, and are not one another's nearest enemy") {
    Play play{on_lock(R"(
        for other in players.all() do if other ~= p then other:hurt(10, p) end end
        print(p:nearest_enemy().id, p:nearest_enemy(5), players.count(1), players.count(2))
        for other in players.all(1) do print(other.id) end)",
                      "function on.join(p) p.team = p.id < 3 and 1 or 2 end")};
    play.join();
    play.join(Vec3{3, 0, 0});
    play.join(Vec3{6, 0, 0});
    play.press(1, "lock");
    CHECK((play[2].health == 100 && play[3].health == 90));
    CHECK(play.printed() == Lines{"3\tnil\t2\t1", "1", "2"});
}

TEST_CASE("a player whose respawn is held stays dead until the script respawns it") {
    Play play{on_lock("p.respawns, p.health = false, 0",
                      "message 'revive' function on.message() players.get(1):respawn() end")};
    play.press(play.join(), "lock");
    play.tick(static_cast<int>(play.scene().tuning.combat.respawn.ticks) + 10);
    CHECK(play[1].state == State::dead);
    play.send(0, "revive");
    play.tick();
    CHECK((play[1].state == State::idle && play[1].position == Vec3{0, 0, 20}));
}

TEST_CASE("a frozen player does not move, and a forbidden move does not start") {
    Play play{R"(
        function on.join(p)
          if p.id == 1 then p:freeze() end
          if p.id == 2 then p:allow("jump", false) p:allow("run", false) end
          if p.id == 3 then p:allow("jump", false) p:allow("jump") p:freeze() p:freeze(false) end
        end)"};
    for (const float x : {0.0F, 3.0F, 6.0F}) {
        const PlayerId player = play.join(Vec3{x, 0, 0});
        play.move(player, 0, 1);
        play.hold(player, "run");
        play.commands[player].pressed = bit(Button::jump);
    }
    play.tick(5);
    CHECK((play[1].position == Vec3{}));
    CHECK(play[2].state == State::walk);
    CHECK(play[3].state == State::jump);
}

TEST_CASE("a script sees the adventure moves, and can forbid each") {
    const auto states_seen = [](const std::string& forbidden, Vec3 start, std::string_view button) {
        const Scene scene =
            scene_with("function on.join(p) p:allow('" + forbidden + R"(', false) end
            function predicted.tick(p) print(p.state) end)")
                .value();
        Tuning tuning = scene.tuning;
        REQUIRE(apply_preset("adventure", tuning));
        Play play{retuned(scene, tuning, 60).value(), 1, 0};
        play.add(Vec3{0, 0, -0.8F});
        const PlayerId player = play.join(start);
        play.move(player, 0, 1);
        play.hold(player, button);
        for (int second = 0; second < 2; ++second) {
            play.press(player, button);
            play.tick(60);
        }
        const Lines lines = play.printed();
        return std::set<std::string>{lines.begin(), lines.end()};
    };
    const Vec3 by_ledge{51, 0, 0.5F};
    for (const auto& [state, start, button] : {std::tuple{"crouch", Vec3{5, 0, 0}, "crouch"},
                                               {"grab", Vec3{}, "grab"},
                                               {"grabbed", Vec3{}, "grab"},
                                               {"ladder", Vec3{52, 0, 1}, "run"},
                                               {"ledge_hang", by_ledge, "jump"},
                                               {"mantle", by_ledge, "jump"}}) {
        INFO(std::string{state});
        CHECK(states_seen("roll", start, button).contains(state));
        CHECK_FALSE(states_seen(state, start, button).contains(state));
    }
}

TEST_CASE("a script reads the surface under a player, and a class can tune it") {
    Play play{R"(
        class("skater", { ["surface.ice.speed"] = 2 })
        function on.join(p) p.class = "skater" end
        function predicted.tick(p)
          print(p.surface, tuning("surface.ice.speed", p), tuning("surface.ice.speed"))
        end)"};
    play.add(Vec3{52, 2, -2});
    play.join();
    CHECK(play.printed() == Lines{"ice\t2.0\t1.0", "nil\t2.0\t1.0"});
}

TEST_CASE("a class changes the tuning of its players alone, the capsule included") {
    Play play{R"(
        class("scout", { ["move.run_speed"] = 9, ["capsule.height"] = 1.2, ["wall.enabled"] = true })
        function on.join(p)
          if p.id == 1 then p.class = "scout" end
          print(p.class, tuning("move.run_speed", p), tuning("wall.enabled", p))
        end)"};
    for (const float x : {0.0F, 3.0F}) {
        const PlayerId player = play.join(Vec3{x, 0, 0});
        play.move(player, 0, 1);
        play.hold(player, "run");
    }
    play.tick(120);
    const Tuning plain = default_tuning();
    CHECK(-play[1].velocity.z == within_2_percent(9));
    CHECK(-play[2].velocity.z == within_2_percent(plain.move.run_speed));
    CHECK((play[1].height == 1.2F && play[2].height == plain.capsule.height));
    CHECK(play.printed().at(0) == "scout\t9.0\t1.0");
}

TEST_CASE("classes follow a retuned scene, and the script's weapons are not added twice") {
    const Scene scene = scene_with(R"(
        class("heavy", { ["rifle.damage"] = 50 })
        weapon("rifle", { damage = 7, combo = "axe" })
        weapon("axe", { kind = "melee", cooldown = 0.5 }))")
                            .value();
    Tuning tuning = scene.tuning;
    tuning.jump.height = 3;
    const Scene again = retuned(scene, tuning, 120).value();
    REQUIRE(again.tuning.weapons.size() == 4);
    CHECK((again.tuning.weapons[2].damage == 7 && again.tuning.weapons[2].combo == 4));
    CHECK((again.tuning.weapons[3].melee == 1 && again.tuning.weapons[3].cooldown.ticks == 60));
    CHECK((again.classes.at(0).jump.height == 3 && again.classes[0].weapons[2].damage == 50));
    const Scene bare = with_script(again, {}).value();
    CHECK((bare.tuning.weapons.size() == 2 && bare.classes.empty() && !bare.script));
}

TEST_CASE("weapons are given, drawn by their buttons and taken away") {
    Play play{
        on_lock("print(p.weapon, p:has('rifle'), p:has('weapon1')) p:take('rifle') print(p.weapon)",
                R"(weapon("rifle", { kind = "hitscan", damage = 12, windup = 0, cooldown = 0.25,
                                           automatic = true, knockback = 0 })
                         function on.join(p) p:take("weapon1") p:give("rifle", 2) end)")};
    const PlayerId shooter = play.join();
    const PlayerId target = play.join(Vec3{0, 0, -30});
    play.press(shooter, "weapon2");
    play.tick(60);
    play.hold(shooter, "attack");
    play.tick(55);
    CHECK(play[target].health == 100 - 4 * 12);
    play.hold(shooter, "attack", false);
    play.press(shooter, "lock");
    CHECK(play.printed() == Lines{"rifle\ttrue\tfalse", "nil"});
}

TEST_CASE("players are found near a point and inside a volume, in id order") {
    Play play{on_lock(R"(
        for other in players.near(vec3(10, 1, 0), 2) do print("near", other.id) end
        for other in players.inside("trigger_a") do print("inside", other.id) end
        print(players.count_in("trigger_a"), players.count_in("trigger_a", 1), players.get(9)))")};
    const float radius = play.scene().tuning.capsule.radius;
    play.add(Vec3{10, 0, 1.98F + radius});
    play.add(Vec3{10, 0, -2.02F - radius});
    play.press(play.join(Vec3{10, 0, 0}), "lock");
    CHECK(play.printed() == Lines{"near\t1", "near\t3", "inside\t3", "1\t0\tnil"});
}

TEST_CASE("a loop over the players does not meet the NPCs that it adds") {
    Play play{on_lock("for _ in players.all() do npcs.add() end print(players.count())")};
    play.join(Vec3{3, 0, 0});
    play.press(play.join(), "lock");
    CHECK(play.printed() == Lines{"4"});
}

TEST_CASE("a ray meets the level, a player or a prop, and sees what its attacker saw") {
    Play play{on_lock(R"(
        local from, to = vec3(0, 1, 0), vec3(0, 1, -80)
        local function met(hit) return hit and (hit.player and hit.player.id or hit.distance) end
        print(met(query.ray(from, to, { attacker = p })), met(query.ray(vec3(0, 1, -1), to)),
              met(query.ray(from, to, { attacker = p, players = false, radius = 0.5 })),
              met(query.ray(vec3(0, 1, -1), to, { solids = false })))
        print(query.ray(vec3(-30, 5, 0), vec3(-30, -5, 0)).prop.name,
              query.ray(vec3(30, 5, 0), vec3(30, -5, 0)).platform.name,
              level.ray(vec3(30, 5, 0), vec3(30, -5, 0)).distance, level.ray(from, vec3(0, 9, 0)))
        for seen in players.near(vec3(0, 1, -10), 0.1, p) do print(seen.id) end)")};
    const PlayerId shooter = play.join();
    const PlayerId runner = play.join(Vec3{0, 0, -10});
    play.tick(20);
    play.move(runner, 1, 0);
    play.hold(runner, "run");
    play.tick(14);
    REQUIRE(play[runner].position.x > 0.5F);
    play.commands[shooter].rewind = 15;
    play.press(shooter, "lock");
    CHECK(play.printed() == Lines{"2\t49.0\t49.5\tnil", "crate\tdoor\t5.0\tnil", "2"});
}

TEST_CASE("markers are found by name and listed in natural order") {
    Play play{R"(
        local home = level.marker("home")
        print(home.name, home.position, home.yaw, home.properties.speed, home.properties.other)
        for _, lap in ipairs(level.markers("lap")) do print(lap.name) end
        print(level.marker("trigger_a").position.x, level.has("door"), level.has("nothing"), #level.props())
        print(heading(90), math.floor(yaw_of(vec3(1, 0, 0)) + 0.5))
        function on.start()
          print(level.contains("trigger_a", vec3(10.9, 1, 0)), level.contains("trigger_a", vec3(11.1, 1, 0)))
        end)"};
    play.tick();
    CHECK(play.printed() == Lines{"home\tvec3(-5, 0, 5)\t90.0\t12\tnil", "lap1", "lap2", "lap10",
                                  "10.0\ttrue\tfalse\t1", "vec3(-1, 0, 0)\t-90", "true\tfalse"});
}

TEST_CASE("a platform is sent to a waypoint, stopped and started") {
    Play play{R"(
        local door = level.platform("door")
        function on.tick()
          if now() % 30 == 0 then print(string.format("%.2f", door.position.y)) end
          if now() == 30 then door:go_to(2) end
          if now() == 60 then door:stop() end
          if now() == 90 then door:start() end
          if now() == 120 then level.platform(1):go_to(1) end
        end)"};
    play.tick(211);
    CHECK(play.printed() == Lines{"1.00", "1.00", "2.00", "2.00", "3.00", "2.00", "1.00", "1.00"});
}

TEST_CASE("a prop is pushed by its impulse over its mass, and put back") {
    Play play{R"(
        local crate = level.prop("crate")
        function on.start() crate:push(vec3(0, 5 * crate.mass, 0)) print(crate.id, crate.velocity) end
        function on.tick()
          if now() == 10 then
            print(crate.position.y > 0.8)
            crate:put_back() print(crate.position, crate.velocity)
            crate:put_back(vec3(1, 2, 3)) print(crate.position)
          end
        end)"};
    play.tick(11);
    CHECK(play.printed() ==
          Lines{"1\tvec3(0, 5, 0)", "true", "vec3(-30, 0.5, 0)\tvec3(0, 0, 0)", "vec3(1, 2, 3)"});
}

}  // namespace footfall::test
