#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace footfall::archive {

/// Calls `work(i)` for each i below `count`, starting them in order, on up to `threads` threads.
void in_parallel(std::size_t count, std::size_t threads, const auto& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            work(i);
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < std::min(count, threads); ++i) {
        others.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (std::future<void>& other : others) {
        other.get();
    }
}

}  // namespace footfall::archive
