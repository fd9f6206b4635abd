#include "proto/scene/compression.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include <zstd.h>

namespace footfall::codec {
namespace {

constexpr int compression_level = 3;

/// A frame that every zstd decoder skips.
void append_padding(std::size_t size, std::vector<std::uint8_t>& packed) {
    for (const std::size_t word : {std::size_t{ZSTD_MAGIC_SKIPPABLE_START}, size}) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            packed.push_back(static_cast<std::uint8_t>(word >> shift));
        }
    }
    packed.resize(packed.size() + size);
}

bool expands_too_much(std::uint64_t size, std::uint64_t packed_size) {
    return size > free_expansion_bytes && size > packed_size * max_expansion_factor;
}

Result<std::size_t> checked_size(std::span<const std::uint8_t> packed, std::size_t max_bytes) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
        return fail("it is not a zstd frame of a stated size");
    }
    if (size > max_bytes) {
        return fail("it would expand to " + std::to_string(size) + " bytes; the limit is " +
                    std::to_string(max_bytes));
    }
    if (expands_too_much(size, packed.size())) {
        return fail("it would expand from " + std::to_string(packed.size()) + " to " +
                    std::to_string(size) + " bytes; the limit is " +
                    std::to_string(max_expansion_factor) + " times");
    }
    return static_cast<std::size_t>(size);
}

}  // namespace

Compressor::Compressor() : context_{ZSTD_createCCtx(), ZSTD_freeCCtx} {}

void Compressor::append(std::span<const std::uint8_t> bytes, std::vector<std::uint8_t>& packed) {
    const std::size_t start = packed.size();
    packed.resize(start + ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compressCCtx(context_.get(), packed.data() + start, packed.size() - start,
                          bytes.data(), bytes.size(), compression_level);
    assert(!ZSTD_isError(size));
    packed.resize(start + size);
    if (expands_too_much(bytes.size(), size)) {
        append_padding(bytes.size() / max_expansion_factor, packed);
    }
}

std::vector<std::uint8_t> compress(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint8_t> packed;
    Compressor{}.append(bytes, packed);
    packed.shrink_to_fit();
    return packed;
}

Result<std::vector<std::uint8_t>> decompress(std::span<const std::uint8_t> packed,
                                             std::size_t max_bytes) {
    const Result<std::size_t> size = checked_size(packed, max_bytes);
    if (!size) {
        return fail(size.error());
    }
    std::vector<std::uint8_t> bytes(*size);
    const std::size_t result =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(result) != 0) {
        return fail(std::string{"it does not decompress: "} + ZSTD_getErrorName(result));
    }
    return bytes;
}

Decompressor::Decompressor(std::span<const std::uint8_t> packed, std::size_t max_bytes)
    : context_{ZSTD_createDCtx(), ZSTD_freeDCtx},
      rest_{packed},
      size_{checked_size(packed, max_bytes)} {
    bytes_.reserve(size_.value_or(0));
}

Result<bool> Decompressor::advance(std::size_t most) {
    if (!size_) {
        return fail(size_.error());
    }
    const std::size_t start = bytes_.size();
    bytes_.resize(start + std::min(most, *size_ - start));
    ZSTD_inBuffer in{rest_.data(), rest_.size(), 0};
    ZSTD_outBuffer out{bytes_.data(), bytes_.size(), start};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in);
    if (ZSTD_isError(result) != 0 || out.pos < out.size) {
        return fail(std::string{"it does not decompress: "} +
                    (ZSTD_isError(result) != 0 ? ZSTD_getErrorName(result) : "it is cut short"));
    }
    rest_ = rest_.subspan(in.pos);
    return bytes_.size() == *size_;
}

}  // namespace footfall::codec
