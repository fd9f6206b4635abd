// A script's predicted hooks and moves, on a client.

#include "sim/state/game_fields.hpp"
#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

constexpr std::uint32_t dash_button = 1U << first_script_button;
constexpr std::uint32_t glide_button = dash_button << 1U;
constexpr auto dashed = static_cast<EventType>(first_script_event);
constexpr auto bounced = static_cast<EventType>(first_script_event + 1);
constexpr auto glided = static_cast<EventType>(first_script_event + 2);

/// The message `shove` is something that no client can foresee.
Scene athletic_scene() {
    Level level = open_field();
    level.spawns.resize(1);
    for (const float z : {-10.0F, -25.0F, -40.0F}) {
        level.volumes.push_back({.name = "pad" + std::to_string(level.volumes.size())});
        add_box(level.volumes.back().mesh, {{-100, 0, z - 1}, {100, 1, z + 1}});
    }
    return scripted(R"(
        state.player {
          dashes = { "int", visible = "owner" }, dash_ready = { "int", visible = "owner" },
          bulk = { "int", count = 400 }, unseen = { "int", visible = "server" },
        }
        local dashed, bounced, glided = event("dashed", { nth = "int" }), event("bounced"), event("glided")
        button "dash"
        button "glide"
        message "shove"
        move("glide", {
          parent = "air", button = "glide", from = { "jump", "fall" }, fastest_fall = 2,
          starts = function(p) return p.velocity.y < 0 end,
          enter = function() glided() end,
          update = function(p, input)
            if not input.held.glide then return "fall" end
            p:steer(3)
          end,
        })
        function predicted.tick(p, input)
          if input.pressed.dash and now() >= p.dash_ready then
            p.dashes, p.dash_ready = p.dashes + 1, now() + seconds(0.5)
            for i = 1, 400 do p.bulk[i] = random(2000000000) end
            p:launch(p.forward * (5 + p.bulk[400] % 5))
            dashed { nth = p.dashes }
          end
        end
        function predicted.enter(p)
          p:launch(vec3(0, 9, 0))
          bounced()
        end
        function on.tick() for p in players.all() do p.unseen = now() end end
        function on.message(p) p:launch(vec3(1, 0, 0)) end
    )",
                    scene_of(level));
}

/// Runs over the pads and back, with the glide held, and dashes once a second.
void exercise(TestNetwork& network, Guest& guest, int seconds, const std::function<void()>& also) {
    for (int second = 0; second < seconds; ++second) {
        guest.give({.forward = static_cast<std::int16_t>(second >= 10 ? -10000 : 10000),
                    .pressed = dash_button,
                    .held = bit(Button::run) | glide_button});
        for (int tenth = 0; tenth < 10; ++tenth) {
            also();
            network.run(100ms);
        }
    }
    guest.give({});
    network.run(3s);
}

}  // namespace

TEST_CASE("a scripted dash, jump pad and move give a lone client no correction at 200 ms") {
    TestNetwork network{{.scene = athletic_scene()}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    network.run(500ms);
    exercise(network, guest, 20, [] {});
    REQUIRE(network.script_errors.empty());
    CHECK(guest.client().predicting());
    CHECK(guest.client().stats().corrections == 0);
    CHECK(count_of(network.events, dashed) == 20);
    for (const EventType type : {dashed, bounced, glided}) {
        CHECK(count_of(network.events, type) >= 3);
        CHECK(count_of(guest.events, type) == count_of(network.events, type));
    }
}

TEST_CASE("a predicted hook's event and fields are there in the next frames, not a trip later") {
    TestNetwork network{{.scene = athletic_scene()}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    network.run(500ms);
    guest.give({.pressed = dash_button});
    network.run(40ms);
    REQUIRE(count_of(network.events, dashed) == 0);
    CHECK(guest.event_fields.back() == Table{{"nth", {std::int64_t{1}}}});
    const Declarations& declared = network.scene().declared();
    CHECK(value_of(*declared.player.find("dashes"),
                   player_row(guest.client().view().game, declared, guest.id())) ==
          Value{std::int64_t{1}});
}

TEST_CASE("a predicted event reaches its owner once, however often its tick is played again") {
    for (const bool predict : {true, false}) {
        TestNetwork network{{.scene = athletic_scene()}};
        Guest& guest = network.join({.link = storm, .client = {.predict = predict}});
        Guest& watcher = network.join({.link = storm, .role = transport::Role::spectator});
        exercise(network, guest, 20, [&] { REQUIRE(guest.say("shove", {})); });
        CHECK((!predict || guest.client().stats().corrections > 50));
        CHECK(count_of(network.events, dashed) == 20);
        CHECK(count_of(guest.events, dashed) == 20);
        CHECK(count_of(watcher.events, dashed) == 20);
        CHECK(check_game(network, guest) == "");
    }
}

TEST_CASE("losing some of the datagrams that hold the own player's fields corrects nothing") {
    TestNetwork network{{.scene = athletic_scene()}};
    Guest& guest = network.join({.link = round_trip(200ms)});
    network.run(500ms);
    guest.down.loss = 0.3F;
    exercise(network, guest, 10, [] {});
    CHECK(count_of(guest.events, dashed) == 10);
    CHECK(guest.client().stats().corrections == 0);
}

}  // namespace footfall::test
