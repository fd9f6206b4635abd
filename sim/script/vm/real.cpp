#include "sim/script/vm/real.hpp"

#include <limits>
#include <numbers>

#include "sim/math/angle.hpp"

namespace footfall::script::real {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

SinCos sin_cos_of(double radians) {
    // Whole turns go first, while there is still a double's precision.
    const double turns = radians / (2 * std::numbers::pi);
    return sin_cos(static_cast<float>((turns - std::floor(turns + 0.5)) * 360));
}

/// The logarithm of a positive, finite number is `twos` times that of 2, plus `rest`.
struct SplitLogarithm {
    int twos = 0;
    double rest = 0;
};

SplitLogarithm split_logarithm(double x) {
    SplitLogarithm split;
    double mantissa = std::frexp(x, &split.twos);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --split.twos;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    for (int odd = 23; odd > 0; odd -= 2) {
        split.rest = 1.0 / odd + split.rest * (ratio * ratio);
    }
    split.rest *= 2 * ratio;
    return split;
}

double whole_power(double base, int power) {
    double result = 1;
    for (; power > 0; power /= 2, base *= base) {
        result *= power % 2 == 1 ? base : 1;
    }
    return result;
}

}  // namespace

double sin(double x) {
    return std::isfinite(x) ? sin_cos_of(x).sin : not_a_number;
}

double cos(double x) {
    return std::isfinite(x) ? sin_cos_of(x).cos : not_a_number;
}

double tan(double x) {
    return sin(x) / cos(x);
}

double asin(double x) {
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double acos(double x) {
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double size = std::max(std::fabs(x), std::fabs(y));
    const auto scaled = [&](double side) {
        return static_cast<float>(std::fabs(side) == size ? std::copysign(1.0, side) : side / size);
    };
    return size == 0 ? 0 : arc_tangent(scaled(y), scaled(x)) * radians_per_degree;
}

double exp(double x) {
    if (!(std::fabs(x) < 750)) {
        return x < 0 ? 0 : x * infinity;
    }
    // The first part of the logarithm of 2 has few enough bits for its product to be exact.
    const double twos = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = x - twos * 0x1.62e42feep-1 - twos * 0x1.a39ef35793c76p-33;
    double series = 1;
    for (int term = 14; term > 0; --term) {
        series = 1 + series * (rest / term);
    }
    // In two steps, so that only a multiplication rounds a result that is too small to be normal.
    const int half = static_cast<int>(twos) / 2;
    return std::ldexp(series, half) * std::ldexp(1.0, static_cast<int>(twos) - half);
}

double log(double x) {
    if (!(x > 0 && x < infinity)) {
        return x == 0 ? -infinity : x > 0 ? infinity : not_a_number;
    }
    const SplitLogarithm split = split_logarithm(x);
    return split.twos * std::numbers::ln2 + split.rest;
}

double log2(double x) {
    if (!(x > 0 && x < infinity)) {
        return log(x);
    }
    const SplitLogarithm split = split_logarithm(x);
    return split.twos + split.rest / std::numbers::ln2;
}

double log10(double x) {
    const double result = log(x) / std::numbers::ln10;
    const double whole = std::floor(result + 0.5);
    return pow(10, whole) == x ? whole : result;
}

double pow(double base, double power) {
    const bool whole = power == std::floor(power);
    if (whole && std::fabs(power) <= 64) {
        const double result = whole_power(base, static_cast<int>(std::fabs(power)));
        return power < 0 ? 1 / result : result;
    }
    if (base < 0) {
        const bool odd = std::floor(power / 2) != power / 2;
        return !whole ? not_a_number : odd ? -pow(-base, power) : pow(-base, power);
    }
    if (base == 1 || power == 0.5) {
        return std::sqrt(base);
    }
    if (base == 2 && whole && std::fabs(power) <= 1022) {
        return std::ldexp(1.0, static_cast<int>(power));
    }
    return exp(log(base) * power);
}

}  // namespace footfall::script::real
