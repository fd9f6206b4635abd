#include "sim/math/random.hpp"
#include "sim/state/fields.hpp"
#include "tests/allocations/allocations.hpp"
#include "tests/script/play.hpp"

namespace footfall::test {

TEST_CASE("a steady scripted tick allocates nothing, on the server or in a prediction") {
    Level level = script_level();
    level.props.clear();
    const Result<Scene> scene = scene_with(R"(
        local m = state.match { score = { "int", count = 2 }, last = "text", near = "player" }
        state.player { luck = "int", box = "entity" }
        state.bot { n = "int" }
        local Box = state.entity("box", { owner = "player" }, { radius = 3 })
        local said = event("said", { by = "player", text = "text" })
        message("say", { text = "text" })
        button "dash"
        class("one_with_a_very_long_name", { ["move.run_speed"] = 7 })
        weapon("one_with_a_very_long_name", { kind = "hitscan", windup = 0, splash_radius = 2, splash_damage = 30 })
        move("hop", { parent = "air", button = "roll", enter = function(p) p:jump(1) end,
          update = function(p) p:steer(5) if p.state_ticks > 9 then return "stand" end end })
        function on.spawn(p) p:equip("one_with_a_very_long_name") return level.markers("trigger")[random(2)] end
        function on.damage(_, _, amount) return amount * tuning("one_with_a_very_long_name.splash_damage") / 9 end
        function on.death(p) m.score[p.id % 2 + 1] = now() end
        function on.impact(hit) m.near = hit.player end
        function on.enter(p, volume) level.platform("door"):go_to(players.count_in(volume) % 2 + 1) p:heal(1) end
        function on.message(p, _, fields) said { by = p, text = fields.text:upper() .. now() } end
        function Box.touch(box, p) if box.owner ~= p then box:remove() end end
        function predicted.tick(p, input)
          if input.pressed.dash then
            p.luck, p.class = random(99), random(2) == 1 and "one_with_a_very_long_name" or nil
            p:launch(input.move * level.marker("home").properties.speed)
          end
        end
        function on.tick()
          local names = {}
          for p in players.near(vec3(10, 0, 0), 20) do
            if not p.box then p.box = Box.spawn { owner = p, position = p.position } end
            local hit = query.ray(p.chest, p.chest + p.forward * 9, { attacker = p, radius = 0.1 })
            table.insert(names, string.format("%d%s", p.id, hit and "!" or p.state))
          end
          table.sort(names)
          m.last = table.concat(names, ","):sub(1, 200)
        end
        function bots.think(p) p.n = p.n + 1 p:attack(p:nearest_enemy()) p:press("dash") end)",
                                           level);
    REQUIRE_MESSAGE(scene, scene.error().message);
    Play play{*scene, 1, 0};
    for (int i = 0; i < 8; ++i) {
        play.add(std::nullopt);
    }
    play.tick();

    TickInput input{
        .commands = std::vector<Command>(8),
        .messages = {{1, "say", {{"text", text("a line that is longer than a short string")}}}}};
    World world;
    World predicted;
    BotMind mind;
    std::vector<std::uint32_t> words;
    std::size_t failures = 0;
    std::size_t deaths = 0;
    const auto play_ten_seconds = [&] {
        world = play.world;
        Random random{1};
        for (int tick = 0; tick < 600; ++tick) {
            for (Command& command : input.commands) {
                command = make_command(0, 0.3F, random.between(-180, 180), -20);
                command.pressed =
                    random.chance(0.1F) ? 1U << first_script_button : bit(Button::attack);
                command.pressed |= random.chance(0.02F) ? bit(Button::roll) : 0;
            }
            predicted = world;
            play.simulator.predict(predicted, 1, input.commands[0]);
            play.simulator.think(world, 1, mind);
            play.simulator.step(world, input);
            hash_world(world, words);
            failures += play.simulator.script_output().failure_count;
            deaths += std::ranges::count(world.events, EventType::death, &Event::type);
        }
    };
    // The first time, each list grows to the size that the match needs.
    CHECK(allocations_in(play_ten_seconds) > 0);
    CHECK(allocations_in(play_ten_seconds) == 0);
    CHECK((failures == 0 && deaths > 0 && world.game.last_entity_id > 8));
}

}  // namespace footfall::test
