#include "proto/recording/recording.hpp"

#include <algorithm>

#include "proto/recording/chunk_index.hpp"
#include "proto/recording/payloads.hpp"

namespace footfall::recording {
namespace {

/// The last one at or before the tick, or else the first.
const Chunk& chunk_before(const std::vector<Chunk>& chunks, std::uint64_t tick) {
    const auto after = std::ranges::upper_bound(chunks, tick, {}, &Chunk::tick);
    return after == chunks.begin() ? *after : *(after - 1);
}

}  // namespace

struct Recording::Contents {
    std::shared_ptr<const void> owner;
    Header header;
    Scene scene;
    ChunkIndex index;
    std::size_t file_bytes = 0;
    std::size_t level_bytes = 0;
};

Recording::Recording(std::shared_ptr<const Contents> contents) : contents_{std::move(contents)} {}

Result<Recording> Recording::open(std::span<const std::uint8_t> bytes,
                                  std::shared_ptr<const void> owner) {
    auto scanner = ChunkScanner::open(bytes);
    auto header = scanner.and_then(read_header);
    if (!header) {
        return fail(header.error());
    }
    const std::size_t left_before_level = scanner->bytes_left();
    auto level = read_level(*scanner);
    if (!level) {
        return fail(naming_builds(level.error(), header->build));
    }
    const std::size_t level_bytes = left_before_level - scanner->bytes_left();
    auto index = index_chunks(*scanner);
    if (!index) {
        return fail(index.error());
    }
    auto scene = make_scene(std::move(*level), header->tuning, header->tick_rate);
    if (scene && !header->script.empty()) {
        scene = with_script(*scene, std::move(header->script));
    }
    if (!scene) {
        return fail(naming_builds({"the recorded scene cannot be played: " + scene.error().message},
                                  header->build));
    }
    return Recording{std::make_shared<const Contents>(Contents{std::move(owner), std::move(*header),
                                                               std::move(*scene), std::move(*index),
                                                               bytes.size(), level_bytes})};
}

Result<Recording> Recording::open(std::vector<std::uint8_t> bytes) {
    const auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes));
    return open(*owner, owner);
}

const Description& Recording::description() const {
    return contents_->header.description;
}

const Build& Recording::build() const {
    return contents_->header.build;
}

const Scene& Recording::scene() const {
    return contents_->scene;
}

std::uint64_t Recording::seed() const {
    return contents_->header.seed;
}

TickRange Recording::ticks() const {
    return {contents_->index.keyframe_ticks.front(), contents_->index.end};
}

std::span<const TickRange> Recording::gaps() const {
    return contents_->index.gaps;
}

bool Recording::finished() const {
    return contents_->index.finished;
}

std::size_t Recording::file_bytes() const {
    return contents_->file_bytes;
}

std::size_t Recording::level_bytes() const {
    return contents_->level_bytes;
}

std::span<const std::uint64_t> Recording::keyframe_ticks() const {
    return contents_->index.keyframe_ticks;
}

std::uint64_t Recording::next_kept(std::uint64_t tick) const {
    const auto all = gaps();
    for (auto gap = std::ranges::upper_bound(all, tick, {}, &TickRange::end);
         gap != all.end() && gap->contains(tick); ++gap) {
        tick = gap->end;
    }
    return tick;
}

Result<Keyframe> Recording::keyframe_before(std::uint64_t tick) const {
    return read_keyframe(chunk_before(contents_->index.keyframes, tick))
        .map_error([&](const Error& error) { return naming_builds(error, build()); });
}

Result<std::vector<RecordedTick>> Recording::ticks_around(std::uint64_t tick) const {
    if (!ticks().contains(tick) || next_kept(tick) != tick) {
        return fail("the recording does not have tick " + std::to_string(tick));
    }
    return read_ticks(chunk_before(contents_->index.runs, tick));
}

Result<const RecordedTick*> TickReader::at(std::uint64_t tick) {
    if (chunk_.empty() || tick < chunk_.front().tick || tick > chunk_.back().tick) {
        auto ticks = recording_.ticks_around(tick);
        if (!ticks) {
            return fail(ticks.error());
        }
        chunk_ = std::move(*ticks);
    }
    return &chunk_[static_cast<std::size_t>(tick - chunk_.front().tick)];
}

Result<Outline> read_outline(std::span<const std::uint8_t> bytes) {
    auto scanner = ChunkScanner::open(bytes);
    return scanner.and_then(read_header).map([&](const Header& header) {
        return Outline{header.description, has_end_chunk(bytes)};
    });
}

std::size_t undamaged_bytes(std::span<const std::uint8_t> bytes) {
    auto scanner = ChunkScanner::open(bytes);
    if (!scanner) {
        return 0;
    }
    while (scanner->next().value_or(std::nullopt)) {
    }
    return bytes.size() - scanner->bytes_left();
}

}  // namespace footfall::recording
