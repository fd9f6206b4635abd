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

class BitWriter {
public:
    /// `value` fits in `count` bits, which is at most 64.
    void write(std::uint64_t value, unsigned count) {
        const auto used = static_cast<unsigned>(size_ % 64);
        size_ += count;
        if (used != 0) {
            words_.back() |= value << used;
        }
        if (size_ > words_.size() * 64) {
            words_.push_back(used == 0 ? value : value >> (64 - used));
        }
    }

    void write_flag(bool flag) { write(flag ? 1 : 0, 1); }

    /// One bit for zero; otherwise an Exp-Golomb code, which suits sizes near 2 ^ (`order` - 1).
    void write_number(std::uint32_t value, unsigned order) {
        if (value == 0) {
            write(0, 1);
            return;
        }
        const std::uint64_t biased = std::uint64_t{zigzag(value)} - 1 + (1U << order);
        const auto width = static_cast<unsigned>(std::bit_width(biased)) - 1;
        const unsigned zeros = width - order;
        write(1U | (std::uint64_t{2} << zeros), zeros + 2);
        write(low_bits(biased, width), width);
    }

    /// One bit for zero; otherwise its width and then its bits, which suits any size alike.
    void write_sized(std::uint32_t value) {
        if (value == 0) {
            write(0, 1);
            return;
        }
        const std::uint32_t folded = zigzag(value);
        const auto width = static_cast<unsigned>(std::bit_width(folded)) - 1;
        write(1U | (width << 1U) | (low_bits(folded, width) << 6U), 6 + width);
    }

    /// Copies `count` bits that `from` holds between two calls of its `start_word`.
    void append(const BitWriter& from, std::size_t first_word, std::size_t count) {
        const std::uint64_t* word = from.words_.data() + first_word;
        const auto used = static_cast<unsigned>(size_ % 64);
        const std::size_t first = size_ / 64;
        const std::size_t whole = count / 64;
        if (whole > 0) {
            size_ += whole * 64;
            words_.resize((size_ + 63) / 64);
            for (std::size_t i = 0; i < whole; ++i) {
                words_[first + i] |= word[i] << used;
                if (used != 0) {
                    words_[first + i + 1] = word[i] >> (64 - used);
                }
            }
        }
        if (count % 64 != 0) {
            write(word[whole], static_cast<unsigned>(count % 64));
        }
    }

    /// Pads to a whole 64-bit word, and returns the index of the next.
    std::size_t start_word() {
        size_ = words_.size() * 64;
        return words_.size();
    }

    void reserve_bytes(std::size_t bytes) { words_.reserve(bytes / 8 + 1); }

    void clear() {
        words_.clear();
        size_ = 0;
    }

    std::size_t size() const { return size_; }

    std::span<const std::uint8_t> bytes() const {
        return {reinterpret_cast<const std::uint8_t*>(words_.data()), (size_ + 7) / 8};
    }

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
