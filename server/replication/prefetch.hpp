#pragma once

#include <cstddef>

namespace footfall::server {

/// Starts to load the bytes into the processor's cache. Among many sessions each tick begins with a
/// cold one, and loads that are started together wait together.
inline void prefetch(const void* first, std::size_t bytes = 1) {
    constexpr std::size_t line_bytes = 64;
    for (std::size_t offset = 0; offset < bytes; offset += line_bytes) {
        __builtin_prefetch(static_cast<const char*>(first) + offset);
    }
}

}  // namespace footfall::server
