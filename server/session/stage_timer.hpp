#pragma once

#include "server/session/session.hpp"

namespace footfall::server {

/// Does the work, and adds its time to `total` if the options have a stopwatch.
template <class Work>
void timed(const SessionOptions& options, std::chrono::nanoseconds& total, Work work) {
    const auto now = [&] {
        return options.stopwatch ? options.stopwatch() : std::chrono::nanoseconds{};
    };
    const std::chrono::nanoseconds start = now();
    work();
    total += now() - start;
}

}  // namespace footfall::server
