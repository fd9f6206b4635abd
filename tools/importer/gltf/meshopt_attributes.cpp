#include "tools/importer/gltf/meshopt_attributes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace footfall::importer::gltf {
namespace {

constexpr std::size_t group_elements = 16;
constexpr std::size_t most_block_elements = 256;
constexpr std::size_t most_block_bytes = 8192;
constexpr std::size_t least_tail_bytes = 24;
/// Each four bytes of an element are a channel, which has one way of taking differences.
constexpr std::size_t channel_bytes = 4;

/// For each element of a block, the differences in one channel from the element before.
using ChannelDeltas = std::array<std::uint32_t, most_block_elements>;

/// Past its end it gives zeros, and remembers.
class BlockBytes {
public:
    explicit BlockBytes(std::string_view bytes) : bytes_{bytes} {}

    /// Passes over so many bytes, and returns where they begin.
    std::size_t take(std::size_t count) { return (position_ += count) - count; }
    unsigned at(std::size_t index) const {
        return index < bytes_.size() ? static_cast<std::uint8_t>(bytes_[index]) : 0;
    }
    unsigned next() { return at(take(1)); }
    /// One of a list of 2-bit numbers that begins at `first`.
    unsigned pair_at(std::size_t first, std::size_t index) const {
        return at(first + index / 4) >> (index % 4 * 2) & 3U;
    }
    bool is_overrun() const { return position_ > bytes_.size(); }
    bool is_used_up() const { return position_ == bytes_.size(); }

private:
    std::string_view bytes_;
    std::size_t position_ = 0;
};

/// A number with all of its `bits` set stands for a whole byte, which follows the group.
void read_group(BlockBytes& in, unsigned bits, unsigned shift, std::uint32_t* deltas) {
    const unsigned sentinel = (1U << bits) - 1;
    const std::size_t first = in.take(group_elements * bits / 8);
    for (unsigned i = 0; bits > 0 && i < group_elements; ++i) {
        const unsigned place = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        const unsigned value = in.at(first + i * bits / 8) >> place & sentinel;
        deltas[i] |= (value == sentinel && bits < 8 ? in.next() : value) << shift;
    }
}

/// One byte of every element's delta.
void read_byte_deltas(BlockBytes& in, unsigned control, std::size_t elements, unsigned shift,
                      ChannelDeltas& deltas) {
    constexpr unsigned all_zero = 2;
    constexpr unsigned literal = 3;
    constexpr std::array<unsigned, 5> widths{0, 1, 2, 4, 8};
    if (control == literal) {
        for (std::size_t i = 0; i < elements; ++i) {
            deltas[i] |= in.next() << shift;
        }
    } else if (control != all_zero) {
        const std::size_t groups = (elements + group_elements - 1) / group_elements;
        const std::size_t header = in.take((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group) {
            read_group(in, widths[control + in.pair_at(header, group)], shift,
                       &deltas[group * group_elements]);
        }
    }
}

/// Channel modes 0 and 1 are zigzag differences of 8 and 16 bits. Mode 2 is an exclusive or, with a
/// rotation in the mode's high bits.
std::uint32_t value_after(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
    if (mode % 16 == 2) {
        return previous ^ std::rotr(delta, static_cast<int>(mode / 16));
    }
    const unsigned bits = mode == 0 ? 8 : 16;
    const std::uint32_t mask = (1U << bits) - 1;
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const std::uint32_t folded = delta >> shift & mask;
        value |= (((previous >> shift) + ((folded >> 1U) ^ (0U - (folded & 1U)))) & mask) << shift;
    }
    return value;
}

/// `previous` is the element before the block's first.
void read_block(BlockBytes& in, const char* previous, std::string_view modes,
                std::span<char> block) {
    const std::size_t stride = modes.size() * channel_bytes;
    const std::size_t elements = block.size() / stride;
    const std::size_t controls = in.take(modes.size());
    for (std::size_t channel = 0; channel < modes.size(); ++channel) {
        const std::size_t offset = channel * channel_bytes;
        ChannelDeltas deltas{};
        for (unsigned byte = 0; byte < channel_bytes; ++byte) {
            read_byte_deltas(in, in.pair_at(controls, offset + byte), elements, 8 * byte, deltas);
        }
        std::uint32_t value = 0;
        std::memcpy(&value, previous + offset, channel_bytes);
        for (std::size_t i = 0; i < elements; ++i) {
            value = value_after(value, deltas[i], static_cast<std::uint8_t>(modes[channel]));
            std::memcpy(&block[i * stride + offset], &value, channel_bytes);
        }
    }
}

}  // namespace

bool is_version_1_attributes(std::string_view packed) {
    return packed.starts_with('\xA1');
}

bool unpack_version_1_attributes(std::string_view packed, std::size_t stride,
                                 std::span<char> unpacked) {
    const std::size_t channels = stride / channel_bytes;
    const std::size_t tail_bytes = std::max(stride + channels, least_tail_bytes);
    if (packed.size() < 1 + tail_bytes) {
        return false;
    }
    const std::string_view modes = packed.substr(packed.size() - channels);
    if (!std::ranges::all_of(modes, [](std::uint8_t mode) { return mode < 2 || mode % 16 == 2; })) {
        return false;
    }
    BlockBytes in{packed.substr(1, packed.size() - 1 - tail_bytes)};
    const std::size_t block_bytes =
        stride *
        std::min(most_block_bytes / stride / group_elements * group_elements, most_block_elements);
    const char* previous = &packed[packed.size() - channels - stride];
    while (!unpacked.empty() && !in.is_overrun()) {
        const std::span<char> block = unpacked.first(std::min(block_bytes, unpacked.size()));
        read_block(in, previous, modes, block);
        previous = block.last(stride).data();
        unpacked = unpacked.subspan(block.size());
    }
    return in.is_used_up();
}

}  // namespace footfall::importer::gltf
