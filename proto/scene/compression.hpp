#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/result.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace footfall::codec {

/// Data may expand to this size, or by this factor, whichever is more. So a small file cannot make
/// its reader spend much memory.
inline constexpr std::size_t free_expansion_bytes = 4U << 20U;
inline constexpr std::size_t max_expansion_factor = 128;

/// Makes zstd frames, and keeps its working memory from one to the next.
class Compressor {
public:
    Compressor();

    /// Adds to the end of `packed`, with padding if the data would expand by too much.
    void append(std::span<const std::uint8_t> bytes, std::vector<std::uint8_t>& packed);

private:
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

std::vector<std::uint8_t> compress(std::span<const std::uint8_t> bytes);

/// Refuses data past `max_bytes` or the limits above before it allocates anything.
Result<std::vector<std::uint8_t>> decompress(std::span<const std::uint8_t> packed,
                                             std::size_t max_bytes);

/// `decompress`, a little at a time.
class Decompressor {
public:
    /// `packed` must outlive it.
    Decompressor(std::span<const std::uint8_t> packed, std::size_t max_bytes);

    /// Adds up to this many bytes to `bytes`. True once they are all there.
    Result<bool> advance(std::size_t most);

    std::span<const std::uint8_t> bytes() const { return bytes_; }

private:
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
    std::span<const std::uint8_t> rest_;
    Result<std::size_t> size_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace footfall::codec
