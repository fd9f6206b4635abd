// Custom moves, and that a client predicts them and the predicted hooks exactly.

#include "sim/math/random.hpp"
#include "tests/script/play.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("a move starts at its button, runs its functions in order, and ends after its duration") {
    Play play{R"(
        move("dash", { parent = "ground", button = "dash", duration = 0.05,
          enter = function(p) print("enter", p.state) end,
          update = function(p) print("update", p.state_ticks) p.own_velocity = p.forward * 20 end,
          review = function(p) print("review", p.state) end,
          leave = function(p) print("leave") p.own_velocity = vec3(0, 0, 0) end })
        button "dash")"};
    const PlayerId player = play.join();
    play.press(player, "dash");
    CHECK(static_cast<int>(play[player].state) == 128);
    play.tick(10);
    CHECK(play.printed() == Lines{"enter\tidle", "update\t0", "review\tdash", "update\t1",
                                  "review\tdash", "update\t2", "review\tdash", "leave"});
    CHECK(play[player].position.z == Near{-20 * 0.05, 1e-4});
    CHECK(play[player].state == State::idle);
}

TEST_CASE("a glide falls at its own speed while its button is held, and ends on landing") {
    Play play{R"(
        button "glide"
        move("glide", { parent = "air", button = "glide", from = { "fall" }, fastest_fall = 1.5,
          starts = function(p) return p.velocity.y < 0 end,
          update = function(p, input) if not input.held.glide then return "fall" end p:steer(8) end }))"};
    const PlayerId player = play.join(Vec3{0, 4, 0});
    play.hold(player, "glide");
    play.tick(60);
    CHECK((play.state_of(player) == "glide"));
    CHECK(play[player].velocity.y == -1.5F);
    CHECK(built_in_state(play[player].state, play.scene().declared()) == State::fall);
    play.hold(player, "glide", false);
    play.tick();
    CHECK(play[player].state == State::fall);
    play.hold(player, "glide");
    play.tick(180);
    CHECK((play[player].state == State::idle && play.count("land") == 1));
}

TEST_CASE("a move's traits set its height, its gravity, its shield and what may interrupt it") {
    Play play{R"(
        move("ball", { height = 0.8, gravity = 0, shielded = true, attacks = false })
        move("pose", { parent = "ground", free = true })
        function on.tick()
          local ball, poser = players.get(1), players.get(2)
          if now() == 0 then ball:start("ball") poser:start("pose") end
          ball:hurt(10)
        end)"};
    play.add(Vec3{0, 5, 0});
    play.join(Vec3{3, 0, 0});
    const float speed = play[1].rise_speed;
    play.press(1, "attack");
    play.tick(30);
    CHECK((play[1].height == 0.8F && play[1].rise_speed == speed && play[1].health == 100));
    CHECK(play.count("punch") == 0);
    CHECK((play.state_of(2) == "pose"));
    play.press(2, "jump");
    CHECK(play[2].state == State::jump);
}

TEST_CASE("a move that takes a built-in button uses up its press") {
    Play play{R"(move("hop", { button = "jump", duration = 0.02 }))"};
    play.press(play.join(), "jump");
    play.tick(20);
    CHECK(play.count("jump") == 0);
}

TEST_CASE("a move can jump, launch, lead to another, and be forbidden") {
    Play play{R"(
        move("leap", { parent = "air", button = "roll", enter = function(p) p:jump(2) end,
          review = function(p) if p.own_velocity.y <= 0 then return "slam" end end })
        move("slam", { parent = "air", enter = function(p) print(math.floor(p.position.y + 0.5)) p:launch(vec3(0, -30, 0)) end })
        function on.join(p) p:allow("leap", p.id == 1) end)"};
    play.join();
    play.join(Vec3{3, 0, 0});
    play.press(1, "roll");
    play.press(2, "roll");
    CHECK(play[2].state == State::roll);
    while (play.state_of(1) == "leap") {
        play.tick();
    }
    CHECK((play.state_of(1) == "slam" && play[1].rise_speed == -30));
    CHECK(play.printed() == Lines{"2"});
}

TEST_CASE("a move's leave runs at a death and at a respawn too") {
    Play play{R"(
        move("pose", { leave = function(p) print("left", p.id) end })
        function on.press(p) p:start("pose") if p.id == 1 then p.health = 0 else p:respawn() end end)"};
    play.join();
    play.join(Vec3{3, 0, 0});
    play.press(1, "lock");
    play.press(2, "lock");
    CHECK(play.printed() == Lines{"left\t1", "left\t2"});
}

TEST_CASE("a move whose update fails ends, and does not trap its player") {
    Play play{R"(move("bad", { button = "roll", update = function() return "flying" end }))"};
    play.may_fail = true;
    play.press(play.join(), "roll");
    CHECK_FALSE(is_scripted(play[1].state));
    REQUIRE(play.failures.size() == 1);
    CHECK(play.failures[0].message == "there is no state 'flying'");
}

TEST_CASE("a client that knows only its own player predicts its hooks and moves exactly") {
    Play play{R"(
        local m = state.match { ticks = "int" }
        state.player { luck = { "int", visible = "owner" }, secret = { "int", visible = "server" } }
        local dashed = event("dashed", { luck = "int" })
        button "dash"
        class("small", { ["capsule.height"] = 1.2, ["move.run_speed"] = 7 })
        move("glide", { parent = "air", button = "crouch", gravity = 0.2, duration = 0.5,
          update = function(p) p:steer(4 + random(3)) end })
        function predicted.tick(p, input)
          if input.pressed.dash then
            p.luck = random(1000)
            p:launch(heading(random(360)) * 5)
            dashed { luck = p.luck }
          end
          if (p.position - vec3(10, 0, 0)):horizontal():length() > 4 then p:teleport(vec3(8, 0, 0)) end
        end
        function predicted.enter(p) p:launch(vec3(0, 6, 0)) p.class = "small" end
        function predicted.exit(p) p.class = nil end
        function on.tick()
          m.ticks = m.ticks + random(5)
          for p in players.all() do p.secret = random(99) end
        end)"};
    play.world.game.secret_seed = 99;
    const PlayerId own = play.join(Vec3{8, 0, 0});
    Simulator client{play.scene()};
    World predicted = make_world(play.scene(), play.world.seed);
    predicted.tick = play.world.tick;
    predicted.players = {play[own]};
    predicted.game.players.put(own, play.scene().declared().player.defaults);
    const DeclaredField& luck = *play.scene().declared().player.find("luck");

    Random chance{7};
    std::size_t gliding = 0;
    for (int i = 0; i < 900; ++i) {
        if (i % 20 == 0) {
            play.move(own, chance.between(-1, 1), chance.between(-1, 1));
        }
        play.commands[own].pressed = (chance.chance(0.03F) ? 1U << first_script_button : 0) |
                                     (chance.chance(0.03F) ? bit(Button::crouch) : 0);
        client.predict(predicted, own, play.commands[own]);
        play.tick();
        REQUIRE(client.script_output().failure_count == 0);
        REQUIRE((predicted.players[0] == play[own]));
        REQUIRE(luck.in(predicted.game.players[0])[0] == luck.in(play.world.game.players[0])[0]);
        REQUIRE((predicted.events == play.world.events));
        REQUIRE(predicted.game.event_words == play.world.game.event_words);
        gliding += play.state_of(own) == "glide" ? 1 : 0;
    }
    CHECK((gliding > 0 && play.count("dashed") > 0 && play.count("trigger_enter") > 0));
    CHECK(predicted.game.match == std::vector<std::uint32_t>{0});
}

}  // namespace footfall::test
