#pragma once

// State that prediction needs bit for bit, as the words of sim/state/fields.hpp.

#include "proto/snapshot/bits.hpp"
#include "sim/state/fields.hpp"

namespace footfall::snapshot {

static_assert(Words{}.size() <= UINT8_MAX, "the count of words takes 8 bits");

/// A word that is as in `base` takes one bit, or none if no later word differs.
inline void write_words(BitWriter& out, const Words& words, const Words& base) {
    std::size_t count = words.size();
    while (count > 0 && words[count - 1] == base[count - 1]) {
        --count;
    }
    out.write_up_to(8 + count * BitCursor::max_sized_bits, [&](BitCursor& cursor) {
        cursor.write(count, 8);
        for (std::size_t i = 0; i < count; ++i) {
            cursor.write_sized(words[i] - base[i]);
        }
    });
}

/// Words that this build has no room for are passed over.
inline Words read_words(BitReader& in, const Words& base) {
    Words words = base;
    const std::size_t count = in.read(8);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t change = in.read_sized();
        if (i < words.size()) {
            words[i] += change;
        }
    }
    return words;
}

}  // namespace footfall::snapshot
