#include "sim/math/angle.hpp"
#include "sim/math/libm_stand_ins.hpp"
#include "sim/math/random.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("the portable trigonometry agrees with libm") {
    double sine_error = 0;
    double angle_error = 0;
    for (int step = -72000; step <= 72000; step += 7) {
        const float degrees = static_cast<float>(step) / 100;
        const SinCos found = sin_cos(degrees);
        sine_error = std::max({sine_error, std::fabs(found.sin - sine(degrees)),
                               std::fabs(found.cos - cosine(degrees))});
        const double angle = std::atan2(double{found.sin}, double{found.cos}) / radians_per_degree;
        const double gap = std::remainder(arc_tangent(found.sin, found.cos) - angle, 360);
        REQUIRE(std::isfinite(gap));
        angle_error = std::max(angle_error, std::fabs(gap));
    }
    CHECK(sine_error < 2e-7);
    CHECK(angle_error < 3e-5);
    for (const double x : {-30.0, -0.5, 0.0, 1.0, 12.0}) {
        CHECK(exponential(x) / std::exp(x) == Near{1, 1e-11});
    }
}

TEST_CASE("what Bullet calls in place of libm agrees with it") {
    for (int step = -99; step <= 99; ++step) {
        const float x = static_cast<float>(step) / 100;
        const double wide = x;
        CAPTURE(x);
        CHECK(portable::sin(4 * x) == Near{std::sin(4 * wide), 1e-6});
        CHECK(portable::cos(4 * x) == Near{std::cos(4 * wide), 1e-6});
        CHECK(portable::tan(x) == Near{std::tan(wide), 1e-6});
        CHECK(portable::asin(x) == Near{std::asin(wide), 2e-6});
        CHECK(portable::acos(x) == Near{std::acos(wide), 2e-6});
        CHECK(portable::atan(8 * x) == Near{std::atan(8 * wide), 1e-6});
        CHECK(portable::atan2(x, -0.5F) == Near{std::atan2(wide, -0.5), 1e-6});
        CHECK(portable::exp(x) == Near{std::exp(wide), 1e-6});
        CHECK(portable::log(2 + x) == Near{std::log(2 + wide), 1e-6});
        CHECK(portable::pow(0.75F, x) == Near{std::pow(0.75, wide), 1e-6});
    }
}

TEST_CASE("right angles are exact") {
    CHECK(heading(0) == Vec2{0, -1});
    CHECK(heading(90) == Vec2{-1, 0});
    CHECK(heading(-180) == Vec2{0, 1});
    CHECK(heading(630) == Vec2{1, 0});
    CHECK(wrapped(-180) == 180);
    CHECK(yaw_of({1, 0}) == -90);
}

TEST_CASE("the random numbers are SplitMix64's published ones") {
    Random random{1234567};
    CHECK(random.next() == 6457827717110365317ULL);
    CHECK(random.next() == 3203168211198807973ULL);
}

TEST_CASE("a command keeps a long stick's direction and drops what is not a number") {
    CHECK(make_command(4, -2, 450, 120) == Command{10000, -5000, 9000, 9000});
    CHECK(make_command(NAN, INFINITY, NAN, -INFINITY) == Command{});
}

}  // namespace footfall::test
