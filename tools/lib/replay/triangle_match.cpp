#include "tools/lib/replay/triangle_match.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace footfall::replay {
namespace {

struct SortedTriangle {
    std::array<std::array<float, 3>, 3> corners;
    std::string_view object;
    std::uint32_t index = 0;
};

std::vector<SortedTriangle> sorted_triangles(const NamedMesh& named) {
    std::vector<SortedTriangle> sorted(named.mesh.triangles.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i) {
        sorted[i] = {{}, named.name_at(i), i};
        std::ranges::transform(named.mesh.triangles[i], sorted[i].corners.begin(),
                               [&](std::uint32_t vertex) {
                                   const Vec3 at = named.mesh.vertices[vertex];
                                   return std::array{at.x, at.y, at.z};
                               });
        std::ranges::sort(sorted[i].corners);
    }
    std::ranges::sort(sorted, {}, [](const SortedTriangle& one) {
        return std::tie(one.corners, one.object, one.index);
    });
    return sorted;
}

/// Pairs those with equal keys, and leaves the others in the lists.
void pair_sorted(std::vector<SortedTriangle>& from, std::vector<SortedTriangle>& to,
                 std::size_t new_count, Counterparts& pairs, const auto& key) {
    for (std::size_t i = 0, j = 0; i < from.size() && j < to.size();) {
        if (key(from[i]) < key(to[j])) {
            ++i;
        } else if (key(to[j]) < key(from[i])) {
            ++j;
        } else {
            pairs[from[i++].index] = to[j++].index;
        }
    }
    const std::vector<bool> is_free = unpaired(pairs, new_count);
    std::erase_if(from, [&](const SortedTriangle& one) { return pairs[one.index].has_value(); });
    std::erase_if(to, [&](const SortedTriangle& one) { return !is_free[one.index]; });
}

}  // namespace

std::string_view NamedMesh::name_at(std::size_t triangle) const {
    const auto object = std::ranges::upper_bound(objects, triangle, std::less{}, &SolidObject::end);
    return object != objects.end() ? std::string_view{object->name} : "";
}

NamedMesh solids_of(const Level& level) {
    const std::optional<ObjectNames>& names = level.objects.value;
    return {level.mesh, names ? std::span{names->solids} : std::span<const SolidObject>{}};
}

Counterparts match_triangles(const NamedMesh& from, const NamedMesh& to) {
    Counterparts pairs(from.mesh.triangles.size());
    if (from.mesh.vertices == to.mesh.vertices && from.mesh.triangles == to.mesh.triangles) {
        std::iota(pairs.begin(), pairs.end(), std::uint32_t{0});
        return pairs;
    }
    std::vector<SortedTriangle> old = sorted_triangles(from);
    std::vector<SortedTriangle> now = sorted_triangles(to);
    const std::size_t count = now.size();
    pair_sorted(old, now, count, pairs,
                [](const SortedTriangle& one) { return std::tie(one.corners, one.object); });
    pair_sorted(old, now, count, pairs,
                [](const SortedTriangle& one) { return std::tie(one.corners); });
    return pairs;
}

std::vector<std::uint32_t> order_by(const Counterparts& pairs, std::size_t new_count) {
    std::vector<std::uint32_t> order;
    order.reserve(new_count);
    for (const std::optional<std::uint32_t>& index : pairs) {
        if (index) {
            order.push_back(*index);
        }
    }
    const std::vector<bool> is_new = unpaired(pairs, new_count);
    for (std::uint32_t i = 0; i < new_count; ++i) {
        if (is_new[i]) {
            order.push_back(i);
        }
    }
    return order;
}

std::vector<bool> unpaired(const Counterparts& pairs, std::size_t new_count) {
    std::vector<bool> is_new(new_count, true);
    for (const std::optional<std::uint32_t>& index : pairs) {
        if (index) {
            is_new[*index] = false;
        }
    }
    return is_new;
}

}  // namespace footfall::replay
