#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("on a flat floor the ankles stand to each side") {
    Yard yard;
    const Ik ik = yard.spawn(Vec3{1, 0, 2}, 90)->ik;
    CHECK(distance(ik.left.target, {1, 0.05F, 2.12F}) < 1e-5F);
    CHECK(distance(ik.right.target, {1, 0.05F, 1.88F}) < 1e-5F);
    CHECK(ik.pelvis == 0);
}

TEST_CASE("with one foot over a step the pelvis drops to the lower sole") {
    at_each_rate([](std::uint32_t rate) {
        const Mesh step = joined({flat_floor(), block({-0.05F, 0, -5}, {5, 0.2F, 5})});
        Yard yard{step, {.rate = rate, .rules = Rules{1}}};
        auto player = yard.spawn(Vec3{0, 0.2F, 0});
        const double share = std::min(1.0, 17 * yard.dt());
        CHECK(player->ik.pelvis == Near{-0.2 * share, 1e-5});
        yard.tick();
        CHECK(player->ik.pelvis == Near{-0.2 * (1 - (1 - share) * (1 - share)), 1e-5});

        Yard planted{step, {rate}};
        for (const Ik& ik : {player.wait(1s)->ik, planted.spawn(Vec3{0, 0.2F, 0}).wait(2s)->ik}) {
            CHECK(ik.pelvis == Near{-0.2, 1e-4});
            CHECK(ik.left.offset == 0);
            CHECK(ik.right.offset == Near{0.2, 1e-4});
            CHECK(ik.left.target.y == Near{0.05, 1e-4});
            CHECK(ik.right.target.y == Near{0.25, 1e-4});
        }
    });
}

TEST_CASE("a foot that finds nothing within 0.55 m stays level with the capsule") {
    const auto pelvis_beside = [](float drop) {
        Yard yard{joined({flat_floor(-drop), block({-0.05F, -1, -5}, {5, 0, 5})})};
        return yard.spawn().wait(1s)->ik.pelvis;
    };
    CHECK(pelvis_beside(0.54F) == Near{-0.54, 1e-4});
    CHECK(pelvis_beside(0.56F) == 0);
}

TEST_CASE("in the air and in slides and rolls the targets ease to zero") {
    for (const Button move : {Button::jump, Button::slide, Button::roll}) {
        Yard yard{incline(20)};
        auto player = yard.spawn(Vec3{0, 0.05F, 0}, 120).move(0, 1).wait(1s);
        CHECK(std::max(std::fabs(player->ik.left.roll), std::fabs(player->ik.right.roll)) > 10);
        const Ik ik = player.press(move).wait(0.5s)->ik;
        CHECK(std::fabs(ik.pelvis) + ik.left.offset + ik.right.offset < 0.001F);
        CHECK(std::fabs(ik.left.pitch) + std::fabs(ik.right.roll) < 0.01F);
    }
}

TEST_CASE("under rules 1 the feet swing against each other on a sine of the distance") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(),
                  {.rate = rate, .keys = {{"move.response", 1e5}}, .rules = Rules{1}}};
        auto player = yard.spawn().move(0, 1);
        yard.play(2s, [&] {
            const double turn = 360 * -player->position.z / 1.8;
            CHECK(sine(player->stride * 360) == Near{sine(turn), 0.001});
            CHECK(player->position.z - player->ik.left.target.z == Near{0.35 * sine(turn), 0.001});
            CHECK(player->ik.right.target.z - player->position.z == Near{0.35 * sine(turn), 0.001});
        });
    });
}

TEST_CASE("an animator gets the ground speed and the movement's angle to the facing") {
    Yard yard{flat_floor(), {.keys = {{"move.turn_rate", 0}}}};
    auto player = yard.spawn(Vec3{}, 30).move(1, 0).wait(1s);
    CHECK(player->ground_speed == within_2_percent(2));
    CHECK(player->move_angle == Near{-90, 0.01});
    CHECK(player->state_ticks == 60 - 1);  // The walk began in the first tick.
}

TEST_CASE("a punching hand stops at the first surface or player") {
    const auto fist_at_full_stretch = [](const Mesh& obstacle, bool someone) {
        Yard yard{joined({flat_floor(), obstacle})};
        if (someone) {
            yard.spawn(Vec3{0, 0, -0.9F});
        }
        auto player = yard.spawn().press(Button::attack).wait(0.1s);
        const Hand hand = player->ik.right_hand;
        CHECK(hand.weight == 1);
        CHECK(player.wait(0.1s)->ik.right_hand == Hand{});
        return hand.target;
    };
    CHECK(distance(fist_at_full_stretch({}, false), {0, 1.4F, -0.8F}) < 0.001F);
    CHECK(distance(fist_at_full_stretch(wall_at(-0.5F), false), {0, 1.4F, -0.5F}) < 0.001F);
    CHECK(distance(fist_at_full_stretch({}, true), {0, 1.4F, -0.62F}) < 0.001F);
}

}  // namespace footfall::test
