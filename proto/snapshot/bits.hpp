#pragma once

// Streams of bits, least significant first, and the codes for whole numbers that they hold.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace footfall::snapshot {

static_assert(std::endian::native == std::endian::little);

/// Folds a two's complement number so that small ones of either sign are small: 0, -1, 1, -2 ...
constexpr std::uint32_t zigzag(std::uint32_t value) {
    return (value << 1U) ^ (0U - (value >> 31U));
}

constexpr std::uint32_t unzigzag(std::uint32_t folded) {
    return (folded >> 1U) ^ (0U - (folded & 1U));
}

/// `count` is below 64.
constexpr std::uint64_t low_bits(std::uint64_t value, unsigned count) {
    return value & ((std::uint64_t{1} << count) - 1);
}

/// Writes into room that a `BitWriter` has made. It is small enough to stay in registers, and
/// hardly branches, since what it writes cannot be foreseen.
class BitCursor {
public:
    /// The most that one `write` takes.
    static constexpr unsigned max_bits = 56;
    static constexpr std::size_t max_number_bits = 66;
    static constexpr std::size_t max_sized_bits = 37;
    /// It may touch this many bytes past the last that it fills or copies.
    static constexpr std::size_t slack_bytes = 16;

    BitCursor(std::uint8_t* bytes, std::size_t position)
        : next_{bytes + position / 8},
          used_{static_cast<unsigned>(position % 8)},
          waiting_{low_bits(*next_, used_)} {}

    /// `value` fits in `count` bits.
    [[gnu::always_inline]] void write(std::uint64_t value, unsigned count) {
        waiting_ |= value << used_;
        used_ += count;
        std::memcpy(next_, &waiting_, sizeof waiting_);
        next_ += used_ / 8;
        waiting_ >>= used_ & ~7U;
        used_ %= 8;
    }

    void write_flag(bool flag) { write(flag ? 1 : 0, 1); }

    /// One bit for zero; otherwise an Exp-Golomb code, which suits sizes near 2 ^ (`order` - 1).
    [[gnu::always_inline]] void write_number(std::uint32_t value, unsigned order) {
        const std::uint64_t any = value != 0 ? 1 : 0;
        const std::uint64_t biased = std::uint64_t{zigzag(value)} - any + (1U << order);
        const auto width = static_cast<unsigned>(std::bit_width(biased | 1U)) - 1;
        const unsigned lead_bits = width - order + 2;
        const std::uint64_t lead = 1U | std::uint64_t{1} << (lead_bits - 1);
        const std::uint64_t rest = biased ^ std::uint64_t{1} << width;
        if (lead_bits + width > max_bits) [[unlikely]] {
            write(lead, lead_bits);
            write(rest, width);
            return;
        }
        write((lead | rest << lead_bits) & (0 - any),
              1 + ((lead_bits + width - 1) & static_cast<unsigned>(0 - any)));
    }

    /// One bit for zero; otherwise its width and then its bits, which suits any size alike.
    void write_sized(std::uint32_t value) {
        const std::uint64_t any = value != 0 ? 1 : 0;
        const std::uint32_t folded = zigzag(value);
        const auto width = static_cast<unsigned>(std::bit_width(folded | 1U)) - 1;
        write(any | width << 1U | low_bits(folded, width) << 6U,
              1 + 5 * static_cast<unsigned>(any) + width);
    }

    /// Copies `count` bits from `BitWriter::data_at`.
    void copy(const std::uint8_t* from, std::size_t count) {
        const auto copy_some = [&] {
            const auto some = static_cast<unsigned>(std::min<std::size_t>(count, max_bits));
            std::uint64_t bits = 0;
            std::memcpy(&bits, from, sizeof bits);
            write(low_bits(bits, some), some);
            from += max_bits / 8;
            count -= some;
        };
        // Most records take two steps or fewer, so the loop's end is foreseen.
        copy_some();
        do {
            copy_some();
        } while (count > 0);
    }

    std::size_t position_in(const std::uint8_t* bytes) const {
        return static_cast<std::size_t>(next_ - bytes) * 8 + used_;
    }

private:
    std::uint8_t* next_;
    unsigned used_;  ///< Bits of that byte.
    std::uint64_t waiting_;
};

