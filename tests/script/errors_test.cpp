// Each kind of mistake, and what a script's author is told.

#include "sim/script/limits.hpp"
#include "tests/script/play.hpp"

namespace footfall::test {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

void check_mentions(const std::string& source, const std::string& message,
                    const std::string& part) {
    INFO(source, "\n  gave: ", message, "\n  not:  ", part);
    CHECK(message.find(part) != std::string::npos);
}

/// Each script is refused at its second line.
void check_refusals(Cases cases) {
    for (const auto& [source, part] : cases) {
        const std::string message = load_error("-- one\n" + source);
        check_mentions(source, message, part);
        check_mentions(source, message, "game.lua:2: ");
    }
}

constexpr std::string_view some_declarations = R"(
    local match = state.match { n = "int", list = { "int", count = 2 }, name = { "text", length = 4 }, x = "number" }
    state.player { own = "int", hidden = { "int", visible = "server" }, friend = "player", pet = "entity" }
    state.bot { idea = "int" }
    local Box = state.entity("box", { size = "int" })
    local boom = event("boom", { size = "int" })
    class("scout", {})
    local top, TOP = 0, {}
)";

/// `before` and `after` go round each case's code, to make a hook of it.
void check_failures(const std::string& before, const std::string& after, Cases cases) {
    for (const auto& [code, part] : cases) {
        std::string source{some_declarations};
        source.append(before).append(" ").append(code).append(" ").append(after);
        check_mentions(code, first_failure(source), part);
    }
}

}  // namespace

TEST_CASE("a misspelt name refuses the script, with its line and the nearest known name") {
    check_refusals({
        {"function on.jion() end", "did you mean 'join'?"},
        {"function on.update() end", "(its hooks are start, join, leave"},
        {"local A = state.entity('a') function A.touch() end", "a touch hook needs a radius"},
        {"function predicted.tik() end", "did you mean 'tick'?"},
        {"function bots.thnk() end", "did you mean 'think'?"},
        {"function on.tick() playrs.all() end", "did you mean 'players'?"},
        {"state.mach {}", "did you mean 'match'?"},
        {"state.match { n = 'integer' }", "the type of the field 'n' must be one of \"int\""},
        {"state.match { n = { 'int', cuont = 2 } }", "did you mean 'count'?"},
        {"state.player { n = { 'int', visible = 'ownr' } }", "did you mean 'owner'?"},
        {"state.entity('a', {}, { raduis = 1 })", "did you mean 'radius'?"},
        {"local A = state.entity('a') function A.tuch() end", "did you mean 'touch'?"},
        {"class('a', { ['move.run_sped'] = 1 })", "did you mean 'move.run_speed'?"},
        {"weapon('a', { damge = 1 })", "did you mean 'damage'?"},
        {"weapon('sword', { combo = 'swrod' })", "did you mean 'sword'?"},
        {"weapon('a', { kind = 'mele' })", "did you mean 'melee'?"},
        {"move('a', { updte = print })", "did you mean 'update'?"},
        {"move('a', { button = 'jmp' })", "did you mean 'jump'?"},
        {"move('a', { from = { 'fal' } })", "did you mean 'fall'?"},
        {"level.marker('hom')", "the level has no marker 'hom'; did you mean 'home'?"},
        {"level.platform('dor')", "did you mean 'door'?"},
        {"require 'gme'", "did you mean 'game.lua'?"},
    });
}

