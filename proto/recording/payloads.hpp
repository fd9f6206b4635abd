#pragma once

// From a chunk to what it holds. An error names the chunk.

#include "proto/recording/chunk.hpp"
#include "proto/recording/recording.hpp"

namespace footfall::recording {

struct Header {
    Description description;
    Build build;
    Tuning tuning{};
    std::uint32_t tick_rate = 0;
    std::uint64_t seed = 0;
    ScriptFiles script;
};

/// Takes the file's first chunk.
Result<Header> read_header(ChunkScanner& scanner);

/// Takes the second.
Result<Level> read_level(ChunkScanner& scanner);

Result<Keyframe> read_keyframe(const Source& file, const Chunk& chunk);
Result<std::vector<RecordedTick>> read_ticks(const Source& file, const Chunk& chunk);

}  // namespace footfall::recording
