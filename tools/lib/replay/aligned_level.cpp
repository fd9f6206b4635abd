#include "tools/lib/replay/aligned_level.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tools/lib/replay/triangle_match.hpp"

namespace footfall::replay {
namespace {

template <class Item>
void reorder(std::vector<Item>& items, std::span<const std::uint32_t> order) {
    std::vector<Item> old = std::exchange(items, {});
    items.reserve(old.size());
    for (const std::uint32_t index : order) {
        items.push_back(std::move(old[index]));
    }
}

/// Also gives each triangle's corners their recorded order. Returns the triangles' old indices.
std::vector<std::uint32_t> align_mesh(const NamedMesh& recorded, Mesh& mesh,
                                      std::span<const SolidObject> objects = {}) {
    const Counterparts pairs = match_triangles(recorded, {mesh, objects});
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (std::size_t corner = 0; pairs[i] && corner < 2; ++corner) {
            const auto rest = std::span{mesh.triangles[*pairs[i]]}.subspan(corner);
            const Vec3 wanted = recorded.mesh.vertices[recorded.mesh.triangles[i].at(corner)];
            std::iter_swap(rest.begin(), std::ranges::find_if(rest, [&](std::uint32_t vertex) {
                               return mesh.vertices[vertex] == wanted;
                           }));
        }
    }
    std::vector<std::uint32_t> order = order_by(pairs, mesh.triangles.size());
    reorder(mesh.triangles, order);
    if (!mesh.surfaces.empty()) {
        reorder(mesh.surfaces, order);
    }
    return order;
}

void align_solids(const Level& recorded, Level& today) {
    const NamedMesh before = solids_of(today);
    std::vector<SolidObject> objects;
    std::uint32_t end = 0;
    for (const std::uint32_t index : align_mesh(solids_of(recorded), today.mesh, before.objects)) {
        const std::string_view name = before.name_at(index);
        if (objects.empty() || objects.back().name != name) {
            if (objects.size() == max_solid_objects) {
                break;
            }
            objects.push_back({std::string{name}});
        }
        objects.back().end = ++end;
    }
    if (today.objects.value) {
        today.objects.value->solids = std::move(objects);
    }
}

/// In a level whose objects have names, a part with none was put there by a scenario. A level that
/// was saved from such a scene has it already.
template <class Part>
void keep_furniture(const Level& recorded, std::vector<Part> Level::* list, Level& today) {
    if (!recorded.objects.value) {
        return;
    }
    const std::vector<Part> own = today.*list;
    std::ranges::copy_if(recorded.*list, std::back_inserter(today.*list), [&](const Part& part) {
        return object_name(part).empty() && std::ranges::find(own, part) == own.end();
    });
}

template <class Part>
void align_shapes(const std::vector<Part>& recorded, const Counterparts& pairs,
                  std::vector<Part>& today) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i]) {
            align_mesh({recorded[i].mesh}, today[*pairs[i]].mesh);
        }
    }
}

void align_parts(const Level& recorded, Level& today) {
    const LevelMatch match = match_levels(recorded, today);
    align_shapes(recorded.platforms, match.platforms, today.platforms);
    align_shapes(recorded.volumes, match.volumes, today.volumes);
    const std::vector<std::uint32_t> platforms = order_by(match.platforms, today.platforms.size());
    for (Ladder& ladder : today.ladders) {
        if (ladder.platform != 0) {
            ladder.platform = static_cast<std::uint32_t>(
                std::ranges::find(platforms, ladder.platform - 1) - platforms.begin() + 1);
        }
    }
    reorder(today.platforms, platforms);
    reorder(today.props, order_by(match.props, today.props.size()));
    reorder(today.volumes, order_by(match.volumes, today.volumes.size()));
    reorder(today.ladders, order_by(match.ladders, today.ladders.size()));
}

void align_spawns(const Level& recorded, Level& today) {
    const std::optional<ObjectNames>& was = recorded.objects.value;
    std::optional<ObjectNames>& is = today.objects.value;
    const bool were_marked = was && !was->spawns.empty();
    if (is && is->spawns.empty() && !were_marked) {
        today.spawns = recorded.spawns;
    } else if (today.spawns != recorded.spawns &&
               std::ranges::is_permutation(today.spawns, recorded.spawns)) {
        today.spawns = recorded.spawns;
        if (is && were_marked) {
            is->spawns = was->spawns;
        }
    }
}

}  // namespace

Level aligned_level(const Level& recorded, Level today) {
    keep_furniture(recorded, &Level::platforms, today);
    keep_furniture(recorded, &Level::props, today);
    align_solids(recorded, today);
    align_parts(recorded, today);
    align_spawns(recorded, today);
    if (std::ranges::is_permutation(today.markers, recorded.markers)) {
        today.markers = recorded.markers;
    }
    return today;
}

}  // namespace footfall::replay
