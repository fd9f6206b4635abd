#include "sim/math/libm_stand_ins.hpp"

#include "sim/math/angle.hpp"

namespace footfall::portable {
namespace {

SinCos sin_cos_of_radians(float x) {
    return sin_cos(static_cast<float>(x / radians_per_degree));
}

/// By the series of the inverse hyperbolic tangent, on the mantissa alone.
double logarithm(double x) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = 27; term > 0; term -= 2) {
        sum = sum * ratio * ratio + 1.0 / term;
    }
    return 2 * ratio * sum + exponent * 0.69314718055994530942;
}

}  // namespace

float sin(float x) {
    return sin_cos_of_radians(x).sin;
}

float cos(float x) {
    return sin_cos_of_radians(x).cos;
}

float tan(float x) {
    return sin(x) / cos(x);
}

float asin(float x) {
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

float acos(float x) {
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

float atan(float x) {
    return atan2(x, 1);
}

float atan2(float y, float x) {
    return static_cast<float>(arc_tangent(y, x) * radians_per_degree);
}

float exp(float x) {
    return static_cast<float>(exponential(x));
}

float log(float x) {
    return static_cast<float>(logarithm(x));
}

float pow(float base, float power) {
    if (base == 1 || power == 0) {
        return 1;
    }
    return base > 0 ? static_cast<float>(exponential(logarithm(base) * power)) : 0.0F;
}

}  // namespace footfall::portable
