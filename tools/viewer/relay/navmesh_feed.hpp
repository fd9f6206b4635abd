#pragma once

#include "client/capi/footfall.h"
#include "nav/mesh_cache.hpp"
#include "tools/viewer/http/web_server.hpp"

namespace footfall::viewer {

/// That a page is sent.
inline constexpr std::size_t max_shown_polygons = 100'000;

/// Builds the navmesh for a page that asks for it, while the page's frames go on.
class NavmeshFeed {
public:
    explicit NavmeshFeed(std::shared_ptr<nav::MeshCache> meshes) : meshes_{std::move(meshes)} {}

    /// If the client plays a local world, its NPCs follow paths from now on.
    void guide_npcs(FootfallClient& client) const;

    /// For the client's level, if that has arrived.
    void ask(const FootfallClient& client);
    /// For a page that has been sent another level.
    void cancel() { pending_ = {}; }

    /// Sends the part of the mesh that spawn points lead to, once it is built.
    void poll(Page& page);

private:
    std::shared_ptr<nav::MeshCache> meshes_;
    nav::PendingMesh pending_;
    std::vector<Vec3> spawns_;
};

}  // namespace footfall::viewer
