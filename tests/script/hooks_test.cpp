// When each hook runs, what it is given, and what its result does.

#include "tests/script/play.hpp"

namespace footfall::test {

TEST_CASE("a tick's hooks run in their stated order") {
    Play play{R"(
        message("hello", {})
        local Pad = state.entity("pad", {}, { radius = 1 })
        function on.start() print("start") Pad.spawn { position = vec3(10, 0, 0) } end
        function on.join() print("join") end
        function on.spawn() print("spawn") end
        function predicted.enter() print("predicted.enter") end
        function on.enter() print("enter") end
        function on.message() print("message") end
        function predicted.tick() print("predicted.tick") end
        function predicted.press() print("predicted.press") end
        function on.press() print("press") end
        function Pad.touch() print("touch") end
        function on.tick() print("tick") end
        print("load"))"};
    const PlayerId player = play.add(Vec3{10, 0, 0});
    play.send(player, "hello");
    play.press(player, "lock");
    CHECK(play.printed() == Lines{"load", "start", "join", "spawn", "message", "predicted.enter",
                                  "enter", "predicted.tick", "predicted.press", "press", "touch",
                                  "tick"});
    play.tick();
    CHECK(play.printed() == Lines{"predicted.tick", "touch", "tick"});
}

TEST_CASE("on.start and on.join are given their parameters, or an empty table") {
    Play play{R"(
        function on.start(params) print(params.mode, params.limits[2]) end
        function on.join(p, params) print(p.id, params.team, next(params) == nil) end)",
              {{"limits", {List{number(4), {2.5}}}}, {"mode", text("duel")}}};
    play.join(Vec3{}, {{"team", number(2)}});
    play.join(Vec3{3, 0, 0});
    CHECK(play.printed() == Lines{"duel\t2.5", "1\t2\tfalse", "2\tnil\ttrue"});
    CHECK(play.world.game.params.empty());
}

TEST_CASE("on.leave still has the player and its fields") {
    Play play{R"(
        state.player { coins = { "int", default = 4 } }
        function on.leave(p) print(p.coins, p.position.x, players.count()) end)"};
    play.remove(play.join(Vec3{3, 0, 0}));
    play.tick();
    CHECK(play.printed() == Lines{"4\t3.0\t1"});
}

TEST_CASE("on.spawn places a player at a marker, an entity, a position or a spawn point") {
    Play play{R"(
        local Camp = state.entity("camp")
        function on.spawn(p)
          return ({ level.marker("home"), Camp.spawn { position = vec3(40, 0, 9), yaw = 30 },
                    vec3(50, 0, 7) })[p.id]
        end)"};
    for (int i = 0; i < 4; ++i) {
        play.join(std::nullopt);
    }
    CHECK((play[1].position == Vec3{-5, 0, 5} && play[1].yaw == 90));
    CHECK((play[2].position == Vec3{40, 0, 9} && play[2].yaw == 30));
    CHECK((play[3].position == Vec3{50, 0, 7}));
    CHECK((play[4].position == Vec3{0, 0, 20}));
}

TEST_CASE("on.damage may leave, change or cancel a hit") {
    const auto punched_with = [](const std::string& body) {
        Play play{"function on.damage(victim, attacker, amount, weapon) " + body + " end"};
        const PlayerId puncher = play.join();
        const PlayerId victim = play.join(Vec3{0, 0, -0.8F});
        play.press(puncher, "attack");
        play.tick(30);
        return std::tuple{100 - play[victim].health, play.count("hit"), play.printed()};
    };
    const float punch = default_tuning().punch.damage;
    const auto [lost, hits, lines] =
        punched_with("print(victim.id, attacker.id, amount == tuning('punch.damage'), weapon)");
    CHECK((lost == punch && hits == 1));
    CHECK(lines == Lines{"2\t1\ttrue\tnil"});
    CHECK(std::get<0>(punched_with("return amount * 3")) == 3 * punch);
    CHECK((punched_with("return 0") == std::tuple{0.0F, 0U, Lines{}}));
}

