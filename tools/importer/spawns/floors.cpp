#include "tools/importer/spawns/floors.hpp"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "tools/importer/spawns/backdrop.hpp"
#include "tools/importer/spawns/walk.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::importer {
namespace {

/// A floor with fewer tiles is a piece of scenery, and no arena.
constexpr std::size_t least_arena_tiles = 128;
/// With fewer tiles among the detail, players also start on the bare ground around it.
constexpr std::size_t ample_tiles = 512;
/// A tile beside a wall or an obstacle counts as so many more.
constexpr double weight_of_detail = 8;
/// Of a wider level, in metres, only a square of this side is walked.
constexpr float widest_survey = 900;

/// Tiles that a player can walk between.
struct JoinedFloor {
    std::vector<FloorPoint> points;
    std::vector<FloorPoint> bare_points;  ///< On a ground plane, away from the detail.
    double worth = 0;                     ///< Of `points`.
    double detail = 0;                    ///< Of those of them that are beside something.
    std::size_t roof_tiles = 0;           ///< Open to the sky, over a room.
    double area = 0;                      ///< In square metres.

    /// A roof also covers walls and solid ground, so each tile over a room cancels another.
    double score() const {
        return std::max(worth - static_cast<double>(roof_tiles), worth / 4) +
               weight_of_detail * detail;
    }
    bool is_arena() const { return points.size() + bare_points.size() >= least_arena_tiles; }
};

/// All of a level, or the part of a vast one around its middle vertex.
Box window_on(const LevelTree& tree, float sea) {
    std::vector<Vec3> vertices;
    Box bounds;
    for (const Vec3 vertex : tree.mesh().vertices) {
        if (vertex.y > sea) {
            vertices.push_back(vertex);
            bounds = including(bounds, vertex);
        }
    }
    const Vec3 size = bounds.max - bounds.min;
    if (vertices.empty() || size.x * size.z <= square(widest_survey)) {
        return everywhere;
    }
    const auto median = [&](float Vec3::* axis) {
        const auto middle = vertices.begin() + std::ssize(vertices) / 2;
        std::ranges::nth_element(vertices, middle, {}, axis);
        return (*middle).*axis;
    };
    const Vec2 medians{median(&Vec3::x), median(&Vec3::z)};
    // The medians themselves may be in a void between islands.
    const Vec3 nearest = std::ranges::min(vertices, {}, [&](Vec3 vertex) {
        return std::tuple{length_squared(horizontal(vertex) - medians), vertex.x, vertex.z};
    });
    const Vec3 half{widest_survey / 2, 0, widest_survey / 2};
    const Vec3 middle = highest(lowest(nearest, bounds.max - half), bounds.min + half);
    return {middle - half, middle + half};
}

/// The best first.
std::vector<JoinedFloor> ranked_floors(const LevelTree& tree, const Tuning& tuning,
                                       std::span<const Box> deadly, SurveyArea area,
                                       const std::optional<GroundPlane>& plane) {
    area.stride = stride_of(tuning.capsule);
    Survey survey = survey_tiles(tree, tuning.capsule, deadly, area);
    const std::vector<Visit> visits = join_by_walking(survey, tree, tuning, deadly);
    const std::vector<Tile>& tiles = survey.tiles;
    const auto is_ground = [&](const Tile& tile) {
        return plane && tile.position.y < plane->height + tuning.capsule.radius / 4 &&
               tile.position.y > plane->height - tuning.capsule.radius / 4;
    };
    const auto is_bare = [&](const Tile& tile) {
        return is_ground(tile) && !plane->is_among_detail(tile.position);
    };

    // What has more standing on it than the ground plane has is a deck over that, and no roof.
    std::vector<std::size_t> furniture(tiles.size());
    std::size_t ground_furniture = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (visits[i].beside_something && !is_bare(tiles[i])) {
            ++(is_ground(tiles[i]) ? ground_furniture : furniture[tiles[i].floor]);
        }
    }
    std::map<std::size_t, JoinedFloor> by_tile;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Tile& tile = tiles[i];
        if (!visits[i].stood_on) {
            continue;
        }
        JoinedFloor& floor = by_tile[tile.floor];
        (is_bare(tile) ? floor.bare_points : floor.points)
            .push_back({tile.position, tile.links >= 4});
        floor.area += square(survey.cell);
        bool is_over_a_room = false;
        const double worth = worth_of(tiles, i, [&](const Tile& below) {
            const bool is_in_thick_ground = below.cover == Cover::solid && below.is_underside;
            const bool is_under_a_deck =
                is_ground(below) && furniture[tile.floor] > ground_furniture;
            is_over_a_room |= below.cover == Cover::ceiling && !is_under_a_deck;
            return !is_in_thick_ground && !is_under_a_deck;
        });
        const double share = is_bare(tile) ? 0 : is_ground(tile) ? 0.5 : 1;
        floor.roof_tiles += is_over_a_room ? 1 : 0;
        floor.worth += share * worth;
        floor.detail += visits[i].beside_something ? share * worth : 0;
    }
    std::vector<JoinedFloor> floors;
    floors.reserve(by_tile.size());
    for (auto& [tile, floor] : by_tile) {
        floors.push_back(std::move(floor));
    }
    // Around the detail there is room, however little there is among it.
    std::ranges::stable_sort(floors, std::greater{}, [&](const JoinedFloor& floor) {
        return std::pair{plane && floor.is_arena(), floor.score()};
    });
    return floors;
}

