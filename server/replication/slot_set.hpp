#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace footfall::server {

/// Calls `visit` with `first` plus the place of each bit that is set, from the lowest.
template <class Visit>
void for_each_bit(std::uint64_t bits, std::size_t first, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

/// A set of slots, with a bit for each, so that whole views are compared 64 slots at a time.
class SlotSet {
public:
    static constexpr std::size_t word_slots = 64;

    /// Makes room for the slots below `count`. Only those may be added or removed.
    void fit(std::size_t count) {
        if (count > room()) [[unlikely]] {
            grow((count + word_slots - 1) / word_slots);
        }
    }

    /// Empties it, and makes that room.
    void reset(std::size_t count) {
        fit(count);
        std::ranges::fill(words_, 0);
    }

    void assign(const SlotSet& other) {
        reset(other.room());
        std::ranges::copy(other.words_, words_.begin());
    }

    bool has(std::size_t slot) const { return (word(slot / word_slots) & bit_of(slot)) != 0; }
    void add(std::size_t slot) { words_[slot / word_slots] |= bit_of(slot); }
    void remove(std::size_t slot) { words_[slot / word_slots] &= ~bit_of(slot); }
    /// It does not branch, which matters where the condition cannot be foreseen.
    void add_if(bool condition, std::size_t slot) {
        words_[slot / word_slots] |= std::uint64_t{condition} << slot % word_slots;
    }

    std::size_t words() const { return words_.size(); }
    std::size_t room() const { return words() * word_slots; }
    /// 0 past the end.
    std::uint64_t word(std::size_t index) const { return index < words() ? words_[index] : 0; }
    void set_word(std::size_t index, std::uint64_t bits) { words_[index] = bits; }

    const void* data() const { return words_.data(); }

    std::size_t count() const {
        std::size_t total = 0;
        for (const std::uint64_t bits : words_) {
            total += static_cast<std::size_t>(std::popcount(bits));
        }
        return total;
    }

    /// In rising order. `visit` may remove the slot that it is given.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::size_t i = 0; i < words(); ++i) {
            for_each_bit(words_[i], i * word_slots, visit);
        }
    }

    static constexpr std::uint64_t bit_of(std::size_t slot) {
        return std::uint64_t{1} << slot % word_slots;
    }

private:
    static constexpr std::size_t expected_words = 8;

    [[gnu::noinline]] void grow(std::size_t words) {
        words_.reserve(std::bit_ceil(std::max(words, expected_words)));
        words_.resize(words);
    }

    std::vector<std::uint64_t> words_;
};

/// What one snapshot found in the slots of one kind.
struct Census {
    SlotSet present;
    SlotSet taken;    ///< Those that something else, or nothing, had in the snapshot before.
    SlotSet changed;  ///< Those whose record is no longer the same.

    void reset(std::size_t count) {
        present.reset(count);
        taken.reset(count);
        changed.reset(count);
    }
};

}  // namespace footfall::server
