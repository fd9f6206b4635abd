#pragma once

// The framing of a recording: a signature, then checksummed chunks. See docs/recording-format.md.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/result.hpp"

namespace footfall::recording {

inline constexpr std::size_t signature_bytes = 12;
inline constexpr std::size_t chunk_header_bytes = 32;
/// Of any payload but the level's, once decompressed.
inline constexpr std::size_t max_chunk_bytes = 64U << 20U;
inline constexpr std::uint32_t max_chunk_ticks = 4096;

/// Four letters. A reader skips an unknown tag if its first letter is lower-case.
using Tag = std::array<char, 4>;
inline constexpr Tag header_tag{'H', 'E', 'A', 'D'};
inline constexpr Tag level_tag{'L', 'E', 'V', 'L'};
inline constexpr Tag keyframe_tag{'K', 'E', 'Y', 'F'};
inline constexpr Tag ticks_tag{'T', 'I', 'C', 'K'};
inline constexpr Tag end_tag{'D', 'O', 'N', 'E'};

struct ChunkLabel {
    Tag tag{};
    std::uint64_t tick = 0;
    std::uint32_t tick_count = 0;
};

struct Chunk : ChunkLabel {
    std::size_t number = 0;  ///< From 1.
    std::size_t offset = 0;  ///< Of its header, in the file.
    std::span<const std::uint8_t> payload;
};

std::array<std::uint8_t, signature_bytes> signature(std::uint32_t format_version);

/// Fills in the header of a chunk whose payload follows `chunk_header_bytes` of room for it.
void seal_chunk(const ChunkLabel& label, std::span<std::uint8_t> chunk);

/// "chunk 7 (ticks 60 to 89, at byte 5120) is damaged: " and the cause.
Error damaged(const Chunk& chunk, const std::string& cause);

/// Whether the file's writer closed it, judged by its last bytes alone.
bool has_end_chunk(std::span<const std::uint8_t> file);

/// Walks through a file's chunks, checking each checksum.
class ChunkScanner {
public:
    /// Refuses what is not a recording of a known format.
    static Result<ChunkScanner> open(std::span<const std::uint8_t> file);

    /// Empty where the file stops, whether between chunks or inside one.
    Result<std::optional<Chunk>> next();

    std::uint32_t version() const { return version_; }
    std::size_t bytes_left() const { return file_.size() - offset_; }

private:
    ChunkScanner(std::span<const std::uint8_t> file, std::uint32_t version)
        : file_{file}, version_{version} {}

    std::span<const std::uint8_t> file_;
    std::uint32_t version_;
    std::size_t offset_ = signature_bytes;
    std::size_t count_ = 0;
};

}  // namespace footfall::recording
