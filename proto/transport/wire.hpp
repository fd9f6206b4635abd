#pragma once

#include <algorithm>
#include <cassert>
#include <concepts>
#include <optional>
#include <vector>

#include "proto/transport/datagram.hpp"

namespace footfall::transport {

/// "NETCODE 1.02" and its terminating zero.
constexpr std::array<std::uint8_t, 13> version_info{"NETCODE 1.02"};

/// Writes little-endian values into a buffer that is known to have room.
class WireWriter {
public:
    explicit WireWriter(std::span<std::uint8_t> buffer) : buffer_{buffer} {}

    void bytes(Bytes values) {
        assert(values.size() <= buffer_.size() - size_);
        std::copy(values.begin(), values.end(), buffer_.data() + size_);
        size_ += values.size();
    }

    template <std::unsigned_integral T>
    void number(T value, std::size_t width = sizeof(T)) {
        assert(width <= buffer_.size() - size_);
        for (std::size_t i = 0; i < width; ++i) {
            buffer_[size_++] = static_cast<std::uint8_t>(value >> (8 * i));
        }
    }

    std::size_t size() const { return size_; }

private:
    std::span<std::uint8_t> buffer_;
    std::size_t size_ = 0;
};

/// Reads little-endian values from a buffer whose size has been checked.
class WireReader {
public:
    explicit WireReader(Bytes buffer) : rest_{buffer} {}

    Bytes bytes(std::size_t count) {
        assert(count <= rest_.size());
        const Bytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    void fill(std::span<std::uint8_t> values) {
        std::copy_n(bytes(values.size()).begin(), values.size(), values.begin());
    }

    template <std::unsigned_integral T>
    T number(std::size_t width = sizeof(T)) {
        const Bytes taken = bytes(width);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < width; ++i) {
            value |= std::uint64_t{taken[i]} << (8 * i);
        }
        return static_cast<T>(value);
    }

    /// Takes the next bytes, and says whether they are these.
    bool expect(Bytes values) {
        return std::equal(values.begin(), values.end(), bytes(values.size()).begin());
    }

    Bytes rest() const { return rest_; }

private:
    Bytes rest_;
};

inline Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace footfall::transport
