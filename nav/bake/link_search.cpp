#include "nav/bake/link_search.hpp"

#include <algorithm>

#include "nav/bake/link_trial.hpp"
#include "nav/tiles.hpp"
#include "sim/math/angle.hpp"

namespace footfall::nav {
namespace {

// All in metres.
constexpr float edge_spacing = 1.5F;  ///< Between the places on an edge that it looks out from.
constexpr float link_spacing = 4;     ///< Between two links that join the same islands.
constexpr float longest_run_up = 0.7F;
constexpr float landing_depth = 0.3F;  ///< From a polygon's edge to where a link ends on it.
constexpr float least_saving = 5;      ///< Of a link over walking.

/// The most places that are tried from one place on an edge.
constexpr int most_landings = 3;

std::vector<PolygonId> islands_of(std::span<const Polygon> polygons) {
    constexpr PolygonId none = ~PolygonId{0};
    std::vector<PolygonId> islands(polygons.size(), none);
    for (PolygonId first = 0; first < polygons.size(); ++first) {
        for (std::vector<PolygonId> open{first}; !open.empty();) {
            const PolygonId polygon = open.back();
            open.pop_back();
            if (islands[polygon] == none) {
                islands[polygon] = first;
                const std::vector<PolygonId>& next = polygons[polygon].neighbours;
                open.insert(open.end(), next.begin(), next.end());
            }
        }
    }
    return islands;
}

/// The distances along a ray between which it is over a polygon.
std::optional<std::pair<float, float>> span_over(const Polygon& polygon, Vec2 start, Vec2 ahead) {
    float enters = 0;
    float leaves = max_link_length + 1;
    Vec2 last = horizontal(polygon.corners.back());
    for (const Vec3 corner : polygon.corners) {
        const Vec2 outward = to_the_right(horizontal(corner) - last);
        const float room = dot(last - start, outward);
        const float rate = dot(ahead, outward);
        if (rate > 0) {
            leaves = std::min(leaves, room / rate);
        } else if (rate < 0) {
            enters = std::max(enters, room / rate);
        } else if (room < 0) {
            return std::nullopt;
        }
        last = horizontal(corner);
    }
    return enters < leaves ? std::optional{std::pair{enters, leaves}} : std::nullopt;
}

}  // namespace

/// Bounds on what a tuning's moves reach. They only spare trials, so they are generous.
struct Reach {
    const Tuning& tuning;

    float apex() const { return tuning.jump.height * (1 + tuning.jump.air_jumps); }

    float rise() const {
        const float hands = tuning.ledge.enabled != 0 ? tuning.ledge.reach : 0;
        return apex() + std::max(hands, tuning.jump.tuck + tuning.capsule.radius / 2);
    }

    /// From edge to edge of the mesh, after a flight of this many seconds.
    float after(float seconds) const {
        return std::min(tuning.move.run_speed * seconds + 5 * tuning.capsule.radius,
                        max_link_length);
    }

    float fall_time(float depth) const {
        return std::sqrt(2 * std::max(depth, 0.0F) / tuning.jump.gravity);
    }

    float by_drop(float up) const { return after(fall_time(-up)); }

    float by_jump(float up) const {
        return after(fall_time(tuning.jump.height) * (1 + 2 * tuning.jump.air_jumps) +
                     fall_time(rise() - up));
    }
};

class LinkSearch::TileSearch {
public:
    TileSearch(const LinkSearch& whole, std::size_t most)
        : whole_{whole},
          tiles_{whole.ground_.tiles()},
          tuning_{whole.scene_.tuning},
          reach_{tuning_},
          search_{tiles_, 128},
          trial_{whole.scene_},
          most_{most} {}

    std::vector<Link> run(std::size_t index) {
        const dtMeshTile& tile = *tiles_.mesh.getTile(static_cast<int>(index));
        for (const Ladder& ladder : whole_.scene_.level->ladders) {
            try_ladder(ladder, index);
        }
        for (int i = 0; i < tile.header->polyCount; ++i) {
            const dtPoly& poly = tile.polys[i];
            const dtPolyRef polygon = tiles_.mesh.getPolyRefBase(&tile) | i;
            const std::vector<Vec3>& corners = shape_of(polygon).corners;
            for (std::size_t edge = 0; edge < corners.size(); ++edge) {
                if (is_open(tile, poly, edge)) {
                    try_edge(polygon, corners[edge], corners[(edge + 1) % corners.size()]);
                }
            }
        }
        std::ranges::stable_sort(links_, {}, &Link::from_polygon);
        return std::move(links_);
    }

private:
    struct Landing {
        Spot spot;
        float distance = 0;  ///< From the edge, seen from above.
        float rise = 0;
    };