TEST_CASE("on.death names the killer, or nobody") {
    Play play{R"(
        function on.press(p)
          if p.id == 1 then players.get(2):hurt(500, p) else p.health = 0 end
        end
        function on.death(victim, killer) print(victim.id, victim.alive, killer and killer.id) end)"};
    play.join();
    play.join(Vec3{3, 0, 0});
    play.join(Vec3{6, 0, 0});
    play.press(1, "lock");
    play.press(3, "lock");
    CHECK(play.printed() == Lines{"2\tfalse\t1", "3\tfalse\tnil"});
}

TEST_CASE("on.impact tells where a shot ended, and on whom") {
    Play play{R"(
        weapon("rifle", { kind = "hitscan", windup = 0, cooldown = 0.1, radius = 0.001 })
        function on.spawn(p) p:equip("rifle") end
        function on.impact(hit)
          print(hit.attacker.id, hit.weapon, hit.player and hit.player.id,
                math.floor(hit.position.z + 0.5), hit.normal.z > 0.9)
        end)"};
    const PlayerId shooter = play.join();
    play.press(shooter, "attack");
    play.tick(10);
    play.join(Vec3{0, 0, -20.3F});
    play.tick();
    play.press(shooter, "attack");
    play.tick(10);
    CHECK(play.printed() == Lines{"1\trifle\tnil\t-50\ttrue", "1\trifle\t2\t-20\ttrue"});
}

TEST_CASE("a walk through two triggers enters and leaves each by name") {
    Play play{R"(
        function on.enter(p, volume) print("in", volume, p:inside(volume)) end
        function on.exit(p, volume) print("out", volume, p:inside(volume)) end)"};
    const PlayerId walker = play.join(Vec3{7, 0, 0});
    play.move(walker, 1, 0);
    play.hold(walker, "run");
    play.tick(240);
    CHECK(play.printed() == Lines{"in\ttrigger_a\ttrue", "out\ttrigger_a\tfalse",
                                  "in\ttrigger_b\ttrue", "out\ttrigger_b\tfalse"});
}

TEST_CASE("a landing tells its speed, which is that of the fall") {
    Play play{R"(
        function predicted.land(p) print("predicted", p.grounded) end
        function on.land(_, speed) print(string.format("%.1f", speed ^ 2 / (2 * tuning("jump.gravity")))) end)"};
    play.join(Vec3{0, 5, 0});
    play.tick(120);
    CHECK(play.printed() == Lines{"predicted\ttrue", "5.0"});
}

TEST_CASE("predicted.attack counts ammunition, and stops the attack that has none") {
    Play play{R"(
        state.player { rounds = { "int", default = 3 } }
        weapon("rifle", { kind = "hitscan", windup = 0, cooldown = 0.1, automatic = true })
        function on.join(p) p:equip("rifle") end
        function predicted.attack(p, weapon)
          if weapon ~= "rifle" or p.rounds == 0 then return false end
          p.rounds = p.rounds - 1
        end)"};
    play.hold(play.join(), "attack");
    play.tick(60);
    CHECK(play.count("shot") == 3);
}

TEST_CASE("a message has every declared field, and one that does not fit is ignored") {
    Play play{R"(
        message("say", { text = { "text", length = 5 }, loud = { "bool", default = true }, to = "player" })
        function on.message(p, name, f) print(p and p.id, name, f.text, f.loud, f.to and f.to.id) end)"};
    const PlayerId player = play.join();
    play.send(player, "say", {{"text", text("hi")}, {"to", number(1)}});
    play.send(0, "say", {{"loud", {false}}, {"to", number(77)}});
    play.send(player, "say", {{"text", text("too long")}});
    play.send(player, "say", {{"volume", number(1)}});
    play.send(player, "shout");
    play.send(9, "say");
    play.tick();
    CHECK(play.printed() == Lines{"1\tsay\thi\ttrue\t1", "nil\tsay\t\tfalse\tnil"});
    CHECK(check_message({1, "say", {{"text", text("too long")}}}, play.scene().declared())
              .error()
              .message ==
          "in the message `say`, the field `text` must be UTF-8 text of at most 5 bytes");
}

