#include "proto/scene/level_file.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "sim/text/plural.hpp"

namespace footfall::codec {
namespace {

struct LevelFileHeader {
    // As in PNG, the line endings show when a transfer in text mode has changed the file.
    std::array<std::uint8_t, 8> signature{0x89, 'F', 'F', 'L', '\r', '\n', 0x1A, '\n'};
    std::uint32_t version = level_file_version;
    std::uint32_t payload_bytes = 0;
    std::uint64_t payload_checksum = 0;
};
static_assert(sizeof(LevelFileHeader) == level_file_header_bytes);

Result<> check_header(const LevelFileHeader& header, std::span<const std::uint8_t> payload) {
    if (header.signature != LevelFileHeader{}.signature) {
        return fail(
            "the cooked level's line endings have been converted; put `*.ffl binary` in "
            ".gitattributes");
    }
    if (header.version > level_file_version) {
        return fail("the cooked level has format version " + std::to_string(header.version) +
                    ", and this Footfall reads up to version " +
                    std::to_string(level_file_version) +
                    "; use a newer Footfall, or cook the level again with this one");
    }
    if (header.payload_bytes != payload.size()) {
        return fail("the cooked level is truncated or damaged: " +
                    quantity(payload.size(), "byte follows", "bytes follow") +
                    " its header, which says " + std::to_string(header.payload_bytes));
    }
    if (header.version == 0 || header.payload_checksum != hash_bytes(payload)) {
        return fail("the cooked level is damaged: it does not match its header");
    }
    return {};
}

}  // namespace

std::vector<std::uint8_t> encode_level_file(const Level& level) {
    const std::vector<std::uint8_t> payload = encode_level(level, Labels::kept);
    const LevelFileHeader header{.payload_bytes = static_cast<std::uint32_t>(payload.size()),
                                 .payload_checksum = hash_bytes(payload)};
    std::vector<std::uint8_t> file(sizeof header + payload.size());
    std::memcpy(file.data(), &header, sizeof header);
    std::ranges::copy(payload, file.begin() + sizeof header);
    return file;
}

bool is_level_file(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t name_bytes = 4;
    constexpr LevelFileHeader sound;
    return bytes.size() >= name_bytes &&
           std::ranges::equal(bytes.first(name_bytes),
                              std::span{sound.signature}.first(name_bytes));
}

Result<Level> decode_level_file(std::span<const std::uint8_t> bytes) {
    if (!is_level_file(bytes)) {
        return fail(
            "this is not a cooked level: it lacks the signature that `footfall level --cook` "
            "writes");
    }
    LevelFileHeader header;
    if (bytes.size() < sizeof header) {
        return fail("the cooked level is truncated inside its header");
    }
    std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
    const auto payload = bytes.subspan(sizeof header);
    return check_header(header, payload).and_then([&] { return decode_level(payload); });
}

}  // namespace footfall::codec
