#include "client/core/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace footfall::client {
namespace {

/// One of the worst samples is left out for each so many, so that a lone stall changes nothing.
constexpr std::size_t samples_per_outlier = 24;
constexpr double settling_seconds = 0.5;
constexpr double max_speed_change = 0.1;
constexpr double jump_seconds = 0.4;
/// So many in a row that are a jump below the goal mean that the other clock has stepped.
constexpr std::size_t samples_of_a_step = 6;

}  // namespace

void Pacer::reset(double needed) {
    count_ = 0;
    observe(needed);
    offset_ = needed;
}

void Pacer::observe(double needed) {
    far_below_ = started() && needed < goal_ - jump_seconds * tick_rate_ ? far_below_ + 1 : 0;
    if (far_below_ == samples_of_a_step) {
        count_ = 0;
    }
    samples_[count_++ % samples_.size()] = needed;
    const auto kept = std::span{samples_}.first(std::min(count_, samples_.size()));
    std::array<double, std::tuple_size_v<decltype(samples_)> / samples_per_outlier + 1> worst{};
    worst.fill(std::numeric_limits<double>::lowest());
    for (double sample : kept) {
        if (sample <= worst.back()) {
            continue;
        }
        for (double& place : worst) {
            if (sample > place) {
                std::swap(sample, place);
            }
        }
    }
    goal_ = worst[kept.size() / samples_per_outlier];
}

void Pacer::advance(double seconds) {
    const double gap = goal_ - offset_;
    if (std::fabs(gap) > jump_seconds * tick_rate_) {
        offset_ = goal_;
        return;
    }
    const double limit = max_speed_change * seconds * tick_rate_;
    offset_ += std::clamp(gap * std::min(seconds / settling_seconds, 1.0), -limit, limit);
}

}  // namespace footfall::client
