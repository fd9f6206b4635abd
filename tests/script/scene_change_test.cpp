// A world goes on under an edited script, tuning or level.

#include "sim/tick/scene_change.hpp"

#include <algorithm>

#include "tests/script/play.hpp"

namespace footfall::test {
namespace {

using doctest::Approx;

const std::string sends_the_door = R"(
    function on.start() level.platform("door"):go_to(2) end)";

Scene edited(const std::string& source, const auto& edit) {
    Level level = script_level();
    edit(level);
    const Result<Scene> scene = scene_with(source, std::move(level));
    REQUIRE_MESSAGE(scene, scene.error().message);
    return *scene;
}

Scene with_keys(const Scene& scene, const auto& edit) {
    Tuning tuning = scene.tuning;
    edit(tuning);
    return retuned(scene, tuning, scene.tick_rate).value();
}

void add_block(Level& level, const Box& box) {
    add_box(level.mesh, box);
    level.mesh.surfaces.resize(level.mesh.triangles.size());
}

/// A match that goes on from another's world.
struct Sequel : Play {
    Sequel(const Play& before, const Scene& to) : Play{to, 1, 0} {
        world = before.world;
        commands = before.commands;
        losses = SceneChange{before.scene(), to}.apply(world);
        const Result<> fits = check_world(world, to);
        REQUIRE_MESSAGE(fits, fits.error().message);
    }

    Lines losses;
};

}  // namespace

TEST_CASE("an edit that touches nobody leaves every player and prop exactly as it was") {
    Play before{""};
    before.join();
    before.join(Vec3{-30, 1, 0});
    before.move(1, 0, 1);
    before.tick(120);
    REQUIRE(before.world.props[0].asleep);
    REQUIRE(before[2].support == 2);

    Sequel after{before, edited("", [](Level& level) {
                     std::ranges::reverse(level.mesh.triangles);
                     std::ranges::reverse(level.mesh.surfaces);
                     add_block(level, {{80, 0, 80}, {82, 2, 82}});
                     level.props.insert(level.props.begin(),
                                        {.position = {70, 0.5F, 70}, .name = "barrel"});
                 })};
    CHECK(after.losses.empty());
    CHECK((after[1] == before[1]));
    CHECK((after[2].position == before[2].position));
    CHECK(after[2].support == 3);
    CHECK((after.world.props[1] == before.world.props[0]));
    CHECK((after.world.props[0].position == Vec3{70, 0.5F, 70}));
}

TEST_CASE("what an edited script has no place for is listed, unless it was never used") {
    Play before{R"(
        local m = state.match { kept = "int", gone = "int", unused = "int", retyped = "int" }
        state.player { coins = { "int", count = 2 } }
        local Ghost = state.entity("ghost")
        state.entity("never")
        class("scout", {}) class("nobody", {})
        weapon("bow", {})
        function on.join(p)
          m.kept, m.gone, m.retyped, p.coins, p.class = 1, 2, 3, { 4, 5 }, "scout"
          Ghost.spawn()
          p:give("bow")
        end)"};
    before.join();
    Sequel after{before, scene_with(R"(
        local m = state.match { kept = "int", retyped = "bool" }
        state.player { coins = { "int", count = 1 } }
        function on.tick() print(m.kept, players.get(1).coins[1]) end)")
                             .value()};
    CHECK(after.losses == Lines{"each player's field `coins`", "the class `scout`",
                                "the entities of kind `ghost`", "the match's field `gone`",
                                "the match's field `retyped`", "the weapon `bow`"});
    after.tick();
    CHECK(after.printed() == Lines{"1\t4"});
}

TEST_CASE("a player is freed from a new block, and falls where its floor has gone") {
    Play before{""};
    before.join();
    before.join(Vec3{52, 2, -2});
    before.tick(10);
    Sequel after{before, edited("", [](Level& level) {
                     level.mesh.triangles.resize(4);
                     add_block(level, {{-5, 0, -5}, {5, 0.25F, 5}});
                 })};
    CHECK(after[1].position.y == Approx(0.25).epsilon(0.01));
    CHECK(length(horizontal(after[1].position)) < 0.01F);
    CHECK(after[1].grounded);
    CHECK_FALSE(after[2].grounded);
    after.tick(60);
    CHECK(after[1].position.y == Approx(0.25).epsilon(0.01));
    CHECK(after[2].position.y == Approx(0).epsilon(0.01));
}

TEST_CASE(
    "a sleeping prop falls when the floor is lowered, and one that the edit moved is put there") {
    Play before{""};
    before.tick(120);
    REQUIRE(before.world.props[0].asleep);
    Sequel lowered{before, edited("", [](Level& level) {
                       for (std::size_t corner = 0; corner < 4; ++corner) {
                           level.mesh.vertices[corner].y = -1;
                       }
                   })};
    lowered.tick(90);
    CHECK(lowered.world.props[0].position.y == Approx(-0.5).epsilon(0.05));

    const Sequel moved{before, edited("", [](Level& level) { level.props[0].position.z = 7; })};
    CHECK((moved.world.props[0].position == Vec3{-30, 0.5F, 7}));
    CHECK(moved.losses == Lines{"the pose of the prop `crate`"});
    CHECK(Sequel{before, edited("", [](Level& level) { level.props.clear(); })}.losses ==
          Lines{"the prop `crate`"});
}

