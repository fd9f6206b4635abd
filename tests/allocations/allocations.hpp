#pragma once

// A program that uses this has its `operator new` replaced.

#include <cstddef>

namespace footfall::test {

/// Where this thread's allocations are counted, or null.
extern thread_local std::size_t* allocation_count;

std::size_t allocations_in(auto&& work) {
    std::size_t count = 0;
    allocation_count = &count;
    work();
    allocation_count = nullptr;
    return count;
}

}  // namespace footfall::test
