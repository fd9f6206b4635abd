// Recordings. A checksum or zstd would stop nearly every change, so an input is read twice: as a
// file, and as bare chunks that are compressed and given right checksums here.
//
// A bare chunk is a tag of 4 bytes, 16-bit numbers for its tick, its count of ticks and its size,
// and then its payload.

#include <cassert>
#include <cstring>

#include "proto/recording/chunk.hpp"
#include "proto/recording/verify.hpp"
#include "proto/scene/compression.hpp"

namespace footfall::recording {
namespace {

std::vector<std::uint8_t> sealed(std::span<const std::uint8_t> bytes) {
    struct Bare {
        Tag tag;
        std::uint16_t tick, tick_count, size;
    };
    static codec::Compressor compressor;
    const auto start = signature(latest_format_version);
    std::vector<std::uint8_t> file(start.begin(), start.end());
    while (bytes.size() >= sizeof(Bare)) {
        Bare bare{};
        std::memcpy(&bare, bytes.data(), sizeof bare);
        bytes = bytes.subspan(sizeof bare);
        const std::size_t size = std::min<std::size_t>(bare.size, bytes.size());
        const std::size_t offset = file.size();
        file.resize(offset + chunk_header_bytes);
        compressor.append(bytes.first(size), file);
        seal_chunk({bare.tag, bare.tick, bare.tick_count}, std::span{file}.subspan(offset));
        bytes = bytes.subspan(size);
    }
    return file;
}

void exercise(std::span<const std::uint8_t> file) {
    const auto recording = Recording::open(file, nullptr);
    if (!recording) {
        return;
    }
    for (const auto tolerance : {std::optional<float>{}, std::optional{1e9F}}) {
        const auto verdict = verify(*recording, recording->scene(), {.tolerance = tolerance});
        assert(!verdict || verdict->ticks <= recording->ticks().size());
    }
    if (const auto last = last_state(*recording)) {
        assert(last->world.tick == recording->ticks().end);
        assert(last->members.size() == last->world.players.size());
    }
}

}  // namespace
}  // namespace footfall::recording

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    footfall::recording::exercise({data, size});
    footfall::recording::exercise(footfall::recording::sealed({data, size}));
    return 0;
}
