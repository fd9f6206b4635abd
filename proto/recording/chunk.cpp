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
bool zeros_begin_in(std::span<const std::uint8_t> file, std::size_t first, std::size_t end) {
    constexpr std::size_t sector_bytes = 512;
    const auto rest = file.subspan(std::max(first, (end - 1) / sector_bytes * sector_bytes));
    return std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; });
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

bool has_end_chunk(std::span<const std::uint8_t> file) {
    if (file.size() < signature_bytes + chunk_header_bytes) {
        return false;
    }
    StoredHeader last{};
    std::memcpy(&last, file.last(chunk_header_bytes).data(), sizeof last);
    return last.tag == end_tag && last.header_checksum == checksum_of(last);
}

Result<ChunkScanner> ChunkScanner::open(std::span<const std::uint8_t> file) {
    const std::string_view text{reinterpret_cast<const char*>(file.data()), file.size()};
    if (file.size() < signature_bytes || !text.starts_with(magic)) {
        return fail(why_not_a_recording(text));
    }
    std::uint32_t version = 0;
    std::memcpy(&version, &file[magic.size()], sizeof version);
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

Result<std::optional<Chunk>> ChunkScanner::next() {
    const auto rest = file_.subspan(offset_);
    if (rest.size() < chunk_header_bytes) {
        return std::nullopt;
    }
    StoredHeader header{};
    std::memcpy(&header, rest.data(), sizeof header);
    Chunk chunk{{}, count_ + 1, offset_};
    const auto cut_or_damaged = [&](const char* cause) -> Result<std::optional<Chunk>> {
        if (zeros_begin_in(file_, offset_, offset_ + chunk_header_bytes + chunk.payload.size())) {
            return std::nullopt;
        }
        return fail(damaged(chunk, cause));
    };
    if (header.header_checksum != checksum_of(header)) {
        return cut_or_damaged("its header has the wrong checksum");
    }
    if (header.payload_bytes > rest.size() - chunk_header_bytes) {
        return std::nullopt;
    }
    static_cast<ChunkLabel&>(chunk) = {header.tag, header.tick, header.tick_count};
    chunk.payload = rest.subspan(chunk_header_bytes, header.payload_bytes);
    if (header.payload_checksum != codec::hash_bytes(chunk.payload)) {
        return cut_or_damaged("its contents have the wrong checksum");
    }
    offset_ += chunk_header_bytes + chunk.payload.size();
    ++count_;
    return chunk;
}

}  // namespace footfall::recording
