#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace footfall::explore {

/// Calls `work(thread, item)` for each item below `count`, and returns when all are done. The
/// caller's own thread is number 0.
void in_parallel(std::size_t count, std::size_t threads, const auto& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_items = [&](std::size_t thread) {
        for (std::size_t item = next++; item < count; item = next++) {
            work(thread, item);
        }
    };
    std::vector<std::jthread> helpers;
    for (std::size_t thread = 1; thread < std::min(threads, count); ++thread) {
        helpers.emplace_back(take_items, thread);
    }
    take_items(0);
}

}  // namespace footfall::explore