    const Polygon& shape_of(dtPolyRef polygon) const {
        return whole_.ground_.polygons()[tiles_.id_of(polygon)];
    }

    PolygonId island_of(dtPolyRef polygon) const { return whole_.islands_[tiles_.id_of(polygon)]; }

    static bool is_open(const dtMeshTile& tile, const dtPoly& poly, std::size_t edge) {
        for (unsigned i = poly.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
            if (tile.links[i].edge == edge) {
                return false;
            }
        }
        return true;
    }

    Spot spot_on(dtPolyRef polygon, Vec3 near) const {
        Spot spot{polygon};
        search_.query.closestPointOnPoly(polygon, xyz(near), xyz(spot.position), nullptr);
        return spot;
    }

    void try_ladder(const Ladder& ladder, std::size_t tile) {
        if (tuning_.ladder.enabled == 0) {
            return;
        }
        const float radius = tuning_.capsule.radius;
        const Vec3 out = with_height(heading(ladder.yaw) * (2 * radius + 0.1F), 0);
        const float overhang = tuning_.capsule.height + tuning_.jump.height;
        const auto foot = search_.nearest(ladder.foot - out - upward(overhang / 2 - 0.5F),
                                          {radius, overhang / 2 + 0.5F, radius});
        const auto top = search_.nearest(ladder.top + out, {2 * radius, 0.8F, 2 * radius});
        if (!foot || !top) {
            return;
        }
        if (tiles_.mesh.decodePolyIdTile(foot->polygon) == tile && !attempt(*foot, *top, {})) {
            attempt(*foot, *top, 0);
        }
        if (tiles_.mesh.decodePolyIdTile(top->polygon) == tile) {
            attempt(*top, *foot, {});
        }
    }

    void try_edge(dtPolyRef polygon, Vec3 a, Vec3 b) {
        const Vec2 along = horizontal(b - a);
        const float count = std::ceil(length(along) / edge_spacing);
        const Vec2 outward = normalized(to_the_right(along));
        for (float i = 0.5F; i < count && has_room(); ++i) {
            const Vec3 inside = lerp(a, b, i / count) - with_height(outward * 0.02F, 0);
            const Spot edge = spot_on(polygon, inside);
            int tried = 0;
            for (const Landing& landing : landings_from(edge, outward)) {
                if (!is_served(edge, landing.spot) && is_in_view(edge, landing) &&
                    !is_short_walk(edge, landing.spot)) {
                    try_landing(edge, outward, landing);
                    if (++tried == most_landings) {
                        break;
                    }
                }
            }
        }
    }

    /// The polygons straight out from an edge that a move may reach, the nearest first.
    std::vector<Landing> landings_from(const Spot& edge, Vec2 ahead) const {
        const Vec3 start = edge.position;
        const Box box =
            box_around(start + upward(reach_.rise()),
                       start + with_height(ahead * reach_.by_jump(-max_link_drop), -max_link_drop));
        std::array<dtPolyRef, 512> near{};
        int count = 0;
        search_.query.queryPolygons(xyz(lerp(box.min, box.max, 0.5F)), xyz((box.max - box.min) / 2),
                                    &search_.ground, near.data(), &count, near.size());
        std::vector<Landing> landings;
        for (const dtPolyRef polygon : std::span{near}.first(count)) {
            const auto over = span_over(shape_of(polygon), horizontal(start), ahead);
            // One that runs on beneath the edge is met clear of it.
            const float first = over ? std::max(over->first, 2.5F * tuning_.capsule.radius) : 0;
            if (!over || first >= over->second) {
                continue;
            }
            const float distance = std::min(first + landing_depth, (first + over->second) / 2);
            const Spot spot = spot_on(polygon, start + with_height(ahead * distance, 0));
            const float rise = spot.position.y - start.y;
            if (rise >= -max_link_drop && rise <= reach_.rise() && first <= reach_.by_jump(rise)) {
                landings.push_back({spot, distance, rise});
            }
        }
        std::ranges::stable_sort(landings, {}, &Landing::distance);
        return landings;
    }

    bool is_served(const Spot& from, const Spot& to) const {
        const auto is_near = [&](Vec3 end, PolygonId polygon, const Spot& spot, float most) {
            const Vec3 way = end - spot.position;
            return whole_.islands_[polygon] == island_of(spot.polygon) && std::fabs(way.y) < 1.5F &&
                   length(horizontal(way)) < most;
        };
        return std::ranges::any_of(links_, [&](const Link& link) {
            return is_near(link.from, link.from_polygon, from, link_spacing) &&
                   is_near(link.to, link.to_polygon, to, max_link_length);
        });
    }

