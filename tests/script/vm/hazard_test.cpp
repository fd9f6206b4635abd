#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "sim/script/vm/numerals.hpp"
#include "sim/script/vm/real.hpp"
#include "tests/golden/verifier/script_hazards.hpp"
#include "tests/support/files.hpp"

namespace footfall::script {
namespace {

TEST_CASE("each hazard has its expected outcome, and has it again at the same cost") {
    for (const Hazard& hazard : hazards()) {
        INFO(std::string{hazard.name});
        ToyHost host;
        if (const Result<> loaded = host.load(source_of(hazard)); !loaded) {
            CHECK(loaded.error().message == std::string{hazard.expected});
            continue;
        }
        const ToyHost::Report first = host.call("hook");
        if (hazard.expected.empty()) {
            CHECK(!first.text.starts_with("main.lua"));
        } else {
            CHECK(first.text == std::string{hazard.expected});
        }
        host.things = {};
        CHECK(host.call("hook") == first);
    }
}

TEST_CASE("the hazards give what every platform is held to") {
    CHECK(hazard_transcript() == test::contents_of(test::source_path("tests/golden/scripts.txt")));
}

TEST_CASE("a script's maths agrees with libm") {
    std::mt19937_64 random{1};
    std::uniform_real_distribution<double> wide{-100, 100};
    const auto close = [](double a, double b) { return std::fabs(a - b) <= 1e-12 * std::fabs(b); };
    for (int i = 0; i < 2000; ++i) {
        const double x = wide(random);
        const double y = wide(random);
        CAPTURE(x);
        CAPTURE(y);
        CHECK(std::fabs(real::sin(x) - std::sin(x)) < 1e-6);
        CHECK(std::fabs(real::cos(x) - std::cos(x)) < 1e-6);
        CHECK(std::fabs(real::atan2(y, x) - std::atan2(y, x)) < 1e-6);
        CHECK(std::fabs(real::asin(x / 100) - std::asin(x / 100)) < 1e-6);
        CHECK(std::fabs(real::acos(x / 100) - std::acos(x / 100)) < 1e-6);
        CHECK(close(real::exp(7 * x), std::exp(7 * x)));
        CHECK(close(real::log(std::fabs(x)), std::log(std::fabs(x))));
        CHECK(close(real::pow(std::fabs(x), y), std::pow(std::fabs(x), y)));
        CHECK(close(real::pow(x, std::floor(y)), std::pow(x, std::floor(y))));
    }
}

TEST_CASE("numbers are written and read as the C library does in the C locale") {
    std::mt19937_64 random{2};
    for (int i = 0; i < 2000; ++i) {
        const auto bits = std::bit_cast<double>(random());
        const double value = i % 2 == 0 && !std::isnan(bits) ? bits : (i - 1000) / 64.0;
        std::array<char, 420> ours{};
        std::array<char, 420> theirs{};
        for (const char* format : {"%.14g", "%+012.3f", "%-12.0e", "% G", "%.0g", "%.17g"}) {
            print_value(ours.data(), ours.size(), format, value);
            std::snprintf(theirs.data(), theirs.size(), format, value);
            CHECK(std::string{ours.data()} == std::string{theirs.data()});
        }
        char* end = nullptr;
        CHECK(parse_real(theirs.data(), &end) == value);
        CHECK(*end == '\0');
    }
}

}  // namespace
}  // namespace footfall::script
