#include "proto/recording/chunk.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "proto/recording/header.hpp"
#include "proto/scene/codec.hpp"

namespace footfall::recording {
namespace {

// As in PNG, the line endings show when a transfer in text mode has changed the file.
constexpr std::string_view magic{"\211FFR\r\n\032\n"};

struct StoredHeader {
    Tag tag;
    std::uint32_t payload_bytes;
    std::uint64_t tick;
    std::uint64_t payload_checksum;
    std::uint32_t tick_count;
    /// Of the members above. It tells a damaged length from a file that was cut short.
    std::uint32_t header_checksum;
};
static_assert(sizeof(StoredHeader) == chunk_header_bytes);

std::uint32_t checksum_of(const StoredHeader& header) {
    return static_cast<std::uint32_t>(codec::hash_bytes(
        {reinterpret_cast<const std::uint8_t*>(&header), offsetof(StoredHeader, header_checksum)}));
}

/// After a power cut, a file system may leave zeros in place of the last writes. They start where
/// a write did, or on a sector. Whether they do so within these bytes of the file.
bool zeros_begin_in(const Source& file, std::uint64_t first, std::uint64_t end) {
    constexpr std::uint64_t sector_bytes = 512;
    constexpr std::uint64_t block_bytes = 1U << 16U;
    std::vector<std::uint8_t> buffer;
    for (std::uint64_t offset = std::max(first, (end - 1) / sector_bytes * sector_bytes);
         offset < file.size(); offset += block_bytes) {
        const auto count = static_cast<std::size_t>(std::min(block_bytes, file.size() - offset));
        const auto block = file.read(offset, count, buffer);
        if (!block || std::ranges::any_of(*block, [](std::uint8_t byte) { return byte != 0; })) {
            return false;
        }
    }
    return true;
}

Result<StoredHeader> header_at(const Source& file, std::uint64_t offset,
                               std::vector<std::uint8_t>& buffer) {
    return file.read(offset, chunk_header_bytes, buffer).map([](auto bytes) {
        StoredHeader header{};
        std::memcpy(&header, bytes.data(), sizeof header);
        return header;
    });
}

std::string why_not_a_recording(std::string_view start) {
    if (start.empty()) {
        return "the file is empty";
    }
    if (start.starts_with("version https://git-lfs")) {
        return "this is a Git LFS pointer and not the recording; run `git lfs pull`";
    }
    if (start.starts_with("\211FFR\n") || start.starts_with("\211FFR\r\n\032\r") ||
        start.starts_with("\211FFR\r\r")) {
        return "its line endings have been converted; put `*.ffr binary` in .gitattributes";
    }
    if (magic.starts_with(start.substr(0, magic.size()))) {
        return "the recording is cut off inside its signature";
    }
    return "this is not a Footfall recording: it lacks the signature";
}

}  // namespace

std::array<std::uint8_t, signature_bytes> signature(std::uint32_t format_version) {
    std::array<std::uint8_t, signature_bytes> bytes{};
    std::ranges::copy(magic, bytes.begin());
    std::memcpy(&bytes[magic.size()], &format_version, sizeof format_version);
    return bytes;
}

void seal_chunk(const ChunkLabel& label, std::span<std::uint8_t> chunk) {
    const auto payload = chunk.subspan(chunk_header_bytes);
    StoredHeader header{.tag = label.tag,
                        .payload_bytes = static_cast<std::uint32_t>(payload.size()),
                        .tick = label.tick,
                        .payload_checksum = codec::hash_bytes(payload),
                        .tick_count = label.tick_count};
    header.header_checksum = checksum_of(header);
    std::memcpy(chunk.data(), &header, sizeof header);
}

std::uint64_t payload_checksum_of(std::span<const std::uint8_t> chunk) {
    StoredHeader header{};
    std::memcpy(&header, chunk.data(), sizeof header);
    return header.payload_checksum;
}

Error damaged(const Chunk& chunk, const std::string& cause) {
    std::string what;
    if (chunk.tag == header_tag) {
        what = "the header, ";
    } else if (chunk.tag == level_tag) {
        what = "the level, ";
    } else if (chunk.tag == keyframe_tag) {
        what = "the keyframe at tick " + std::to_string(chunk.tick) + ", ";
    } else if (chunk.tag == ticks_tag) {
        what = "ticks " + std::to_string(chunk.tick) + " to " +
               std::to_string(chunk.tick + chunk.tick_count - 1) + ", ";
    }
    return {"chunk " + std::to_string(chunk.number) + " (" + what + "at byte " +
            std::to_string(chunk.offset) + ") is damaged: " + cause};
}

bool has_end_chunk(const Source& file) {
    if (file.size() < signature_bytes + chunk_header_bytes) {
        return false;
    }
    std::vector<std::uint8_t> buffer;
    const auto last = header_at(file, file.size() - chunk_header_bytes, buffer);
    return last && last->tag == end_tag && last->header_checksum == checksum_of(*last);
}

Result<std::span<const std::uint8_t>> read_payload(const Source& file, const Chunk& chunk,
                                                   std::vector<std::uint8_t>& buffer) {
    auto payload = file.read(chunk.offset + chunk_header_bytes, chunk.payload_bytes, buffer);
    if (payload && codec::hash_bytes(*payload) != chunk.payload_checksum) {
        return fail("the file has changed since it was opened");
    }
    return payload;
}

Result<ChunkScanner> ChunkScanner::open(const Source& file) {
    constexpr std::uint64_t telling_bytes = 32;
    std::vector<std::uint8_t> buffer;
    const auto start =
        file.read(0, static_cast<std::size_t>(std::min(file.size(), telling_bytes)), buffer);
    if (!start) {
        return fail(start.error());
    }
    const std::string_view text{reinterpret_cast<const char*>(start->data()), start->size()};
    if (text.size() < signature_bytes || !text.starts_with(magic)) {
        return fail(why_not_a_recording(text));
    }
    std::uint32_t version = 0;
    std::memcpy(&version, &text[magic.size()], sizeof version);
    if (version == 0) {
        return fail("the signature is damaged: there is no format version 0");
    }
    if (version > latest_format_version) {
        return fail("it has recording format version " + std::to_string(version) +
                    ", and this Footfall reads up to version " +
                    std::to_string(latest_format_version) + "; use a newer Footfall");
    }
    return ChunkScanner{file, version};
}

Result<std::optional<Chunk>> ChunkScanner::peek() {
    if (bytes_left() < chunk_header_bytes) {
        return std::nullopt;
    }
    const auto header = header_at(*file_, offset_, buffer_);
    if (!header) {
        return fail(header.error());
    }
    if (header->header_checksum != checksum_of(*header)) {
        return cut_or_damaged({{}, count_ + 1, offset_}, "its header has the wrong checksum");
    }
    if (header->payload_bytes > bytes_left() - chunk_header_bytes) {
        return std::nullopt;
    }
    const Chunk chunk{{header->tag, header->tick, header->tick_count},
                      count_ + 1,
                      offset_,
                      header->payload_bytes,
                      header->payload_checksum};
    if (chunk.payload_bytes > max_stored_chunk_bytes) {
        return fail(damaged(chunk, "it is larger than any chunk may be"));
    }
    return chunk;
}

void ChunkScanner::skip(const Chunk& chunk) {
    offset_ += chunk_header_bytes + chunk.payload_bytes;
    ++count_;
}

Result<std::optional<Chunk>> ChunkScanner::next() {
    auto peeked = peek();
    if (!peeked || !*peeked) {
        return peeked;
    }
    const Chunk& chunk = **peeked;
    const auto payload = file_->read(offset_ + chunk_header_bytes, chunk.payload_bytes, buffer_);
    if (!payload) {
        return fail(payload.error());
    }
    if (chunk.payload_checksum != codec::hash_bytes(*payload)) {
        return cut_or_damaged(chunk, "its contents have the wrong checksum");
    }
    payload_ = *payload;
    skip(chunk);
    return peeked;
}

Result<std::optional<Chunk>> ChunkScanner::cut_or_damaged(const Chunk& chunk, const char* cause) {
    if (zeros_begin_in(*file_, offset_, offset_ + chunk_header_bytes + chunk.payload_bytes)) {
        return std::nullopt;
    }
    return fail(damaged(chunk, cause));
}

}  // namespace footfall::recording