TEST_CASE("a rider and an order stay with their platform, wherever the edit puts it") {
    Play before{sends_the_door};
    before.join(Vec3{30, 1.5F, 0});
    before.tick(30);
    REQUIRE(before[1].support == 1);
    Sequel after{before, edited(sends_the_door, [](Level& level) {
                     level.platforms[0].path = {{40, 1, 9}, {40, 5, 9}};
                     level.platforms.insert(
                         level.platforms.begin(),
                         {.mesh = box_mesh({1, 1, 1}), .path = {{30, 1, 20}}, .name = "other"});
                 })};
    CHECK(after.losses.empty());
    CHECK(after[1].support == 2);
    CHECK(length(after[1].position - before[1].position - Vec3{10, 0, 9}) < 0.001F);
    after.tick(120);
    CHECK(length(after[1].position - Vec3{40, 5.5F, 9}) < 0.01F);

    Sequel without{before, edited("", [](Level& level) { level.platforms.clear(); })};
    CHECK(without.losses == Lines{"the order to the platform `door`"});
    without.tick(90);
    CHECK(length(without[1].position - Vec3{30, 0, 0}) < 0.5F);
}

TEST_CASE("places stay the same in the level's file when its origin moves") {
    const std::string source = R"(
        local Flag = state.entity("flag")
        function on.start() Flag.spawn { position = vec3(1, 2, 3) } end)";
    Play before{source};
    before.join(Vec3{4, 0, 4});
    Sequel after{before, edited(source, [](Level& level) {
                     level.origin = {10, 0, 0};
                     for (Vec3& vertex : level.mesh.vertices) {
                         vertex.x -= 10;
                     }
                     level.props[0].position.x -= 10;
                 })};
    CHECK(after.losses.empty());
    CHECK(length(after[1].position - Vec3{-6, 0, 4}) < 0.01F);
    CHECK(length(after[1].ik.left.target - after[1].position) < 0.5F);
    CHECK((vec3_in(after.world.game.entities[0][0]) == Vec3{-9, 2, 3}));
    CHECK(after.world.props[0].position.x == Approx(-40));
    after.tick();
}

TEST_CASE("a climber stays on its ladder when another comes before it in the level's list") {
    const auto with_ladders = [](const auto& edit) {
        return with_keys(edited("", edit), [](Tuning& tuning) { tuning.ladder.enabled = 1; });
    };
    Play before{with_ladders([](Level&) {}), 1, 0};
    before.join(Vec3{52, 0, 0.5F});
    before.move(1, 0, 1);
    before.tick(25);
    REQUIRE(before.state_of(1) == "ladder");
    before.move(1, 0, 0);
    Sequel after{before, with_ladders([](Level& level) {
                     level.ladders.insert(level.ladders.begin(),
                                          {.foot = {0, 0, -50}, .top = {0, 5, -50}, .width = 1});
                 })};
    after.tick(5);
    CHECK(after.state_of(1) == "ladder");
    Sequel without{before, with_ladders([](Level& level) { level.ladders.clear(); })};
    without.tick(60);
    CHECK(without.state_of(1) == "idle");
}

TEST_CASE("a wider capsule leaves the wall, and health keeps its share") {
    Play before{"function on.tick() players.get(1).health = 25 end"};
    const float radius = before.scene().tuning.capsule.radius;
    const float full = before.scene().tuning.combat.health;
    before.join(Vec3{0, 0, -50 + radius + 0.01F});
    const Sequel after{before, with_keys(before.scene(), [&](Tuning& tuning) {
                           tuning.capsule.radius = radius + 0.1F;
                           tuning.combat.health = 2 * full;
                       })};
    CHECK(after[1].position.z + 50 == Approx(radius + 0.1F).epsilon(0.02));
    CHECK(after[1].health == Approx(50));
}

TEST_CASE("nothing that a script decided outlasts it") {
    Play before{R"(
        function on.start() npcs.add { position = vec3(5, 0, 5) } end
        function on.join(p) p.team = 2 p:freeze() end)"};
    before.join();
    REQUIRE(before.world.players.size() == 2);
    Sequel after{before, with_script(before.scene(), {}).value()};
    CHECK(after.world.players.size() == 1);
    CHECK(after[1].team == 0);
    after.move(1, 0, 1);
    after.tick(30);
    CHECK(after[1].position.z < -0.5F);
}

TEST_CASE("parts with one name, or with none, pair by their definitions and then in order") {
    const auto level_with = [](const std::vector<std::pair<std::string, float>>& props) {
        Level level;
        for (const auto& [name, x] : props) {
            level.props.push_back({.position = {x, 0, 0}, .name = name});
        }
        return level;
    };
    CHECK((match_levels(level_with({{"a", 1}, {"a", 2}, {"b", 3}, {"c", 4}}),
                        level_with({{"b", 9}, {"a", 2}, {"a", 8}}))
               .props == Counterparts{2, 1, 0, std::nullopt}));
    CHECK((match_levels(level_with({{"", 1}, {"", 2}}), level_with({{"x", 7}, {"y", 2}, {"z", 1}}))
               .props == Counterparts{2, 1}));
}

}  // namespace footfall::test