class BitWriter {
public:
    /// Lets `fill` write at most so many bits through a cursor.
    template <class Fill>
    void write_up_to(std::size_t bits, Fill fill) {
        const std::size_t needed = (size_ + bits) / 8 + 1 + BitCursor::slack_bytes;
        if (needed > 8 * words_.size()) [[unlikely]] {
            reserve_bytes(2 * needed);
        }
        auto* const bytes = reinterpret_cast<std::uint8_t*>(words_.data());
        BitCursor cursor{bytes, size_};
        fill(cursor);
        size_ = cursor.position_in(bytes);
    }

    /// `value` fits in `count` bits, which is at most 64.
    void write(std::uint64_t value, unsigned count) {
        write_up_to(count, [&](BitCursor& out) {
            const unsigned first = std::min(count, 32U);
            out.write(low_bits(value, first), first);
            out.write(value >> first, count - first);
        });
    }

    void write_flag(bool flag) {
        write_up_to(1, [&](BitCursor& out) { out.write_flag(flag); });
    }

    void write_number(std::uint32_t value, unsigned order) {
        write_up_to(BitCursor::max_number_bits,
                    [&](BitCursor& out) { out.write_number(value, order); });
    }

    void write_sized(std::uint32_t value) {
        write_up_to(BitCursor::max_sized_bits, [&](BitCursor& out) { out.write_sized(value); });
    }

    /// Copies `count` bits that `from` holds from one of its `start_word`s on.
    void append(const BitWriter& from, std::size_t first_word, std::size_t count) {
        if (count > 0) {
            write_up_to(count, [&](BitCursor& out) { out.copy(from.data_at(first_word), count); });
        }
    }

    /// Goes on to a whole 64-bit word, and returns its index.
    std::size_t start_word() {
        size_ = (size_ + 63) / 64 * 64;
        return size_ / 64;
    }

    const std::uint8_t* data_at(std::size_t word) const {
        return reinterpret_cast<const std::uint8_t*>(words_.data() + word);
    }

    void reserve_bytes(std::size_t bytes) {
        words_.resize(std::max(words_.size(), (bytes + BitCursor::slack_bytes) / 8 + 2));
    }

    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    std::span<const std::uint8_t> bytes() const { return {data_at(0), (size_ + 7) / 8}; }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

/// Past the end it reads zeros, so a caller need only ask `ok` before it uses what it read.
class BitReader {
public:
    explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_{bytes} {}

    /// `count` is at most 32.
    std::uint32_t read(unsigned count) {
        const std::uint64_t value = low_bits(peek(), count);
        position_ += count;
        return static_cast<std::uint32_t>(value);
    }

    bool read_flag() { return read(1) != 0; }

    std::uint32_t read_number(unsigned order) {
        const std::uint64_t bits = peek();
        if ((bits & 1U) == 0) {
            ++position_;
            return 0;
        }
        const auto zeros = static_cast<unsigned>(std::countr_zero(bits >> 1U));
        const unsigned width = zeros + order;
        if (width > 32) {
            position_ = bytes_.size() * 8 + 1;
            return 0;
        }
        position_ += zeros + 2;
        const std::uint64_t biased = (std::uint64_t{1} << width) | read(width);
        return unzigzag(static_cast<std::uint32_t>(biased + 1 - (1U << order)));
    }

    std::uint32_t read_sized() {
        if (!read_flag()) {
            return 0;
        }
        const unsigned width = read(5);
        return unzigzag((1U << width) | read(width));
    }

    std::size_t position() const { return position_; }
    void move_to(std::size_t position) { position_ = position; }

    bool ok() const { return position_ <= bytes_.size() * 8; }

private:
    /// At least the next 57 bits.
    std::uint64_t peek() const {
        const std::size_t byte = position_ / 8;
        std::uint64_t bits = 0;
        if (byte + 8 <= bytes_.size()) [[likely]] {
            std::memcpy(&bits, bytes_.data() + byte, 8);
        } else if (byte < bytes_.size()) {
            std::memcpy(&bits, bytes_.data() + byte, bytes_.size() - byte);
        }
        return bits >> (position_ % 8);
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

}  // namespace footfall::snapshot
