// Aiming from a camera, events in step with the picture, and what a game has given a player.

#include "tests/capi/local.hpp"

namespace footfall::test {
namespace {

/// A floor, a wall 8 m ahead in the default axes, and one 1 m behind the origin.
constexpr std::array<FootfallVec3, 9> alley_corners{{{-90, 0, 90},
                                                     {90, 0, 90},
                                                     {0, 0, -90},
                                                     {-90, -1, -8},
                                                     {90, -1, -8},
                                                     {0, 90, -8},
                                                     {-90, -1, 1},
                                                     {90, -1, 1},
                                                     {0, 90, 1}}};
constexpr std::array<std::uint32_t, 9> alley_indices{0, 1, 2, 3, 4, 5, 6, 7, 8};
constexpr FootfallVec3 alley_start{};

FootfallLocalWorld alley(const std::vector<FootfallSetting>& settings = {}) {
    return {.vertices = alley_corners.data(),
            .indices = alley_indices.data(),
            .vertex_count = 9,
            .triangle_count = 3,
            .settings = settings.data(),
            .setting_count = settings.size(),
            .start = &alley_start};
}

FootfallAim aim_through(Local& game, Vec3 camera, Vec3 mark, FootfallInput& input) {
    const FootfallVec3 from{camera.x, camera.y, camera.z};
    const FootfallVec3 along{mark.x - camera.x, mark.y - camera.y, mark.z - camera.z};
    FootfallAim aim{.size = sizeof aim};
    input.size = sizeof input;
    ok(footfall_aim(game.client, &from, &along, &input, &aim));
    return aim;
}

}  // namespace

TEST_CASE(
    "every kind of weapon hits what is under the crosshair, and not what is behind the player") {
    struct Kind {
        std::vector<FootfallSetting> settings;
        FootfallEventType impact = FOOTFALL_EVENT_PROJECTILE_HIT;
    };
    for (Kind kind : {Kind{{}}, Kind{{{"weapon1.gravity", 15}}},
                      Kind{{{"weapon1.gravity", 15}, {"combat.aim_at_look", 1}}},
                      Kind{{{"weapon1.hitscan", 1}}, FOOTFALL_EVENT_SHOT}}) {
        kind.settings.push_back({"weapon1.radius", 0.001});
        Local game{alley(kind.settings)};
        game.give({.pressed = FOOTFALL_BUTTON_WEAPON1}).wait(1);
        const Vec3 mark{-3, 2.5F, -8};
        FootfallInput input{.pressed = FOOTFALL_BUTTON_ATTACK};
        const FootfallAim aim = aim_through(game, {1, 2, 3}, mark, input);
        CHECK(aim.hit == 1);
        CHECK(aim.player == 0);
        CHECK(length(vec(aim.position) - mark) < 0.005F);
        game.give(input).wait(2);
        REQUIRE(game.count(kind.impact) == 1);
        CHECK(length(
                  vec(std::ranges::find(game.events, kind.impact, &FootfallEvent::type)->position) -
                  mark) < 0.01F);
    }
}

TEST_CASE("in each engine's axes, aiming finds a player and leaves the movement as it was") {
    for (const FootfallAxes axes :
         {FOOTFALL_AXES_DEFAULT, FOOTFALL_AXES_UNITY, FOOTFALL_AXES_UNREAL}) {
        CAPTURE(axes);
        const FootfallSetting hitscan{"weapon1.hitscan", 1};
        Local game{{.settings = &hitscan, .setting_count = 1, .start = &alley_start},
                   {.axes = axes}};
        const Vec3 up = axes == FOOTFALL_AXES_UNREAL ? Vec3{0, 0, 100} : Vec3{0, 1, 0};
        const FootfallVec3 place =
            axes == FOOTFALL_AXES_UNREAL ? FootfallVec3{300, 500, 0} : FootfallVec3{3, 0, 5};
        std::uint32_t other = 0;
        ok(footfall_add_player(game.client, &place, 0, &other));
        const FootfallInput walk{.right = 0.3F, .forward = 0.4F, .yaw = 130};
        game.give({.pressed = FOOTFALL_BUTTON_WEAPON1}).give(walk).wait(1.5);
        const Vec3 velocity = vec(game.own().velocity);
        for (int frame = 0; frame < 64; ++frame) {
            FootfallInput input = walk;
            input.pressed = frame == 0 ? FOOTFALL_BUTTON_ATTACK : 0;
            const Vec3 camera = vec(game.own().position) + up * 4;
            CHECK(aim_through(game, camera, vec(place) + up * 0.5F, input).player == other);
            game.give(input).wait(1.0 / 64);
            if (game.count(FOOTFALL_EVENT_HIT) > 0) {
                break;
            }
        }
        CHECK(game.count(FOOTFALL_EVENT_HIT) == 1);
        CHECK(length(vec(game.own().velocity) - velocity) < 0.01F * length(velocity));
    }
}

TEST_CASE("aiming refuses a ray that is none, and gives the look along one that meets nothing") {
    Local game;
    FootfallInput input{.size = sizeof input};
    const FootfallVec3 camera{0, 50, 0};
    const FootfallVec3 not_finite{NAN, 0, 0};
    CHECK(footfall_aim(game.client, &camera, &alley_start, &input, nullptr) ==
          FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_aim(game.client, &camera, &not_finite, &input, nullptr) ==
          FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_aim(game.client, &not_finite, &camera, &input, nullptr) ==
          FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_aim(game.client, &camera, &camera, nullptr, nullptr) == FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_aim(nullptr, &camera, &camera, &input, nullptr) == FOOTFALL_ERROR_ARGUMENT);
    const Vec3 eye = vec(game.own().position) + upward(1.4F);
    CHECK(aim_through(game, eye, eye + Vec3{-1, 1, 0}, input).hit == 0);
    CHECK(input.yaw == doctest::Approx(90).epsilon(0.001));
    CHECK(input.pitch == doctest::Approx(45).epsilon(0.001));
}

TEST_CASE("in a local world, a synchronised event comes in the frame that shows it") {
    Local game{{}, {.flags = FOOTFALL_OPTION_SYNC_EVENTS}};
    game.wait(1).give({.pressed = FOOTFALL_BUTTON_JUMP});
    for (int frame = 0; frame < 200; ++frame) {
        game.wait(1.0 / 128, 128);
        const bool airborne = (game.own().flags & FOOTFALL_PLAYER_GROUNDED) == 0;
        REQUIRE(game.count(FOOTFALL_EVENT_JUMP) - game.count(FOOTFALL_EVENT_LAND) ==
                (airborne ? 1 : 0));
        CHECK(std::floor(game.status().others_tick) == static_cast<double>(game.status().tick));
    }
    CHECK(game.count(FOOTFALL_EVENT_LAND) == 1);
}

TEST_CASE("with no game, a player has no team or class, and the first loadout") {
    Local game{{}, {.axes = FOOTFALL_AXES_UNREAL}};
    game.give({.pressed = FOOTFALL_BUTTON_WEAPON2}).wait(1);
    CHECK(game.own().team + game.own().player_class == 0);
    CHECK(game.own().radius == doctest::Approx(28));
    const auto loadout = game.get<FootfallLoadout>(footfall_get_loadout);
    CHECK(std::array{loadout.held, loadout.weapon1, loadout.weapon2} == std::array{2U, 1U, 2U});
    CHECK(loadout.owned == 3);
    double value = 0;
    CHECK(footfall_get_class_tuning(game.client, 1, "jump.height", &value) ==
          FOOTFALL_ERROR_ARGUMENT);
}

}  // namespace footfall::test
