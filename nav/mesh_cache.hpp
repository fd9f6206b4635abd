#pragma once

#include <future>
#include <list>
#include <mutex>

#include "nav/navmesh.hpp"

namespace footfall::nav {

using PendingMesh = std::shared_future<Result<std::shared_ptr<const NavMesh>>>;

/// Builds each navmesh once, when it is first asked for, on threads of its own. Classes that move
/// alike share one. Any number of threads may use it.
class MeshCache {
public:
    MeshCache() = default;
    /// Gives up the builds that are under way, which takes no longer than one tile.
    ~MeshCache();
    MeshCache(const MeshCache&) = delete;
    MeshCache& operator=(const MeshCache&) = delete;

    /// Returns at once.
    PendingMesh request(const Scene& scene, std::uint8_t player_class, unsigned threads = 1);

private:
    struct Entry {
        std::weak_ptr<const Level> level;
        std::vector<float> movement;
        PendingMesh mesh;
    };

    std::atomic<bool> cancelled_ = false;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

}  // namespace footfall::nav