TEST_CASE("an event is numbered from 128, and has its fields and its audience") {
    Play play{R"(
        local first = event("first")
        local scored = event("scored", { by = "player", points = { "int", default = 1 }, note = "text" })
        function on.join(p) first() scored({ by = p, note = "x" }, p) scored({ points = 5 }, 2) end)"};
    play.join();
    const Declarations& declared = play.scene().declared();
    std::vector<Event> events = play.world.events;
    std::erase_if(events, [](const Event& event) { return !is_scripted(event.type); });
    REQUIRE(events.size() == 3);
    CHECK(static_cast<int>(events[0].type) == 128);
    CHECK((name_of(events[1].type, declared) == "scored"));
    const auto fields = [&](const Event& event) {
        return table_of(declared.events[1].layout, event_row(play.world.game, declared, event));
    };
    CHECK((fields(events[1]) ==
           Table{{"by", number(1)}, {"note", text("x")}, {"points", number(1)}}));
    CHECK((fields(events[2]) == Table{{"by", {}}, {"note", text("")}, {"points", number(5)}}));
    CHECK(may_see(events[0], {}));
    CHECK((may_see(events[1], {1, 0}) && !may_see(events[1], {2, 0})));
    CHECK((may_see(events[2], {7, 2}) && !may_see(events[2], {1, 1})));
    play.tick();
    CHECK(play.world.game.event_words.empty());
}

TEST_CASE("a declared button is held and pressed like a built-in one, but not while frozen") {
    Play play{R"(
        button "dash"
        function predicted.tick(_, input)
          if input.held.dash or input.pressed.dash then
            print(input.held.dash, input.pressed.dash, input.held.run, input.moving, input.move.x, input.look.z)
          end
        end
        function on.press(p, name) print(name) if name == "lock" then p:freeze() end end)"};
    const PlayerId player = play.join();
    play.press(player, "dash");
    play.hold(player, "dash");
    play.move(player, 1, 0);
    play.press(player, "lock");
    play.press(player, "dash");
    CHECK(play.printed() == Lines{"false\ttrue\tfalse\tfalse\t0.0\t-1.0", "dash",
                                  "true\tfalse\tfalse\ttrue\t1.0\t-1.0", "lock"});
}

TEST_CASE("now counts ticks, and seconds follows the tick rate") {
    const Scene scene =
        scene_with("local S = seconds(0.5) function on.tick() print(now(), S) end").value();
    Play play{retuned(scene, scene.tuning, 30).value(), 1, 0};
    play.tick(2);
    CHECK(play.printed() == Lines{"0\t15", "1\t15"});
}

