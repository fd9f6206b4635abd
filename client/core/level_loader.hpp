#pragma once

#include <memory>
#include <optional>
#include <span>

#include "sim/tick/scene.hpp"

namespace footfall::client {

/// What one update may spend on a level, in `TreeBuilder`'s units: a few milliseconds.
inline constexpr std::size_t level_work_per_update = 1U << 19U;

/// Turns a downloaded level into one that can be played, over as many updates as that takes. A
/// large level takes seconds, and the library has no thread of its own to spend them on.
class LevelLoader {
public:
    LevelLoader(std::span<const std::uint8_t> packed, std::uint64_t hash);
    ~LevelLoader();
    LevelLoader(const LevelLoader&) = delete;
    LevelLoader& operator=(const LevelLoader&) = delete;

    /// Does one update's work. At the end, and from then on, it gives a scene that has only its
    /// level and tree, for `retuned`.
    const std::optional<Result<Scene>>& advance();

private:
    struct Work;
    enum class Stage : std::uint8_t { unpack, check, decode, build };

    Result<> take_step();

    Stage stage_ = Stage::unpack;
    std::unique_ptr<Work> work_;
    std::optional<Result<Scene>> result_;
};

}  // namespace footfall::client
