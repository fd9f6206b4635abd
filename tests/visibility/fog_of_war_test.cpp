#include "server/visibility/fog_of_war.hpp"

#include <doctest/doctest.h>

#include "tests/netcode/common.hpp"
#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {
namespace {

constexpr const char* errands = R"(
local Coin = state.entity("coin", {})
local spark = event("spark", { position = "vec3" })
local horn = event("horn")
message("go", { x = "number", team = "int" })
message("drop", {})

function on.message(p, name, m)
  if name == "go" then
    p.team = m.team
    p:teleport(vec3(m.x, 0, 0))
  else
    Coin.spawn { position = p.position }
    spark { position = p.position }
    horn()
  end
end
)";

constexpr auto spark = static_cast<EventType>(first_script_event);
constexpr auto horn = static_cast<EventType>(first_script_event + 1);

/// A closed hall, with a wall across it at x = 0.
Scene divided_hall() {
    return scene_of(
        {.mesh = joined({block({-30, 0, -2}, {30, 4, 2}), block({-0.1F, -1, -3}, {0.1F, 5, 3})}),
         .spawns = {{{-25, 0, 0}}, {{-22, 0, 0}}, {{25, 0, 0}}}});
}

/// The watcher stands 10 m west of the wall, and hears 15 m.
struct Hall {
    Hall() { go(watcher, -10, 1); }

    void go(Guest& guest, double x, std::int64_t team = 2) {
        REQUIRE(guest.say("go", {{"x", {x}}, {"team", {team}}}));
        network.run(600ms);
        watcher.events.clear();
    }

    /// The other player jumps, throws toward the east, and drops a coin.
    void make_noise() {
        const Command east = make_command(0, 0, -90, 0);
        for (const Button button : {Button::weapon1, Button::jump}) {
            other.give(press(button, east));
            network.run(1s);
        }
        REQUIRE(other.say("drop", {}));
        other.give(press(Button::attack, east));
        watcher.on_frame = [&] { saw_a_throw |= !watcher.client().view().projectiles.empty(); };
        network.run(1s);
    }

    static bool shows(Guest& guest, const Guest& whom) {
        return std::ranges::count(guest.client().view().players, whom.id(), &Avatar::id) == 1;
    }
    bool heard(EventType type) const {
        return std::ranges::any_of(watcher.events, [&](const snapshot::TimedEvent& timed) {
            return timed.event.type == type;
        });
    }
    bool has_a_coin() { return !watcher.client().view().game.entities.at(0).ids.empty(); }

    visibility::FogOfWar fog{{.earshot = 15}};
    TestNetwork network{{.scene = scripted(errands, divided_hall()),
                         .session = {.interest = {.make_rule = fog.rule_maker()}}}};
    Guest& watcher = network.join();
    Guest& other = network.join();
    bool saw_a_throw = false;
};

}  // namespace

TEST_CASE("an opponent behind a wall is withheld, but not from its team or from a spectator") {
    Hall hall;
    Guest& fan = hall.network.join({.role = transport::Role::spectator});
    hall.go(hall.other, 20);
    CHECK_FALSE(Hall::shows(hall.watcher, hall.other));
    CHECK_FALSE(Hall::shows(hall.other, hall.watcher));
    CHECK(Hall::shows(fan, hall.other));
    hall.go(hall.other, 20, 1);
    CHECK(Hall::shows(hall.watcher, hall.other));
    hall.go(hall.other, -28);
    CHECK(Hall::shows(hall.watcher, hall.other));

    // Players with no team are everyone's opponents.
    hall.go(hall.watcher, -10, 0);
    hall.go(hall.other, 20, 0);
    CHECK_FALSE(Hall::shows(hall.watcher, hall.other));
    // Within the camera's distance, a wall hides nothing.
    hall.go(hall.watcher, -0.5, 0);
    CHECK(Hall::shows(hall.watcher, hall.other));
}

TEST_CASE("what a withheld opponent does is sent within earshot, and not beyond it") {
    for (const auto& [x, is_sent] : {std::pair{2.0, true}, {12.0, false}, {-28.0, true}}) {
        CAPTURE(x);
        Hall hall;
        hall.go(hall.other, x);
        hall.make_noise();
        CHECK(Hall::shows(hall.watcher, hall.other) == (x < 0));
        CHECK(hall.heard(EventType::jump) == is_sent);
        CHECK(hall.heard(EventType::projectile_spawn) == is_sent);
        CHECK(hall.heard(spark) == is_sent);
        CHECK(hall.saw_a_throw == is_sent);
        CHECK(hall.has_a_coin() == is_sent);
        CHECK(hall.heard(horn));
    }
}

TEST_CASE("a player who is teleported into a room is shown the opponents there in the same frame") {
    Hall hall;
    hall.go(hall.other, 20);
    hall.watcher.use({.latency = 50ms});
    int frames_there = 0;
    hall.watcher.on_frame = [&] {
        if (hall.watcher.client().view().own.value().position.x > 0) {
            ++frames_there;
            CHECK(Hall::shows(hall.watcher, hall.other));
        }
    };
    hall.go(hall.watcher, 10, 1);
    CHECK(frames_there > 10);
}

TEST_CASE("a level's sight table is shared, also after the level is read again") {
    visibility::FogOfWar fog{{}};
    const Scene scene = divided_hall();
    const auto table = fog.table_for(scene);
    CHECK(fog.table_for(scripted(errands, scene)) == table);
    CHECK(fog.table_for(divided_hall()) == table);

    Tuning giants = scene.tuning;
    giants.capsule.height = 3;
    CHECK(fog.table_for(retuned(scene, giants, scene.tick_rate).value()) != table);
    Level moved = *scene.level;
    moved.mesh = moved_by(moved.mesh, {1, 0, 0});
    CHECK(fog.table_for(scene_of(moved)) != table);
}

}  // namespace footfall::test