TEST_CASE("random is uniform within its bounds, and differs from call to call") {
    Play play{R"(
        function on.start()
          local seen, sum = { 0, 0, 0, 0 }, 0
          for _ = 1, 4000 do
            local n, x = random(4), random()
            assert(x >= 0 and x < 1 and math.abs(math.random(-1, 1)) <= 1)
            seen[n], sum = seen[n] + 1, sum + x
          end
          -- Four standard deviations.
          print(math.min(table.unpack(seen)) > 890, math.abs(sum - 2000) < 73, #seen)
        end)"};
    play.tick();
    CHECK(play.printed() == Lines{"true\ttrue\t4"});
}

TEST_CASE("only the hooks that the server alone runs depend on the secret seed") {
    const Scene scene = scene_with(R"(
        function predicted.tick() print(random(1 << 50)) end
        function on.tick() print(random(1 << 50)) end)")
                            .value();
    const auto draws = [&](std::uint64_t seed, std::uint64_t secret) {
        Play play{scene, seed, secret};
        play.join();
        return play.printed();
    };
    CHECK(draws(1, 5) == draws(1, 5));
    CHECK(draws(1, 5)[0] == draws(1, 6)[0]);
    CHECK(draws(1, 5)[1] != draws(1, 6)[1]);
    CHECK(draws(1, 0)[0] != draws(2, 0)[0]);
    CHECK(draws(1, 0)[1] != draws(2, 0)[1]);
}

TEST_CASE("bots.think sets goals that last, keeps a memory, and leaves the world alone") {
    Play play{R"(
        button "dash"
        state.bot { thoughts = { "int", default = 10 } }
        function bots.think(p)
          p.thoughts = p.thoughts + 1
          local wall = query.ray(p.chest, p.chest + p.forward * 99, { attacker = p })
          print(p.thoughts, string.format("%.1f", wall.distance))
          if p.thoughts == 11 then
            p:go_to(vec3(1, 2, 3), true) p:attack(p:nearest_enemy()) p:look_at(vec3(4, 5, 6))
            p:press("jump") p:hold("dash") p:hold("run")
          else
            p:go_to() p:hold("run", false)
          end
        end)"};
    const PlayerId bot = play.join();
    const PlayerId other = play.join(Vec3{3, 0, 0});
    const World before = play.world;
    BotMind mind;
    play.simulator.think(play.world, bot, mind);
    BotGoals goals{.destination = Vec3{1, 2, 3},
                   .walks = true,
                   .target = other,
                   .look_at = Vec3{4, 5, 6},
                   .held = bit(Button::run) | 1U << first_script_button,
                   .pressed = bit(Button::jump)};
    CHECK((mind.goals == goals));
    play.simulator.think(play.world, bot, mind);
    CHECK(play.simulator.script_output().printed == Lines{"12\t50.0"});
    goals.destination.reset();
    goals.walks = false;
    goals.held = 1U << first_script_button;
    CHECK((mind.goals == goals));
    CHECK((play.world == before));
    CHECK(play.scene().declared().thinks);
}

TEST_CASE("an NPC joins at once with its fields, takes commands, and leaves as the tick ends") {
    Play play{R"(
        state.player { rage = "int" }
        class("ogre", { ["combat.health"] = 300 })
        function on.join(p) print("join", p.id) end
        function on.leave(p) print("leave", p.id) end
        function on.start()
          local npc = npcs.add { position = vec3(5, 0, 5), yaw = 90, team = 2, class = "ogre", rage = 7 }
          print(npc.npc, npc.position.x, npc.yaw, npc.team, npc.class, npc.health, npc.rage)
          print(npcs.add().position.z, npcs.count())
        end
        function on.press(p) if p.npc then p:remove() print(npcs.count()) end end
        function on.message() for npc in npcs.all() do print(npc.id - (1 << 31)) end end
        message "list")"};
    play.join();
    CHECK(play.printed() == Lines{"true\t5.0\t90.0\t2\togre\t300.0\t7", "20.0\t2", "join\t1"});
    play.move(first_npc_id, 1, 0);
    play.tick(30);
    CHECK(play[first_npc_id].position.x > 5.5F);
    play.press(first_npc_id, "lock");
    play.send(0, "list");
    play.tick();
    CHECK(play.printed() == Lines{"2", "1"});
}

TEST_CASE(
    "level.place takes the file's coordinates, to the centimetre, in a level that was moved") {
    Level level = script_level();
    level.origin = {5e6, 0, -2e6};
    const std::string source = R"(function on.start()
        print(level.place(5000001.25, 2, -2000003.5) == vec3(1.25, 2, -3.5)) end)";
    Play play{scene_with(source, level).value(), 1, 0};
    play.tick();
    CHECK(play.printed() == Lines{"true"});
}

}  // namespace footfall::test
