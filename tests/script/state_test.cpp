// Declared state: its types, and that it is hashed, saved and carried over.

#include "sim/state/fields.hpp"
#include "tests/script/play.hpp"

namespace footfall::test {

TEST_CASE("a field starts as zero, false, empty or nil, or as its default") {
    Play play{R"(
        local m = state.match { i = "int", n = "number", b = "bool", v = "vec3", t = "text",
          p = "player", e = "entity", d = { "int", default = 7 }, s = { "text", default = "hi" },
          all = { "int", count = 3, default = 2 }, some = { "int", count = 3, default = { 4, 5 } } }
        function on.start()
          print(m.i, m.n, m.b, m.v == vec3(0, 0, 0), #m.t, m.p, m.e, m.d, m.s)
          print(table.concat(m.all, ","), table.concat(m.some, ","))
        end)"};
    play.tick();
    CHECK(play.printed() == Lines{"0\t0.0\tfalse\ttrue\t0\tnil\tnil\t7\thi", "2,2,2\t4,5,0"});
}

TEST_CASE("each type of field keeps its value from one tick to the next") {
    Play play{R"(
        local m = state.match { i = "int", n = "number", b = "bool", v = "vec3", t = "text",
          p = "player", e = "entity", list = { "number", count = 2 } }
        local Box = state.entity("box")
        function on.join(p)
          m.i, m.n, m.b, m.v, m.t, m.p, m.e = -5, 0.25, true, vec3(1, 2, 3), "héllo", p, Box.spawn()
          m.list[2] = 1.5
        end
        function on.tick()
          if now() == 1 then print(m.i, m.n, m.b, m.v.y, m.t, m.p.id, m.e.kind, m.list[2], #m.list) end
        end)"};
    play.join();
    play.tick();
    CHECK(play.printed() == Lines{"-5\t0.25\ttrue\t2.0\théllo\t1\tbox\t1.5\t2"});
    const Table match = table_of(play.scene().declared().match, play.world.game.match);
    CHECK((*find_value(match, "i") == number(-5)));
    CHECK((*find_value(match, "t") == text("héllo")));
    CHECK((*find_value(match, "list") == Value{List{{0.0}, {1.5}}}));
}

TEST_CASE("the declarations say where each field is, who sees it, and how an entity is drawn") {
    const Scene scene = scene_with(R"(
        state.player { z = { "vec3", visible = "team" }, a = { "text", length = 5, count = 2 } }
        state.player { b = { "bool", visible = "server" } }
        state.entity("mine", { owner = "player" },
          { visible = "owner", shape = "ring", color = "#10a0Ff", size = 0.5 }))")
                            .value();
    const Declarations& declared = scene.declared();
    CHECK((declared.player.fields ==
           std::vector<DeclaredField>{{"a", DeclaredType::text, 2, 5, Visibility::all, 0},
                                      {"z", DeclaredType::vec3, 0, 0, Visibility::team, 6},
                                      {"b", DeclaredType::boolean, 0, 0, Visibility::server, 9}}));
    const EntityKind& mine = declared.kinds.at(0);
    CHECK((mine.visible == Visibility::owner && owner_field(mine)->first_word == 4));
    CHECK((mine.display == DisplayHints{"ring", 0x10a0ff, 0.5F}));
}

TEST_CASE("a player's fields are its own, and outlast a respawn") {
    Play play{R"(
        state.player { coins = "int" }
        function on.join(p) p.coins = 10 * p.id end
        function on.press(p) p:respawn() end
        function on.spawn(p) print(p.id, p.coins) p.coins = p.coins + 1 end)"};
    const PlayerId first = play.join();
    play.join(Vec3{3, 0, 0});
    play.press(first, "lock");
    CHECK(play.printed() == Lines{"1\t10", "2\t20", "1\t11"});
}

TEST_CASE("a reference to what is gone reads as nil, and is zero by the end of the tick") {
    Play play{R"(
        local m = state.match { who = "player", what = { "entity", count = 2 } }
        state.player { friend = "player" }
        local Box = state.entity("box")
        function on.join(p)
          if p.id == 1 then m.who, m.what = p, { Box.spawn(), Box.spawn() } else p.friend = m.who end
        end
        function on.leave()
          m.what[1]:remove()
          print(m.what[1], m.what[2].id)
        end
        function on.tick() if now() == 2 then print(m.who, players.get(2).friend) end end)"};
    const PlayerId first = play.join();
    play.join(Vec3{3, 0, 0});
    play.remove(first);
    play.tick();
    CHECK(play.printed() == Lines{"nil\t2", "nil\tnil"});
    // The fields are in the order of their names: `what`, and then `who`.
    CHECK(play.world.game.match == std::vector<std::uint32_t>{0, 2, 0});
    CHECK(play.world.game.players.ids == std::vector<std::uint32_t>{2});
    CHECK(play.world.game.players.words == std::vector<std::uint32_t>{0});
}

TEST_CASE("every part of a script's state is in the hash") {
    Play play{R"(
        local m = state.match { n = "int" }
        state.player { n = "int" }
        local Box = state.entity("box", { n = "int" })
        local boom = event("boom", { n = "int" })
        function on.join() Box.spawn() boom { n = m.n } finish { a = 1 } end)"};
    play.join();
    const auto changes_hash = [&](auto change) {
        World other = play.world;
        change(other.game);
        return hash_world(other) != hash_world(play.world);
    };
    CHECK(changes_hash([](GameState& game) { ++game.match[0]; }));
    CHECK(changes_hash([](GameState& game) { ++game.players.words[0]; }));
    CHECK(changes_hash([](GameState& game) { ++game.entities[0].words.back(); }));
    CHECK(changes_hash([](GameState& game) { ++game.event_words[0]; }));
    CHECK(changes_hash([](GameState& game) { ++game.last_entity_id; }));
    CHECK(changes_hash([](GameState& game) { ++game.secret_seed; }));
    CHECK(changes_hash([](GameState& game) { game.result->clear(); }));
}

TEST_CASE("a saved world that does not fit the script is refused") {
    Play play{R"(
        state.match { flag = "bool" }
        state.player { name = { "text", length = 4 } }
        local Box = state.entity("box")
        function on.join() Box.spawn() end)"};
    play.join();
    const auto is_refused = [&](auto change) {
        World other = play.world;
        change(other);
        return !check_world(other, play.scene());
    };
    CHECK_FALSE(is_refused([](World&) {}));
    CHECK(is_refused([](World& world) { world.game = {}; }));
    CHECK(is_refused([](World& world) { world.game.match[0] = 2; }));
    CHECK(is_refused([](World& world) { world.game.match.push_back(0); }));
    CHECK(is_refused([](World& world) { world.game.players.words[0] = 5; }));
    CHECK(is_refused([](World& world) { world.game.players.remove(1); }));
    CHECK(is_refused([](World& world) { world.game.entities[0].words[0] = 0x7fc00000; }));
    CHECK(is_refused([](World& world) { world.game.last_entity_id = 0; }));
    CHECK(is_refused([](World& world) { world.players[0].state = State{first_script_state}; }));
    CHECK(
        is_refused([](World& world) { world.events.push_back({EventType{first_script_event}}); }));
    CHECK_FALSE(check_world(play.world, with_script(play.scene(), {}).value()));
}

TEST_CASE("a saved world that is cut short anywhere in the script's state is refused") {
    Play play{R"(state.player { n = "int" } function on.join() finish { a = { 1, "x" } } end)"};
    play.join();
    std::vector<std::uint32_t> whole;
    save_world(play.world, whole);
    World bare = play.world;
    bare.game = {};
    std::vector<std::uint32_t> without;
    save_world(bare, without);
    REQUIRE(without.size() + 10 < whole.size());
    for (std::size_t size = without.size() + 1; size < whole.size(); ++size) {
        CHECK_FALSE(load_world(std::span{whole}.first(size)));
    }
}

TEST_CASE("an edited script keeps the state that it still declares") {
    Play before{R"(
        local m = state.match { score = { "int", count = 2 }, old = "int", changed = "int" }
        state.player { coins = "int" }
        state.entity("ghost")
        local Flag = state.entity("flag", { team = "int" })
        class("a", {}) class("b", {})
        weapon("x", {}) weapon("y", {})
        function on.join(p)
          m.score, m.old, m.changed, p.coins, p.class = { 3, 4 }, 9, 9, 5, "b"
          Flag.spawn { team = 2 }
          p:give("y", 2)
          p:equip("y")
        end)"};
    before.join();
    Play after{R"(
        local m = state.match { added = { "int", default = 8 }, score = { "int", count = 3 }, changed = "bool" }
        state.player { a = "int", coins = "int" }
        local Flag = state.entity("flag", { held = "bool", team = "int" })
        class("b", {})
        weapon("y", {})
        function on.start() print("started again") end
        function on.tick()
          local p = players.get(1)
          print(m.added, table.concat(m.score, ","), m.changed, p.coins, p.class, p.weapon, p:has("y"))
          for flag in Flag.all() do print(flag.team) end
        end)"};
    after.world = before.world;
    after.commands = before.commands;
    carry_over(after.world, before.scene(), after.scene());
    after.tick();
    CHECK(after.printed() == Lines{"8\t3,4,0\tfalse\t5\tb\ty\ttrue", "2"});
}

TEST_CASE("a reference to a kind that an edit removes becomes zero") {
    const std::string field = "local m = state.match { pet = 'entity' } ";
    Play play{field +
              "local Cat = state.entity('cat') function on.start() m.pet = Cat.spawn() end"};
    play.tick();
    REQUIRE(play.world.game.match == std::vector<std::uint32_t>{1});
    carry_over(play.world, play.scene(), scene_with(field).value());
    CHECK(play.world.game.match == std::vector<std::uint32_t>{0});
}

TEST_CASE("entities are counted, looped over in id order, and may be removed in the loop") {
    Play play{R"(
        local Coin = state.entity("coin", { worth = { "int", default = 1 } })
        local Gem = state.entity("gem")
        function on.start()
          for i = 1, 4 do Coin.spawn { position = vec3(i, 0, 0), yaw = 90 } Gem.spawn() end
          for coin in Coin.all() do
            print(coin.id, coin.worth, coin.yaw)
            coin:remove()
            assert(not coin.exists)
            Coin.spawn { position = vec3(coin.id, 0, 0) }
          end
          print(Coin.count(), Gem.count())
          for coin in Coin.near(vec3(4, 0, 0), 1) do print(coin.position.x) end
        end)"};
    play.tick();
    CHECK(play.printed() ==
          Lines{"1\t1\t90.0", "3\t1\t90.0", "5\t1\t90.0", "7\t1\t90.0", "4\t4", "3.0", "5.0"});
}

TEST_CASE("a kind's touch hook runs for each living player within its radius") {
    Play play{R"(
        local Pad = state.entity("pad", {}, { radius = 1 })
        local Coin = state.entity("coin", {}, { radius = 1 })
        function on.start() Pad.spawn { position = vec3(0, 1, 0) } Coin.spawn() end
        function Pad.touch(_, p) print("pad", p.id) end
        function Coin.touch(coin, p) print("coin", p.id) coin:remove() end)"};
    const float reach = 1 + play.scene().tuning.capsule.radius;
    play.add(Vec3{0.9F, 0, 0});
    play.add(Vec3{0, 0, reach + 0.02F});
    play.join(Vec3{0.02F - reach, 0, 0});
    CHECK(play.printed() == Lines{"pad\t1", "pad\t3", "coin\t1"});
}

TEST_CASE("finish keeps its first table, with ids for players and entities, and play goes on") {
    Play play{R"(
        local m = state.match { score = { "int", count = 2, default = 3 } }
        local Box = state.entity("box")
        function on.join(p)
          print(finished())
          finish { winner = p, box = Box.spawn(), crate = level.prop("crate"), score = m.score,
                   by_id = { [7] = 0.5 } }
          finish { winner = 99 }
        end
        function on.tick() print(finished()) end)"};
    play.join();
    CHECK(play.printed() == Lines{"false", "true"});
    const Table expected{{"box", number(1)},
                         {"by_id", {Table{{"7", {0.5}}}}},
                         {"crate", number(1)},
                         {"score", {List{number(3), number(3)}}},
                         {"winner", number(1)}};
    CHECK((play.world.game.result == expected));
}

}  // namespace footfall::test
