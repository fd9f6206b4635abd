#include "proto/scene/level_file.hpp"
#include "tests/capi/local.hpp"

namespace footfall::test {

TEST_CASE("a held button crouches, and letting go of jump cuts it") {
    const FootfallVec3 start{};
    Local game{{.preset = "adventure", .start = &start}};
    CHECK(game.give({.held = FOOTFALL_BUTTON_CROUCH}).wait(0.5).own().state ==
          FOOTFALL_STATE_CROUCH);
    game.give({.held = FOOTFALL_BUTTON_JUMP}).wait(0.1);
    // A full jump is near its top of 1.2 m by then.
    CHECK(game.give({}).wait(0.25).own().position.y < 0.8F);
    CHECK(game.count(FOOTFALL_EVENT_JUMP) == 1);
}

TEST_CASE("a player has the surface that it stands on, a platform's included") {
    Level level{.surfaces = {"stone", "ice"}};
    add_box(level.mesh, {{-50, -3, -50}, {50, -2, 50}});
    level.mesh.surfaces.assign(12, 1);
    level.platforms.push_back({box_mesh({2, 1, 2}), {{0, -0.5F, 0}, {30, 5, 0}}, 3});
    level.platforms[0].mesh.surfaces.assign(12, 2);
    const std::vector<std::uint8_t> cooked = codec::encode_level_file(level);
    const FootfallSetting setting{"surface.stone.speed", 0.5};
    const FootfallVec3 start{};
    Local game{{.cooked_level = cooked.data(),
                .cooked_level_size = cooked.size(),
                .settings = &setting,
                .setting_count = 1,
                .start = &start}};
    const auto surface = [&] {
        const char* name = nullptr;
        ok(footfall_get_surface_name(game.client, game.own().surface, &name));
        return std::string{name};
    };
    game.wait(2);
    CHECK(surface() == "ice");
    game.give({.forward = 1}).wait(0.9);
    CHECK(surface().empty());
    game.wait(3);
    CHECK(surface() == "stone");
    CHECK(game.own().ground_speed == doctest::Approx(2 * 0.5).epsilon(0.01));
    const char* name = nullptr;
    CHECK(footfall_get_surface_name(game.client, 3, &name) != FOOTFALL_OK);
}

}  // namespace footfall::test
