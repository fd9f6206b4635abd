#include "sim/math/angle.hpp"

#include <array>
#include <cstdint>

namespace footfall {
namespace {

/// Taylor series, for angles up to 45 degrees.
SinCos small_sin_cos(float degrees) {
    const float x = degrees * static_cast<float>(radians_per_degree);
    const float xx = x * x;
    const float sin = -1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880)));
    const float cos = -1.0F / 2 + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320)));
    return {x + x * xx * sin, 1.0F + xx * cos};
}

/// Gregory's series, for tangents up to that of 22.5 degrees.
float small_arc_tangent(float x) {
    const float xx = x * x;
    const float tail = 1.0F / 9 + xx * (-1.0F / 11 + xx * (1.0F / 13 + xx * (-1.0F / 15)));
    const float series = -1.0F / 3 + xx * (1.0F / 5 + xx * (-1.0F / 7 + xx * tail));
    return (x + x * xx * series) * static_cast<float>(1 / radians_per_degree);
}

}  // namespace

float wrapped(float degrees) {
    if (!(std::fabs(degrees) <= 540.0F)) {
        degrees = std::isfinite(degrees) ? std::fmod(degrees, 360.0F) : 0.0F;
    }
    if (degrees > 180.0F) {
        return degrees - 360.0F;
    }
    return degrees <= -180.0F ? degrees + 360.0F : degrees;
}

SinCos sin_cos(float degrees) {
    const float angle = wrapped(degrees);
    const int quarters = static_cast<int>((angle + 225.0F) * (1.0F / 90)) - 2;
    const SinCos rest = small_sin_cos(angle - 90.0F * static_cast<float>(quarters));
    // From a table, since no processor can predict the quarter.
    const std::array<float, 4> sines{rest.sin, rest.cos, 0.0F - rest.sin, -rest.cos};
    const auto quarter = static_cast<unsigned>(quarters);
    return {sines[quarter % 4], sines[(quarter + 1) % 4]};
}

float arc_tangent(float y, float x) {
    const float low = std::min(std::fabs(x), std::fabs(y));
    const float high = std::max(std::fabs(x), std::fabs(y));
    if (high == 0.0F) {
        return 0.0F;
    }
    float angle = low > high * 0.41421356F ? 45.0F + small_arc_tangent((low - high) / (low + high))
                                           : small_arc_tangent(low / high);
    angle = std::fabs(y) > std::fabs(x) ? 90.0F - angle : angle;
    angle = x < 0.0F ? 180.0F - angle : angle;
    return y < 0.0F ? 0.0F - angle : angle;
}

double exponential(double x) {
    // The series converges quickly for a small argument, and squaring doubles the argument.
    constexpr int halvings = 10;
    const double small = std::clamp(x, -700.0, 700.0) / (1 << halvings);
    double result = 1;
    for (int term = 14; term > 0; --term) {
        result = 1 + result * small / term;
    }
    for (int i = 0; i < halvings; ++i) {
        result *= result;
    }
    return result;
}

}  // namespace footfall
