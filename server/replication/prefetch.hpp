#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace footfall::server {

/// Starts to load the bytes into the processor's cache. Among many sessions each tick begins with a
/// cold one, and loads that are started together wait together.
inline void prefetch(const void* first, std::size_t bytes = 1) {
    constexpr std::size_t line_bytes = 64;
    for (std::size_t offset = 0; offset < bytes; offset += line_bytes) {
        __builtin_prefetch(static_cast<const char*>(first) + offset);
    }
    // Or GCC finds that a function which only prefetches has no effect, and drops the calls to it.
    asm volatile("");
}

/// The processor's own prefetcher finds what comes after `most_bytes`.
template <class Item>
void prefetch(const std::vector<Item>& items, std::size_t most_bytes) {
    prefetch(items.data(), std::min(items.size() * sizeof(Item), most_bytes));
}

}  // namespace footfall::server