TEST_CASE("a declaration that makes no sense refuses the script") {
    check_refusals({
        {"x = = 1", "unexpected symbol"},
        {"on.tick = 5", "on.tick must be a function"},
        {"state.player { health = 'int' }", "a player already has the field 'health'"},
        {"state.player { a = 'int' } state.bot { a = 'int' }",
         "in both state.player and state.bot"},
        {"state.entity('a', { position = 'vec3' })", "already has the field 'position'"},
        {"event('a', { type = 'int' })", "already has the field 'type'"},
        {"state.match { ['a b'] = 'int' }", "letters, digits and underscores"},
        {"state.match { 'int' }", "must be a name"},
        {"state.match { n = { 'int', count = 0 } }", "must be from 1 to 1024"},
        {"state.match { n = { 'int', default = 1.5 } }", "n must be an integer"},
        {"state.match { n = { 'int', length = 3 } }", "is not a text"},
        {"state.match { n = { 'int', visible = 'team' } }", "must be one of \"all\", \"server\""},
        {"state.player { n = { 'vec3', count = 200 } }", "is too much for a player"},
        {"state.entity('a', {}, { visible = 'owner' })", "needs the field owner = \"player\""},
        {"state.entity('a', {}, { color = 'red' })", "#rrggbb"},
        {"event('jump')", "the event 'jump' is built in"},
        {"button 'a' button 'a'", "the button 'a' is declared twice"},
        {"for i = 1, 17 do button('b' .. i) end", "one too many: a script may declare 16"},
        {"for i = 1, 33 do move('m' .. i, {}) end", "a script may declare 32"},
        {"for i = 1, 63 do weapon('w' .. i, {}) end", "a script may declare 62"},
        {"for i = 1, 129 do event('e' .. i) end", "a script may declare 128"},
        {"class('a', { ['move.run_speed'] = -1 })", "move.run_speed is -1, but must be from"},
        {"class('a', { ['capsule.height'] = 0.5, ['capsule.radius'] = 0.5 })", "at least twice"},
        {"class('a', { ['prop.gravity'] = 1 })", "a class cannot change prop.gravity"},
        {"weapon('axe', { damage = -1 })", "axe.damage is -1"},
        {"move('a', { gravity = 99 })", "`gravity` must be from 0 to 10"},
        {"now()", "now works only inside a hook"},
        {"state.match { n = 'int' }.n = 1", "a write to match.n works only inside a hook"},
        {"while true do end", "budget"},
    });
}

TEST_CASE("a hook's mistake says what is wrong, and how to put it right") {
    check_failures("function on.tick() local p = players.get(1)", "end",
                   {
                       {"p.helth = 1", "did you mean 'health'?"},
                       {"p.coins = 1", "player has no field 'coins' (declare it in state.player)"},
                       {"match.score = 1", "declare it in state.match"},
                       {"Box.spawn().weight = 1", "declare it in state.entity"},
                       {"top = 1", "declare what changes in state.match"},
                       {"TOP[1] = 1", "declare what changes in state.match"},
                       {"fresh = 1", "declare what changes in state.match"},
                       {"on.tick = nil", "works only as the script loads"},
                       {"button 'late'", "works only as the script loads"},
                       {"p.position = vec3(0, 0, 0)",
                        "player.position is read-only. To change it, use `p:teleport`"},
                       {"match.n = 0.5", "n must be an integer"},
                       {"match.n = 1 << 31", "n must be from -2147483648 to 2147483647"},
                       {"match.x = 0 / 0", "x must be finite, not nan"},
                       {"match.list[3] = 1", "must be from 1 to 2"},
                       {"match.list = { 1, 2, 3 }", "a list of at most 2 items"},
                       {"match.name = 'hello'", "name holds at most 4 bytes"},
                       {"match.name = '\\xff'", "name must be UTF-8"},
                       {"p.friend = 1", "friend must be a player"},
                       {"p.pet = p", "pet must be an entity or nil"},
                       {"p.team = 256", "a team must be from 0 to 255"},
                       {"p.class = 'scuot'", "did you mean 'scout'?"},
                       {"p:give('wepon1')", "did you mean 'weapon1'?"},
                       {"p:inside('trigger_c')", "the level has no volume 'trigger_c'"},
                       {"p.launch(vec3(0, 1, 0))", "the value before the colon of player:launch"},
                       {"p:teleport(vec3(1e9, 0, 0))", "must be within 131072 m of the origin"},
                       {"p:allow('idle', false)", "cannot be forbidden"},
                       {"p:start('dead')", "a script cannot start the state 'dead'"},
                       {"p:remove()", "player 1 is not an NPC"},
                       {"p:steer(1)", "p:steer works only in the functions of a move"},
                       {"p:go_to(p.position)", "p:go_to works only in bots.think"},
                       {"print(p.idea)", "p.idea works only in bots.think"},
                       {"print(p.input.held.dash)", "declare a button"},
                       {"boom { sise = 1 }", "boom has no field 'sise'; did you mean 'size'?"},
                       {"local b = Box.spawn() b:remove() print(b.size)", "box 1 has been removed"},
                       {"level.platform('door'):go_to(3)", "the waypoint must be from 1 to 2"},
                       {"query.ray(p.chest, p.chest, { radios = 1 })", "did you mean 'radius'?"},
                       {"random(0)", "nothing to choose from 1 to 0"},
                       {"finish { f = print }", "the result cannot hold a function"},
                       {"local t = {} t.t = t finish(t)", "nested more than 8 deep"},
                       {"for _ = 1, 4097 do Box.spawn() end", "at most 4096 entities"},
                       {"for _ = 1, 1025 do boom() end", "at most 1024 events"},
                   });
    check_failures("function on.spawn()", "end", {{"return 5", "the result of on.spawn must be"}});
    check_failures("function on.tick() players.get(1):hurt(1) end function on.damage(p)", "end",
                   {{"return 'much'", "the result of on.damage must be a number"},
                    {"p:hurt(1)", "p:hurt is within 8 hooks"}});
}

