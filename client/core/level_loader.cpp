#include "client/core/level_loader.hpp"

#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/level_decoder.hpp"
#include "sim/collision/tree_builder.hpp"

namespace footfall::client {
namespace {

/// It takes about as long as `level_work_per_update`.
constexpr std::size_t level_bytes_per_update = 2U << 20U;

}  // namespace

struct LevelLoader::Work {
    std::vector<std::uint8_t> packed;
    std::uint64_t hash;
    std::optional<codec::Decompressor> unpacker;
    std::optional<codec::LevelDecoder> decoder;
    std::shared_ptr<const Level> level;
    std::optional<TreeBuilder> builder;
};

LevelLoader::LevelLoader(std::span<const std::uint8_t> packed, std::uint64_t hash)
    : work_{new Work{{packed.begin(), packed.end()}, hash}} {
    work_->unpacker.emplace(work_->packed, codec::max_cooked_level_bytes);
}

LevelLoader::~LevelLoader() = default;

const std::optional<Result<Scene>>& LevelLoader::advance() {
    // A small level takes all its steps in one update.
    for (bool is_small = true; is_small && !result_;) {
        if (const Result<> stepped = take_step(); !stepped) {
            result_ = fail(stepped.error());
        }
        is_small = work_->unpacker && work_->unpacker->bytes().size() < level_bytes_per_update;
    }
    return result_;
}

Result<> LevelLoader::take_step() {
    Work& work = *work_;
    switch (stage_) {
        case Stage::unpack:
            return work.unpacker->advance(level_bytes_per_update).map([&](bool is_whole) {
                stage_ = is_whole ? Stage::check : Stage::unpack;
            });
        case Stage::check:
            stage_ = Stage::decode;
            if (codec::hash_bytes(work.unpacker->bytes()) != work.hash) {
                return fail("it does not have the hash that the server gave");
            }
            work.decoder.emplace(work.unpacker->bytes());
            break;
        case Stage::decode:
            if (auto decoded = work.decoder->advance(level_bytes_per_update)) {
                stage_ = Stage::build;
                work.decoder.reset();
                return std::move(*decoded).map([&](Level&& level) {
                    work.level = std::make_shared<const Level>(std::move(level));
                    work.builder.emplace(work.level->mesh);
                });
            }
            break;
        case Stage::build:
            work.unpacker.reset();
            work.packed = std::vector<std::uint8_t>{};
            if (work.builder->advance(level_work_per_update)) {
                result_ = Scene{work.level, std::make_shared<const LevelTree>(*work.builder)};
            }
            break;
    }
    return {};
}

}  // namespace footfall::client
