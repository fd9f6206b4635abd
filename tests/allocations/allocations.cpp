#include "tests/allocations/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

thread_local std::size_t* footfall::test::allocation_count = nullptr;

// Not inlined, or GCC would take `free` for the wrong partner of `new`.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    using footfall::test::allocation_count;
    if (allocation_count != nullptr) {
        ++*allocation_count;
    }
    return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
