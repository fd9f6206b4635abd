#pragma once

#include <cstdint>
#include <vector>

namespace footfall::server {

/// The latest of some items that are numbered in turn. It is only as large as has been needed,
/// since a large ring is never in the processor's cache.
template <class Item>
class GrowingRing {
public:
    /// Both are powers of two.
    GrowingRing(std::size_t first_size, std::size_t largest)
        : items_(first_size), largest_{largest} {}

    std::size_t size() const { return items_.size(); }

    Item& operator[](std::uint64_t number) { return items_[number & (size() - 1)]; }
    const Item& operator[](std::uint64_t number) const { return items_[number & (size() - 1)]; }

    /// Grows, if it may, to hold `count`. It keeps the items that it has, the last of which is the
    /// one before `end`; those before them are then new.
    void make_room(std::uint64_t count, std::uint64_t end) {
        while (count > size() && size() < largest_) [[unlikely]] {
            std::vector<Item> larger(2 * size());
            for (std::uint64_t number = end - size(); number != end; ++number) {
                larger[number & (larger.size() - 1)] = (*this)[number];
            }
            items_.swap(larger);
        }
    }

    void clear() { items_.assign(size(), Item{}); }

private:
    std::vector<Item> items_;
    std::size_t largest_;
};

}  // namespace footfall::server
