#pragma once

// The framing of a recording: a signature, then checksummed chunks. See docs/recording-format.md.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/recording/source.hpp"

namespace footfall::recording {

inline constexpr std::size_t signature_bytes = 12;
inline constexpr std::size_t chunk_header_bytes = 32;
/// Of any payload but the level's, once decompressed.
inline constexpr std::size_t max_chunk_bytes = 64U << 20U;
/// Of any payload as it is stored.
inline constexpr std::size_t max_stored_chunk_bytes = 384U << 20U;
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
    std::size_t number = 0;    ///< From 1.
    std::uint64_t offset = 0;  ///< Of its header, in the file.
    std::uint32_t payload_bytes = 0;
    std::uint64_t payload_checksum = 0;
};

std::array<std::uint8_t, signature_bytes> signature(std::uint32_t format_version);

/// Fills in the header of a chunk whose payload follows `chunk_header_bytes` of room for it.
void seal_chunk(const ChunkLabel& label, std::span<std::uint8_t> chunk);

/// Of a whole chunk that `seal_chunk` has sealed.
std::uint64_t payload_checksum_of(std::span<const std::uint8_t> chunk);

/// "chunk 7 (ticks 60 to 89, at byte 5120) is damaged: " and the cause.
Error damaged(const Chunk& chunk, const std::string& cause);

/// Whether the file's writer closed it, judged by its last bytes alone.
bool has_end_chunk(const Source& file);

/// Reads it again, and so checks it again: the file may have changed since it was scanned.
Result<std::span<const std::uint8_t>> read_payload(const Source& file, const Chunk& chunk,
                                                   std::vector<std::uint8_t>& buffer);

/// Walks through a file's chunks, checking each checksum.
class ChunkScanner {
public:
    /// Refuses what is not a recording of a known format. The file must outlive the scanner.
    static Result<ChunkScanner> open(const Source& file);

    /// Empty where the file stops, whether between chunks or inside one.
    Result<std::optional<Chunk>> next();
    /// Of the chunk that `next` gave last.
    std::span<const std::uint8_t> payload() const { return payload_; }

    /// What the next chunk's header says. Its payload is neither read nor checked.
    Result<std::optional<Chunk>> peek();
    /// Goes past the chunk that `peek` gave.
    void skip(const Chunk& chunk);

    std::uint32_t version() const { return version_; }
    std::uint64_t bytes_left() const { return file_->size() - offset_; }

private:
    ChunkScanner(const Source& file, std::uint32_t version) : file_{&file}, version_{version} {}

    Result<std::optional<Chunk>> cut_or_damaged(const Chunk& chunk, const char* cause);

    const Source* file_;
    std::uint32_t version_;
    std::vector<std::uint8_t> buffer_;
    std::span<const std::uint8_t> payload_;
    std::uint64_t offset_ = signature_bytes;
    std::size_t count_ = 0;
};

}  // namespace footfall::recording
