// Each engine is described here by its own documentation, and nothing is taken from the library's
// table: where forward, right and up are, and which way its Euler angles turn.

#include "proto/scene/level_file.hpp"
#include "sim/math/quat.hpp"
#include "tests/capi/local.hpp"

namespace footfall::test {
namespace {

struct Engine {
    std::string name;
    FootfallAxes axes;
    Vec3 forward, right, up;
    float metre;
    float yaw_to_right;      ///< The yaw that faces its right.
    float pitch_to_up;       ///< The sign of a pitch that looks up.
    float roll_lifts_right;  ///< The sign of a roll that lifts the right edge.
    Vec3 imported;           ///< Where its glTF importer puts the point (1, 2, 3).

    FootfallVec3 at(float ahead, float aside, float above) const {
        const Vec3 place = (forward * ahead + right * aside + up * above) * metre;
        return {place.x, place.y, place.z};
    }
};

void for_each_engine(const auto& check) {
    for (const Engine& engine : {
             Engine{"default",
                    FOOTFALL_AXES_DEFAULT,
                    {0, 0, -1},
                    {1, 0, 0},
                    {0, 1, 0},
                    1,
                    -90,
                    1,
                    1,
                    {1, 2, 3}},
             Engine{"Godot",
                    FOOTFALL_AXES_GODOT,
                    {0, 0, -1},
                    {1, 0, 0},
                    {0, 1, 0},
                    1,
                    -90,
                    1,
                    1,
                    {1, 2, 3}},
             Engine{"Unity",
                    FOOTFALL_AXES_UNITY,
                    {0, 0, 1},
                    {1, 0, 0},
                    {0, 1, 0},
                    1,
                    90,
                    -1,
                    1,
                    {-1, 2, 3}},
             Engine{"Unreal",
                    FOOTFALL_AXES_UNREAL,
                    {1, 0, 0},
                    {0, 1, 0},
                    {0, 0, 1},
                    100,
                    90,
                    1,
                    -1,
                    {100, 300, 200}},
         }) {
        INFO(engine.name);
        check(engine);
    }
}

/// A plane through the origin that rises by these slopes ahead and to the right.
Local on_plane(const Engine& engine, float ahead = 0, float aside = 0) {
    const auto corner = [&](float f, float r) { return engine.at(f, r, f * ahead + r * aside); };
    const std::array vertices{corner(-60, -60), corner(-60, 60), corner(60, 0)};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const FootfallVec3 start = engine.at(0, 0, 0.1F);
    return Local{{.vertices = vertices.data(),
                  .indices = indices.data(),
                  .vertex_count = 3,
                  .triangle_count = 1,
                  .start = &start},
                 {.axes = engine.axes}};
}

Vec3 rotate(Vec3 vector, FootfallQuat q) {
    return rotated(vector, {q.x, q.y, q.z, q.w});
}

bool close_to(Vec3 actual, Vec3 expected) {
    return length(actual - expected) < 0.005F * length(expected);
}

}  // namespace

TEST_CASE("the stick's forward and right are the engine's, at the walking speed in its units") {
    for_each_engine([](const Engine& engine) {
        Local game = on_plane(engine);
        const float speed = 2 * engine.metre;
        CHECK(close_to(vec(game.give({.forward = 1}).wait(2).own().velocity),
                       engine.forward * speed));
        CHECK(std::fabs(game.own().yaw) < 0.1F);
        CHECK(game.own().ground_speed == doctest::Approx(speed).epsilon(0.005));
        CHECK(game.own().height == doctest::Approx(1.8 * engine.metre));
        CHECK(close_to(vec(game.give({.right = 1}).wait(2).own().velocity), engine.right * speed));
    });
}

TEST_CASE("yaw turns the way that the engine's does, in input, in output and as a rotation") {
    for_each_engine([](const Engine& engine) {
        Local game = on_plane(engine);
        const FootfallPlayer player =
            game.give({.forward = 1, .yaw = engine.yaw_to_right}).wait(2).own();
        CHECK(close_to(vec(player.velocity), engine.right * 2 * engine.metre));
        CHECK(player.yaw == doctest::Approx(engine.yaw_to_right).epsilon(0.002));
        CHECK(close_to(rotate(engine.forward, player.rotation), engine.right));
        CHECK(close_to(rotate(engine.up, player.rotation), engine.up));
        // Facing the engine's right, the player's own right is the engine's backward.
        CHECK(dot(vec(player.right_foot.target) - vec(player.left_foot.target), engine.forward) ==
              doctest::Approx(-0.24 * engine.metre).epsilon(0.01));
    });
}

TEST_CASE("strafing to the right has the move angle of a turn to the right") {
    for_each_engine([](const Engine& engine) {
        Local game = on_plane(engine);
        const FootfallVec3 ahead = engine.at(15, 0, 0);
        std::uint32_t foe = 0;
        ok(footfall_add_player(game.client, &ahead, 0, &foe));
        game.wait(0.25).give({.pressed = FOOTFALL_BUTTON_LOCK}).wait(2);
        REQUIRE(game.own().target == foe);
        CHECK(std::fabs(game.give({.right = 1}).wait(0.25).own().move_angle - engine.yaw_to_right) <
              3);
    });
}

TEST_CASE("a throw goes up when the engine's pitch looks up, even if given from 0 to 360") {
    for_each_engine([](const Engine& engine) {
        Local game = on_plane(engine);
        game.give({.pressed = FOOTFALL_BUTTON_WEAPON1}).wait(0.5);
        const float pitch = std::fmod(360 + 30 * engine.pitch_to_up, 360.0F);
        game.give({.pitch = pitch, .pressed = FOOTFALL_BUTTON_ATTACK}).wait(0.5);
        const auto shot = game.get<FootfallProjectile>(footfall_get_projectile, 0);
        CHECK(close_to(vec(shot.velocity), vec(engine.at(10 * std::sqrt(3.0F), 0, 10))));
        CHECK(shot.radius == doctest::Approx(0.15 * engine.metre));
    });
}

TEST_CASE("on a slope that rises ahead and to the right, each sole lies on it") {
    for_each_engine([](const Engine& engine) {
        const float ahead = 0.46631F;  // tan 25 degrees
        const float aside = 0.26795F;  // tan 15 degrees
        Local game = on_plane(engine, ahead, aside);
        const FootfallPlayer player = game.give({.forward = 1}).wait(1.5).give({}).wait(2).own();
        const Vec3 normal = normalized(engine.up - engine.forward * ahead - engine.right * aside);
        for (const FootfallFoot& foot : {player.left_foot, player.right_foot}) {
            CHECK(foot.pitch == doctest::Approx(25 * engine.pitch_to_up).epsilon(0.005));
            CHECK(foot.roll == doctest::Approx(15 * engine.roll_lifts_right).epsilon(0.005));
            CHECK(close_to(rotate(engine.up, foot.rotation), normal));
            CHECK(close_to(rotate(engine.forward, foot.rotation),
                           normalized(engine.forward + engine.up * ahead)));
        }
        CHECK(player.right_foot.offset ==
              doctest::Approx(0.24 * aside * engine.metre).epsilon(0.01));
    });
}

TEST_CASE("a level lies where the engine's importer puts it, and its platforms turn with it") {
    Level level{.origin = {1000, 2000, 3000}, .spawns = {{{1, 2, 3}, 0}}};
    add_box(level.mesh, {{-9, 1, -9}, {9, 2, 9}});
    // After a second, the corner (-3, 2, 1) has turned left to (1, 2, 3).
    level.platforms.push_back({.mesh = {{{-3, 2, 1}, {0, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}},
                               .path = {{0, 50, 0}},
                               .spin = 90});
    const std::vector<std::uint8_t> cooked = codec::encode_level_file(level);
    const FootfallLocalWorld world{.cooked_level = cooked.data(),
                                   .cooked_level_size = cooked.size()};
    for_each_engine([&](const Engine& engine) {
        Local game{world, {.axes = engine.axes}};
        CHECK(vec(game.get<FootfallSpawn>(footfall_get_spawn, 0).position) ==
              engine.imported * 1001);

        Local centred{world, {.axes = engine.axes, .flags = FOOTFALL_OPTION_CENTERED}};
        CHECK(vec(centred.get<FootfallSpawn>(footfall_get_spawn, 0).position) == engine.imported);
        CHECK(centred.get<FootfallLevel>(footfall_get_level).origin[1] == 1000 * engine.imported.y);

        const auto shape = game.get<FootfallShape>(footfall_get_shape, FOOTFALL_PART_PLATFORM, 0);
        const auto body = game.wait(59.0 / 60, 240).get<FootfallBody>(footfall_get_platform, 0);
        CHECK(close_to(rotate(vec(shape.vertices[0]), body.rotation), engine.imported));
    });
}

}  // namespace footfall::test
