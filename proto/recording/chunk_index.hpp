#pragma once

#include "proto/recording/chunk.hpp"
#include "proto/recording/recording.hpp"

namespace footfall::recording {

/// Where each keyframe and each run of ticks lies. There is at least one keyframe.
struct ChunkIndex {
    std::vector<Chunk> keyframes;
    std::vector<std::uint64_t> keyframe_ticks;
    std::vector<Chunk> runs;
    std::vector<TickRange> gaps;
    std::uint64_t end = 0;
    bool finished = false;
};

/// Takes every chunk after the level, and refuses one that is out of place.
Result<ChunkIndex> index_chunks(ChunkScanner& scanner);

}  // namespace footfall::recording
