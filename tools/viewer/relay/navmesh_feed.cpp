#include "tools/viewer/relay/navmesh_feed.hpp"

#include <utility>

#include "client/capi/handle.hpp"
#include "client/capi/local_game.hpp"
#include "nav/navigators.hpp"
#include "tools/viewer/relay/messages.hpp"

namespace footfall::viewer {
namespace {

Json flattened(std::span<const Vec3> points) {
    Json::array_t numbers;
    for (const Vec3 point : points) {
        numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
    return numbers;
}

Json navmesh_json(const nav::NavMesh& mesh, std::span<const Vec3> spawns) {
    const std::vector<bool> reached = mesh.reached_from(spawns);
    Json::array_t polygons;
    for (nav::PolygonId id = 0; id < reached.size() && polygons.size() < max_shown_polygons; ++id) {
        if (reached[id]) {
            polygons.push_back({{"corners", flattened(mesh.polygons()[id].corners)},
                                {"surface", flattened(mesh.surface_of(id))}});
        }
    }
    Json::array_t links;
    for (const nav::Link& link : mesh.links()) {
        if (reached[link.from_polygon] && links.size() < max_shown_polygons) {
            links.push_back({{"kind", nav::link_kind_names.at(static_cast<std::size_t>(link.kind))},
                             {"from", flattened({&link.from, 1})},
                             {"to", flattened({&link.to, 1})}});
        }
    }
    return {{"type", "navmesh"}, {"polygons", std::move(polygons)}, {"links", std::move(links)}};
}

}  // namespace

void NavmeshFeed::guide_npcs(FootfallClient& client) const {
    if (auto* local = dynamic_cast<capi::LocalGame*>(client.game.get())) {
        local->guide_npcs(nav::navigators(meshes_, nav::UntilBuilt::head_straight));
    }
}

void NavmeshFeed::ask(const FootfallClient& client) {
    if (const Scene* scene = client.game->scene()) {
        pending_ = meshes_->request(*scene, 0);
        spawns_.clear();
        for (const Spawn& spawn : scene->level->spawns) {
            spawns_.push_back(spawn.position);
        }
    }
}

void NavmeshFeed::poll(Page& page) {
    if (!pending_.valid() ||
        pending_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
        return;
    }
    const Result<std::shared_ptr<const nav::NavMesh>> mesh = std::exchange(pending_, {}).get();
    page.send_text(text_of(mesh ? navmesh_json(**mesh, spawns_)
                                : Json{{"type", "problem"}, {"message", mesh.error().message}}));
}

}  // namespace footfall::viewer