    /// Whether a line up, across and down misses the level, at one of the heights of a move.
    bool is_in_view(const Spot& from, const Landing& landing) const {
        const LevelTree& tree = *whole_.scene_.tree;
        const float knee = tuning_.capsule.step_height + 0.2F;
        const Vec3 start = from.position + upward(knee);
        const Vec3 end = landing.spot.position + upward(knee);
        const auto is_clear_at = [&](float height) {
            const Vec3 out = with_height(horizontal(start), height);
            const Vec3 in = with_height(horizontal(end), height);
            return !tree.raycast(out, in) && !tree.raycast(in, end) && !tree.raycast(start, out);
        };
        const float low = std::max(start.y, end.y) + 0.1F;
        const float high = start.y + reach_.apex();
        return is_clear_at(low) || (high > low && is_clear_at(high));
    }

    bool is_short_walk(const Spot& from, const Spot& to) const {
        if (island_of(from.polygon) != island_of(to.polygon)) {
            return false;
        }
        std::array<dtPolyRef, 64> path{};
        std::array<Vec3, 32> corners{};
        int count = 0;
        search_.query.findPath(from.polygon, to.polygon, xyz(from.position), xyz(to.position),
                               &search_.ground, path.data(), &count, path.size());
        if (count == 0 || path.at(count - 1) != to.polygon) {
            return false;
        }
        int turns = 0;
        search_.query.findStraightPath(xyz(from.position), xyz(to.position), path.data(), count,
                                       xyz(corners[0]), nullptr, nullptr, &turns, corners.size());
        float walk = 0;
        for (int i = 1; i < turns; ++i) {
            walk += length(corners.at(i) - corners.at(i - 1));
        }
        return walk < 2 * length(to.position - from.position) + least_saving;
    }

    /// It starts a little way back, if the tile has room there.
    void try_landing(const Spot& edge, Vec2 ahead, const Landing& landing) {
        const Vec3 back = with_height(ahead * -longest_run_up, 0);
        const float share = 0.9F * search_.clear_share(edge, edge.position + back);
        Spot start =
            search_.nearest(edge.position + back * share, {0.1F, 0.7F, 0.1F}).value_or(edge);
        if (tiles_.mesh.decodePolyIdTile(start.polygon) !=
            tiles_.mesh.decodePolyIdTile(edge.polygon)) {
            start = edge;
        }
        const float run_up = length(horizontal(edge.position - start.position));
        const bool is_lower = landing.rise < -tuning_.capsule.step_height / 2;
        const bool is_close = landing.distance < 6 * tuning_.capsule.radius;
        if ((is_lower && landing.distance <= reach_.by_drop(landing.rise) &&
             attempt(start, landing.spot, {})) ||
            (is_close && attempt(start, landing.spot, 0))) {
            return;
        }
        attempt(start, landing.spot, run_up + tuning_.capsule.radius);
    }

    bool has_room() const {
        const std::atomic<bool>* cancelled = whole_.options_.cancelled;
        return links_.size() < most_ && trials_ < max_link_trials &&
               (cancelled == nullptr || !*cancelled);
    }

    bool attempt(const Spot& from, const Spot& to, std::optional<float> run_up) {
        if (!has_room()) {
            return false;
        }
        ++trials_;
        const std::optional<Link> link = trial_.prove({.from = from.position,
                                                       .to = to.position,
                                                       .from_polygon = tiles_.id_of(from.polygon),
                                                       .to_polygon = tiles_.id_of(to.polygon),
                                                       .run_up = run_up});
        if (link) {
            links_.push_back(*link);
        }
        return link.has_value();
    }

    const LinkSearch& whole_;
    const Tiles& tiles_;
    const Tuning& tuning_;
    Reach reach_;
    Search search_;
    LinkTrial trial_;
    std::size_t most_;
    int trials_ = 0;
    std::vector<Link> links_;
};

LinkSearch::LinkSearch(const Scene& scene, const BuildOptions& options, const NavMesh& ground)
    : scene_{trial_scene(scene, options.player_class)},
      options_{options},
      ground_{ground},
      islands_{islands_of(ground.polygons())} {}

std::vector<Link> LinkSearch::links_from(std::size_t tile, std::size_t most) const {
    return TileSearch{*this, most}.run(tile);
}

}  // namespace footfall::nav
