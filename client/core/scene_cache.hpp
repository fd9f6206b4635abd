#pragma once

#include <cstdint>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::client {

/// Levels that need no download. Clients on one thread may share it, and then share one copy of
/// each level.
class SceneCache {
public:
    /// For a level that the game already has.
    void add(const Scene& scene);
    void add(const Scene& scene, std::uint64_t level_hash);

    /// A scene with that level, under any tuning, or null.
    const Scene* find(std::uint64_t level_hash) const;

private:
    std::vector<std::pair<std::uint64_t, Scene>> scenes_;
};

}  // namespace footfall::client
