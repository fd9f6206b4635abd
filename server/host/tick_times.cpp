#include "server/host/tick_times.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace footfall::server {
namespace {

/// A number's bucket is its top six bits and their position.
std::size_t bucket_of(std::uint64_t microseconds) {
    const auto shift = static_cast<std::size_t>(std::bit_width(microseconds >> 6));
    return 32 * shift + (microseconds >> shift);
}

std::uint64_t start_of_bucket(std::size_t bucket) {
    const std::size_t shift = bucket < 64 ? 0 : bucket / 32 - 1;
    return (bucket - 32 * shift) << shift;
}

}  // namespace

void TickTimes::add(std::chrono::nanoseconds time) {
    const auto microseconds = std::chrono::floor<std::chrono::microseconds>(time).count();
    ++buckets_[std::min(bucket_of(microseconds), buckets_.size() - 1)];
    ++count_;
    total_ += time;
    max_ = std::max(max_, time);
}

void TickTimes::add(const TickTimes& other) {
    std::transform(buckets_.begin(), buckets_.end(), other.buckets_.begin(), buckets_.begin(),
                   std::plus{});
    count_ += other.count_;
    total_ += other.total_;
    max_ = std::max(max_, other.max_);
}

double TickTimes::quantile_ms(double fraction) const {
    const auto rank = static_cast<std::uint64_t>(std::ceil(fraction * static_cast<double>(count_)));
    std::size_t end = 0;
    for (std::uint64_t passed = 0; passed < rank && end < buckets_.size(); ++end) {
        passed += buckets_[end];
    }
    return std::min(static_cast<double>(start_of_bucket(end)) / 1000, max_ms());
}

std::uint64_t TickTimes::count_below(std::chrono::microseconds limit) const {
    const std::size_t end = std::min(bucket_of(limit.count()), buckets_.size());
    return std::accumulate(buckets_.data(), buckets_.data() + end, std::uint64_t{0});
}

}  // namespace footfall::server
