#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace footfall::script {

/// Blocks that last until they are freed, or the heap goes.
class Heap {
public:
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    void* allocate(std::size_t size);
    void free(void* block, std::size_t size);
    std::size_t bytes() const { return bytes_; }

private:
    struct alignas(16) Link {
        Link* previous;
        Link* next;
    };

    Link ring_{&ring_, &ring_};
    std::size_t bytes_ = 0;
};

/// Blocks that all go at once, `limits::call_memory` in all. The system gives it a page only when
/// that is first touched.
class Arena {
public:
    Arena();

    void* allocate(std::size_t size);
    void clear();

private:
    std::unique_ptr<std::byte[]> bytes_;
    std::size_t used_ = 0;
};

}  // namespace footfall::script
