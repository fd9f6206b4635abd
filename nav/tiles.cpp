#include "nav/tiles.hpp"

#include <algorithm>
#include <bit>
#include <new>

namespace footfall::nav {

std::uint16_t tag_of(std::size_t serial) {
    static constexpr auto tags = [] {
        std::array<std::uint16_t, 924> all{};
        std::size_t count = 0;
        for (std::uint16_t bits = 0; bits <= tag_bits; ++bits) {
            if (std::popcount(bits) == 6) {
                all.at(count++) = bits;
            }
        }
        return all;
    }();
    return tags[serial % tags.size()];
}

Search::Search(const Tiles& searched, int max_nodes) : tiles{searched} {
    if (dtStatusFailed(query.init(&tiles.mesh, max_nodes))) {
        throw std::bad_alloc{};
    }
    ground.setExcludeFlags(link_bits);
}

std::optional<Spot> Search::nearest(Vec3 point, Vec3 reach) const {
    // Detour turns coordinates into integers.
    if (!(length_squared(point) < 1e14F)) {
        return std::nullopt;
    }
    Spot spot;
    query.findNearestPoly(xyz(point), xyz(reach), &ground, &spot.polygon, xyz(spot.position));
    // Detour takes any polygon whose bounds meet the box.
    const Vec3 way = spot.position - point;
    const bool is_within =
        std::fabs(way.x) <= reach.x && std::fabs(way.y) <= reach.y && std::fabs(way.z) <= reach.z;
    return spot.polygon != 0 && is_within ? std::optional{spot} : std::nullopt;
}

float Search::clear_share(const Spot& from, Vec3 to) const {
    dtRaycastHit hit{};
    query.raycast(from.polygon, xyz(from.position), xyz(to), &ground, 0, &hit);
    return std::min(hit.t, 1.0F);
}

}  // namespace footfall::nav
