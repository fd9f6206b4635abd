#pragma once

#include <cassert>
#include <cstdio>

#include "tests/golden/verifier/workout.hpp"

namespace footfall::test {

/// Aborts if `work_out` finds a fault, and first prints the script and the fault.
inline void play_script(const std::string& source, std::uint32_t ticks) {
    const Result<Workout> workout = work_out(source, ticks);
    if (!workout) {
        std::fprintf(stderr, "%s\n%s\n", source.c_str(), workout.error().message.c_str());
    }
    assert(workout);
}

}  // namespace footfall::test
