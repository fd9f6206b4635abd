#include "tests/capi/local.hpp"

namespace footfall::test {

TEST_CASE("a planted foot keeps its target and rotation, and each step is a footfall") {
    const std::array<FootfallVec3, 3> floor{{{-100, 0, 100}, {100, 0, 100}, {0, 0, -100}}};
    const std::array<std::uint32_t, 3> corners{0, 1, 2};
    const FootfallVec3 start{};
    Local game{{.vertices = floor.data(),
                .indices = corners.data(),
                .vertex_count = 3,
                .triangle_count = 1,
                .start = &start,
                .rules = 2}};
    game.give({.forward = 1}).wait(2).events.clear();

    FootfallPlayer last = game.own();
    int planted = 0;
    constexpr int frames = 4 * 64;
    for (int frame = 0; frame < frames; ++frame) {
        game.give({.forward = 1, .yaw = static_cast<float>(frame) / 2}).wait(1.0 / 64);
        const FootfallPlayer now = game.own();
        const bool stands = (now.flags & FOOTFALL_PLAYER_LEFT_PLANTED) != 0;
        CHECK(stands == (now.left_swing == 0));
        if (stands && (last.flags & FOOTFALL_PLAYER_LEFT_PLANTED) != 0) {
            CHECK(length(vec(now.left_foot.target) - vec(last.left_foot.target)) < 0.001F);
            CHECK(std::fabs(now.left_foot.rotation.y - last.left_foot.rotation.y) < 0.001F);
        }
        planted += stands ? 1 : 0;
        last = now;
    }
    CHECK(planted >= 0.4 * frames);

    // 8 m at 0.9 m a step.
    CHECK(std::abs(game.count(FOOTFALL_EVENT_FOOTFALL) - 9) <= 1);
    for (std::size_t i = 1; i < game.events.size(); ++i) {
        const FootfallEvent& step = game.events[i];
        CHECK(step.player == last.id);
        CHECK(step.direction + game.events[i - 1].direction ==
              FOOTFALL_DIRECTION_LEFT + FOOTFALL_DIRECTION_RIGHT);
        CHECK(std::fabs(step.position.y) < 0.001F);
    }
}

}  // namespace footfall::test
