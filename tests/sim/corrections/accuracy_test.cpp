#include "sim/state/accuracy.hpp"

#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// The rates at both ends of each row of the table in docs/limits.md, with the row's reach.
constexpr std::array<std::pair<std::uint32_t, float>, 9> stated_reaches{{{20, 4096},
                                                                         {57, 4096},
                                                                         {58, 2048},
                                                                         {60, 2048},
                                                                         {115, 2048},
                                                                         {116, 1024},
                                                                         {231, 1024},
                                                                         {232, 512},
                                                                         {240, 512}}};

Vec3 corner_at(float reach) {
    return Vec3{1, 1, 1} * (reach - 40);
}

/// The largest share by which a walk of 0.5 to 1 m/s is too fast or too slow near a place. A
/// diagonal is worst, since both axes round alike.
double worst_speed_error(std::uint32_t rate, Vec3 place) {
    Yard yard{moved_by(flat_floor(0, 39), place),
              {.rate = rate, .keys = {{"move.response", 100000}}}};
    auto player = yard.spawn(place, 45);
    double worst = 0;
    for (int step = 0; step <= 500; ++step) {
        const float speed = 0.5F + static_cast<float>(step) / 1000;
        player.move(0, (step % 2 == 0 ? speed : -speed) / 2);
        yard.tick();
        worst = std::max<double>(worst, std::fabs(speed_of(player) / speed - 1));
    }
    return worst;
}

}  // namespace

TEST_CASE("accuracy: a slow walk holds to 2 % within the stated reach, and not at twice that") {
    for (const auto& row : stated_reaches) {
        const std::uint32_t rate = row.first;
        const float reach = row.second;
        CAPTURE(rate);
        CHECK(accurate_reach(rate) == reach);
        const double within = worst_speed_error(rate, corner_at(reach));
        const double beyond = worst_speed_error(rate, corner_at(2 * reach));
        const double far_out = worst_speed_error(rate, corner_at(8192));
        CAPTURE(far_out);
        CHECK(within <= 0.02);
        // At the lowest rates it is the step height that sets the reach.
        CHECK(beyond > (rate > 30 ? 0.018 : 0.01));
    }
}

TEST_CASE("accuracy: jumps, rolls and steps hold to 2 % within the stated reach") {
    for (const auto& row : stated_reaches) {
        const std::uint32_t rate = row.first;
        CAPTURE(rate);
        const Vec3 place = corner_at(row.second);
        const Mesh mesh = joined({flat_floor(0, 39), block({-3, 0, -9}, {-1, 0.3F, -1}),
                                  block({1, 0, -9}, {3, 0.306F, -1})});
        Yard yard{moved_by(mesh, place), {rate}};
        auto player = yard.spawn(place).press(Button::jump);
        float highest = 0;
        yard.play(1.5s, [&] { highest = std::max(highest, player->position.y - place.y); });
        CHECK(highest == within_2_percent(1.2));
        CHECK(distance(player.press(Button::roll).wait(1s)->position, place) ==
              within_2_percent(yard.scene().tuning.roll.distance));

        const Actor low = yard.spawn(place + Vec3{-2, 0, 0}).move(0, 1);
        const Actor high = yard.spawn(place + Vec3{2, 0, 0}).move(0, 1).wait(1.5s);
        CHECK(low->position.y - place.y == within_2_percent(0.3));
        CHECK(high->position.y - place.y < 0.01F);
    }
}

}  // namespace footfall::test