TEST_CASE("predicted hooks and moves may use only what their own client knows") {
    const Cases forbidden{
        {"print(match.n)", "match.n does not work in a predicted hook or a move"},
        {"print(match.list[1])", "match.list does not work"},
        {"print(p.hidden)", "p.hidden, which only the server sees,"},
        {"p.hidden = 1", "a write to p.hidden"},
        {"print(p.friend.position)", "using another player"},
        {"p.friend.own = 1", "using another player"},
        {"print(p.pet)", "reading pet, which is an entity,"},
        {"print(p.target)", "p.target does not work"},
        {"players.all()", "players.all does not work"},
        {"Box.all()", "Kind.all does not work"},
        {"Box.spawn()", "Kind.spawn does not work"},
        {"p:hurt(1)", "p:hurt does not work"},
        {"p:respawn()", "p:respawn does not work"},
        {"npcs.add()", "npcs.add does not work"},
        {"query.ray(p.chest, p.position)", "query.ray does not work"},
        {"print(level.platform('door').position)", "platform.position does not work"},
        {"level.prop('crate'):push(p.forward)", "prop:push does not work"},
        {"finish()", "finish does not work"},
        {"print(finished())", "finished does not work"},
    };
    const std::string friends = "function on.join(p) players.get(1).friend = p end ";
    check_failures(friends + "function predicted.tick(p)", "end", forbidden);
    check_failures(friends + "move('m', { starts = function(p)", "end })", forbidden);
    check_failures("move('m', { starts = function(p)", "end })",
                   {{"p.class = 'scout'", "a write to p.class does not work in a move"},
                    {"p:teleport(p.position)", "p:teleport does not work in a move"},
                    {"p:start('m')", "p:start does not work in a move"}});
}

TEST_CASE("bots.think cannot change the world, or another bot") {
    for (const auto& [code, part] :
         Cases{{"match.n = 1", "cannot change the world"},
               {"match.list[1] = 1", "cannot change the world"},
               {"p.own = 1", "cannot change the world"},
               {"p.health = 1", "cannot change the world"},
               {"p:launch(p.forward)", "cannot change the world"},
               {"boom()", "raising the event boom does not work in bots.think"},
               {"Box.spawn()", "cannot change the world"},
               {"players.get(2):attack(p)", "a bot can set only its own goals"},
               {"print(players.get(2).idea)", "a bot has only its own"}}) {
        Play play{std::string{some_declarations} + "function bots.think(p) " + code + " end"};
        play.add();
        play.join(Vec3{3, 0, 0});
        const World before = play.world;
        BotMind mind;
        play.simulator.think(play.world, 1, mind);
        const auto& failures = play.simulator.script_output().failures;
        check_mentions(code, failures.empty() ? "" : failures[0].message, part);
        CHECK((play.world == before));
    }
}

