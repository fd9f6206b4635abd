#include "proto/recording/chunk_index.hpp"

#include "sim/text/plural.hpp"

namespace footfall::recording {
namespace {

/// Far past any match, and low enough that sums of ticks cannot overflow.
constexpr std::uint64_t max_tick = std::uint64_t{1} << 53U;

/// This and the next return what is wrong with the chunk in this place, or null.
const char* add_keyframe(ChunkIndex& index, const Chunk& chunk) {
    const bool is_first = index.keyframes.empty();
    if (chunk.tick > max_tick || chunk.tick < index.end ||
        (!is_first && chunk.tick == index.keyframe_ticks.back())) {
        return "its tick is out of order";
    }
    if (!is_first && chunk.tick > index.end) {
        index.gaps.push_back({index.end, chunk.tick});
    }
    index.keyframes.push_back(chunk);
    index.keyframe_ticks.push_back(chunk.tick);
    index.end = chunk.tick;
    return nullptr;
}

const char* add_chunk(ChunkIndex& index, const Chunk& chunk) {
    if (chunk.tag == keyframe_tag) {
        return add_keyframe(index, chunk);
    }
    if (chunk.tag != ticks_tag && chunk.tag != end_tag) {
        const bool optional = chunk.tag[0] >= 'a' && chunk.tag[0] <= 'z';
        return optional ? nullptr : "no chunk of its kind belongs here";
    }
    if (index.keyframes.empty() || chunk.tick != index.end) {
        return "it does not follow on from the chunk before it";
    }
    if (chunk.tag == end_tag) {
        index.finished = true;
        return nullptr;
    }
    if (chunk.tick_count == 0 || chunk.tick_count > max_chunk_ticks) {
        return "it has no ticks, or too many";
    }
    index.runs.push_back(chunk);
    index.end += chunk.tick_count;
    return nullptr;
}

/// A gap with no tick after it is just an early end.
void drop_final_gaps(ChunkIndex& index) {
    while (!index.gaps.empty() && index.gaps.back().end == index.end) {
        index.end = index.gaps.back().first;
        index.gaps.pop_back();
        index.keyframes.pop_back();
        index.keyframe_ticks.pop_back();
        index.finished = false;
    }
}

}  // namespace

Result<ChunkIndex> index_chunks(ChunkScanner& scanner) {
    ChunkIndex index;
    while (!index.finished) {
        const auto chunk = scanner.next();
        if (!chunk) {
            return fail(chunk.error());
        }
        if (!*chunk) {
            break;
        }
        if (const char* problem = add_chunk(index, **chunk)) {
            return fail(damaged(**chunk, problem));
        }
        if (index.finished && scanner.bytes_left() > 0) {
            return fail(damaged(**chunk, "it ends the recording, but " +
                                             quantity(scanner.bytes_left(), "more byte follows",
                                                      "more bytes follow")));
        }
    }
    if (index.keyframes.empty()) {
        return fail("the recording is cut off before its first tick");
    }
    drop_final_gaps(index);
    return index;
}

}  // namespace footfall::recording