/// Its area and a place near its middle, in the file's coordinates.
std::string described(const JoinedFloor& floor, const Level& level) {
    const std::vector<FloorPoint>& points = floor.points.empty() ? floor.bare_points : floor.points;
    Box bounds;
    for (const FloorPoint& point : points) {
        bounds = including(bounds, point.position);
    }
    const Vec3 at = std::ranges::min(points, {}, [&](const FloorPoint& point) {
                        return length_squared(point.position - lerp(bounds.min, bounds.max, 0.5F));
                    }).position;
    return fmt::format("{} m² around ({:.1f}, {:.1f}, {:.1f})",
                       io::with_commas(static_cast<std::uint64_t>(std::llround(floor.area))),
                       level.origin[0] + at.x, level.origin[1] + at.y, level.origin[2] + at.z);
}

std::string doubt_about(const JoinedFloor& chosen, std::string_view other, const Level& level) {
    return fmt::format(
        "players start on the floor of {}, and not on {}; to choose where they start, add an "
        "object "
        "named spawn",
        described(chosen, level), other);
}

std::string plane_at(float height, const Level& level) {
    return fmt::format("the large, bare plane at y = {:.1f}", level.origin[1] + height);
}

/// Whether a floor has so much room or so much detail that the level may be played on it instead.
/// One that is partly a roof must be a closer second.
bool is_rival(const JoinedFloor& floor, const JoinedFloor& best) {
    if (floor.roof_tiles > floor.points.size() / 8) {
        return floor.score() > 0.75 * best.score();
    }
    const bool is_roomy = floor.is_arena() && floor.worth >= least_arena_tiles / 4.0;
    return floor.score() > best.score() / 3 || (is_roomy && floor.detail > best.detail / 3);
}

/// An island that is only beside a lower one does not make that a sea.
bool is_over(const JoinedFloor& floor, float sea, const LevelTree& tree) {
    return std::ranges::any_of(floor.points, [&](const FloorPoint& point) {
        const Vec3 surface = with_height(horizontal(point.position), sea);
        return tree.raycast(surface + upward(1), surface - upward(1)).has_value();
    });
}

PlayedFloor best_of(std::vector<JoinedFloor> floors, const Level& level,
                    std::optional<float> backdrop) {
    if (floors.empty()) {
        return {};
    }
    JoinedFloor& best = floors.front();
    PlayedFloor played;
    const auto rival = std::find_if(floors.begin() + 1, floors.end(),
                                    [&](const JoinedFloor& one) { return is_rival(one, best); });
    if (backdrop && best.bare_points.empty()) {
        played.doubt = doubt_about(best, plane_at(*backdrop, level), level);
    } else if (rival != floors.end() && best.is_arena()) {
        played.doubt = doubt_about(
            best,
            fmt::format("the floor of {}, which no walk joins to it", described(*rival, level)),
            level);
    }
    played.points = std::move(best.points);
    if (played.points.size() < ample_tiles) {
        played.points.insert(played.points.end(), best.bare_points.begin(), best.bare_points.end());
    }
    return played;
}

}  // namespace

PlayedFloor find_played_floor(const Level& level, const LevelTree& tree, const Tuning& tuning,
                              std::span<const Box> deadly, std::span<const Box> movers) {
    // A backdrop in a kill volume is plainly not meant for play.
    const auto unless_deadly = [&](float height) {
        const auto kills = [&](const Box& box) {
            return box.min.y <= height + tuning.capsule.height && box.max.y >= height;
        };
        return std::ranges::any_of(deadly, kills) ? std::nullopt : std::optional{height};
    };
    if (const std::optional<float> sea = sea_height(tree, movers, tuning.capsule)) {
        std::vector<JoinedFloor> above =
            ranked_floors(tree, tuning, deadly, {window_on(tree, *sea), *sea}, std::nullopt);
        if (!above.empty() && above.front().is_arena() && is_over(above.front(), *sea, tree)) {
            return best_of(std::move(above), level, unless_deadly(*sea));
        }
    }
    if (const std::optional<GroundPlane> plane = find_ground_plane(tree, movers)) {
        std::vector<JoinedFloor> nearby =
            ranked_floors(tree, tuning, deadly, {plane->surroundings()}, plane);
        if (!nearby.empty() && nearby.front().is_arena()) {
            return best_of(std::move(nearby), level, unless_deadly(plane->height));
        }
    }
    return best_of(ranked_floors(tree, tuning, deadly, {window_on(tree, -HUGE_VALF)}, std::nullopt),
                   level, std::nullopt);
}

}  // namespace footfall::importer
