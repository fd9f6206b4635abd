#include <cfenv>
#include <cstring>

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

#include "tests/capi/local.hpp"

namespace footfall::test {
namespace {

constexpr FootfallVec3 middle{0, 0, 0};

/// Every byte of the own player after a busy few seconds. Its own arithmetic is exact in any mode.
std::string after_a_scramble() {
    Local game{{.start = &middle}};
    for (int step = 0; step < 24; ++step) {
        const auto press = 1U << static_cast<unsigned>(1 + step % 7);
        game.give({.right = 0.25F,
                   .forward = 1,
                   .yaw = 37.0F * static_cast<float>(step),
                   .held = FOOTFALL_BUTTON_RUN,
                   .pressed = press})
            .wait(0.25);
    }
    const FootfallPlayer player = game.own();
    return {reinterpret_cast<const char*>(&player), sizeof player};
}

}  // namespace

TEST_CASE("a press acts once at any frame rate, however briefly the button was down") {
    for (const double rate : {8.0, 60.0, 1024.0}) {
        CAPTURE(rate);
        Local game{{.start = &middle}};
        game.wait(0.5, rate).give({.held = FOOTFALL_BUTTON_JUMP}).give({}).wait(2, rate);
        CHECK(game.count(FOOTFALL_EVENT_JUMP) == 1);
        game.give({.pressed = FOOTFALL_BUTTON_JUMP}).wait(2, rate);
        CHECK(game.count(FOOTFALL_EVENT_JUMP) == 2);
        CHECK(game.count(FOOTFALL_EVENT_JOIN) == 1);
    }
}

TEST_CASE("a button that is held through many frames is one press") {
    Local game{{.start = &middle}};
    game.wait(0.5);
    for (int frame = 0; frame < 24; ++frame) {
        game.give({.held = FOOTFALL_BUTTON_JUMP}).wait(0.125);
    }
    CHECK(game.count(FOOTFALL_EVENT_JUMP) == 1);
}

TEST_CASE("between ticks, a walker moves the same distance in every frame") {
    Local game{{.tick_rate = 20, .start = &middle}};
    float last = game.give({.forward = 1}).wait(2).own().position.z;
    for (int frame = 0; frame < 50; ++frame) {
        const float z = game.wait(1.0 / 256, 256).own().position.z;
        CHECK(std::fabs(last - z - 2.0F / 256) < 1e-4F);
        last = z;
    }
}

TEST_CASE("after a stall, a local world plays about a second and not the whole of it") {
    Local game;
    ok(footfall_update(game.client, game.now += 1e6));
    const std::uint64_t after_stall = game.status().tick;
    CHECK(after_stall <= 63);
    CHECK(game.wait(1).status().tick == after_stall + 60);
}

TEST_CASE("a preset and single keys tune a local world") {
    const FootfallSetting setting{"move.run_speed", 7};
    Local game{{.preset = "action", .settings = &setting, .setting_count = 1, .start = &middle}};
    CHECK(game.give({.forward = 1}).wait(1).own().ground_speed == doctest::Approx(5).epsilon(0.01));
    game.give({.forward = 1, .held = FOOTFALL_BUTTON_RUN}).wait(1);
    CHECK(game.own().ground_speed == doctest::Approx(7).epsilon(0.01));
}

TEST_CASE("an added player can be driven, hurts the own player, and can be removed") {
    Local game{{.start = &middle}};
    const FootfallVec3 behind{0, 0, 0.7F};
    std::uint32_t id = 0;
    ok(footfall_add_player(game.client, nullptr, 0, &id));
    ok(footfall_remove_player(game.client, id));
    ok(footfall_add_player(game.client, &behind, 0, &id));
    CHECK(game.wait(0.5).status().player_count == 2);
    const FootfallInput punch{.size = sizeof punch, .pressed = FOOTFALL_BUTTON_ATTACK};
    ok(footfall_set_player_input(game.client, id, &punch));
    CHECK(game.wait(1).own().health == 90);
    ok(footfall_remove_player(game.client, id));
    CHECK(game.wait(0.25).status().player_count == 1);
    CHECK(footfall_remove_player(game.client, id) == FOOTFALL_ERROR_NOT_FOUND);
}

TEST_CASE("the host's floating-point mode changes no bit, and is left as it was") {
    const std::string expected = after_a_scramble();
    std::fenv_t original;
    std::fegetenv(&original);
    for (const int rounding : {FE_UPWARD, FE_TOWARDZERO}) {
        std::fesetround(rounding);
#if defined(__x86_64__)
        _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
        const unsigned mode = _mm_getcsr() & ~_MM_EXCEPT_MASK;
#endif
        const bool same = after_a_scramble() == expected;
        CHECK(same);
        CHECK(std::fegetround() == rounding);
#if defined(__x86_64__)
        CHECK((_mm_getcsr() & ~_MM_EXCEPT_MASK) == mode);
#endif
        std::fesetenv(&original);
    }
}

TEST_CASE("a player is reported once as it enters the view, and once as it leaves") {
    Local game{{.start = &middle}};
    game.update();
    CHECK(game.status().entered_count == 0);
    const FootfallVec3 beside{3, 0, 0};
    std::uint32_t id = 0;
    std::vector<std::uint32_t> entered;
    std::vector<std::uint32_t> left;
    const auto watch = [&] {
        for (int frame = 0; frame < 8; ++frame) {
            game.wait(1.0 / 64);
            for (std::uint32_t i = 0; i < game.status().entered_count; ++i) {
                const auto thing = game.get<FootfallThing>(footfall_get_entered, i);
                CHECK(thing.kind == FOOTFALL_THING_PLAYER);
                entered.push_back(thing.id);
            }
            for (std::uint32_t i = 0; i < game.status().left_count; ++i) {
                left.push_back(game.get<FootfallThing>(footfall_get_left, i).id);
            }
        }
    };
    ok(footfall_add_player(game.client, &beside, 0, &id));
    watch();
    CHECK(entered == std::vector{id});
    CHECK(left.empty());
    ok(footfall_remove_player(game.client, id));
    watch();
    CHECK(entered == std::vector{id});
    CHECK(left == std::vector{id});

    FootfallThing thing{.size = sizeof thing};
    CHECK(footfall_get_left(game.client, 0, &thing) != FOOTFALL_OK);
    CHECK(footfall_get_entered(nullptr, 0, &thing) == FOOTFALL_ERROR_ARGUMENT);
    CHECK(game.get<FootfallBody>(footfall_get_prop, 0).out_of_view == 0);
}

}  // namespace footfall::test