TEST_CASE(
    "a failure names its file, line and tick, keeps what came before it, and stops no other hook") {
    const Scene bare = make_scene(script_level(), default_tuning()).value();
    const ScriptFiles files{
        {"game.lua",
         "local m = state.match { n = 'int' }\n"
         "local rules = require 'modes.rules'\n"
         "function on.join() m.n = 1 rules.fail() m.n = 2 end\n"
         "function on.tick() print(m.n) end"},
        {"modes/rules.lua", "\n\nreturn { fail = function() error('no') end }"}};
    Play play{with_script(bare, files).value(), 1, 0};
    play.may_fail = true;
    play.tick();
    play.join();
    CHECK(play.printed() == Lines{"0", "1"});
    REQUIRE(play.failures.size() == 1);
    CHECK(to_string(play.failures[0]) == "modes/rules.lua:3: no (tick 1)");
}

TEST_CASE("each call has a budget, and each tick a total") {
    using namespace script::limits;
    const auto spent = [](const std::string& source, int messages) {
        Play play{"message 'm' " + source};
        play.may_fail = true;
        for (int i = 0; i < messages; ++i) {
            play.send(0, "m");
        }
        play.join();
        return play.simulator.script_output();
    };
    const ScriptOutput server = spent("function on.tick() while true do end end", 0);
    CHECK(server.instructions == call_instructions(1));
    check_mentions("", server.failures.at(0).message, "past its budget of 1010000 instructions");
    CHECK(spent("function predicted.tick() while true do end end", 0).instructions ==
          predicted_instructions);

    const ScriptOutput many = spent("function on.message() while true do end end", 40);
    CHECK(many.instructions == tick_instructions(1));
    CHECK((many.failure_count == 40 && many.failures.size() == max_reported_failures));
    check_mentions("", many.failures.back().message, "total budget of 4040000 instructions");

    // The hooks that a hook sets off spend its budget.
    CHECK(spent("function on.tick() while true do players.get(1):hurt(1) end end "
                "function on.damage() for _ = 1, 9999 do end return 0 end",
                0)
              .instructions == call_instructions(1));
}

TEST_CASE("a client's prediction has a small total of its own") {
    Play play{"for i = 1, 32 do move('m' .. i, { starts = function() while true do end end }) end"};
    play.may_fail = true;
    play.join();
    play.simulator.predict(play.world, 1, {});
    CHECK(play.simulator.script_output().instructions == script::limits::prediction_instructions);
}

TEST_CASE("the search for touches is counted too, and stops when the tick's total is spent") {
    Play play{R"(
        local Pad = state.entity("pad", {}, { radius = 9 })
        function on.start() for _ = 1, 4096 do Pad.spawn() end end
        function Pad.touch() error("no") end)"};
    play.may_fail = true;
    play.join();
    const ScriptOutput& output = play.simulator.script_output();
    CHECK(output.failure_count > 1000);
    CHECK(output.failure_count <=
          script::limits::tick_instructions(1) / script::limits::failure_instructions);
}

TEST_CASE("a tick reports only so many printed lines") {
    Play play{"function on.tick() for i = 1, 1000 do print(i) end end"};
    play.tick();
    CHECK(play.printed().size() == max_printed_lines);
}

TEST_CASE("only the files that are required are opened, and never one outside the folder") {
    const Scene bare = make_scene(script_level(), default_tuning()).value();
    Lines asked;
    const ScriptOpener open = [&](const std::string& name) -> Result<std::string> {
        asked.push_back(name);
        if (name == "a.lua") {
            return "\xEF\xBB\xBFrequire 'lib.b'\r\n";
        }
        return name == "lib/b.lua" ? Result<std::string>{""} : fail("cannot read " + name);
    };
    const Result<Scene> scene = with_script(bare, {{"game.lua", "require 'a' require 'a'"}}, open);
    REQUIRE(scene);
    CHECK((scene->script->files == ScriptFiles{{"game.lua", "require 'a' require 'a'"},
                                               {"a.lua", "require 'lib.b'\n"},
                                               {"lib/b.lua", ""}}));
    CHECK(with_script(bare, {{"game.lua", "\nrequire 'c'"}}, open).error().message ==
          "game.lua:2: cannot read c.lua");
    for (const std::string name : {"../x", "/etc/x", "a/../../x", "c:x", "a\\\\b"}) {
        CHECK_FALSE(with_script(bare, {{"game.lua", "require '" + name + "'"}}, open));
    }
    CHECK(asked == Lines{"a.lua", "lib/b.lua", "c.lua"});
}

}  // namespace footfall::test
