#include "tools/importer/ladders.hpp"

#include <map>

#include <fmt/format.h>

#include "sim/math/angle.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

using Facet = std::array<Place, 3>;

/// The most by which a ladder leans away from its climber, and overhangs, for each metre of height.
constexpr double most_lean = 0.9;
constexpr double most_overhang = 0.27;
constexpr std::size_t facets_tried = 16;

/// Axes in which a ladder is a box: x to the climber's right, y up, and z its depth.
struct LadderAxes {
    Place facing;  ///< Level, and of length 1.
    double lean = 0;

    Place right() const { return {-facing.z, 0, facing.x}; }
    Place own(Place place) const {
        return {dot(place, right()), place.y, dot(place, facing) - lean * place.y};
    }
    Place world(Place at) const {
        return right() * at.x + Place{0, at.y, 0} + facing * (at.z + lean * at.y);
    }
};

Extent extent_in(const LadderAxes& axes, const std::vector<Facet>& facets) {
    Extent extent;
    for (const Facet& facet : facets) {
        for (const Place corner : facet) {
            extent.include(axes.own(corner));
        }
    }
    return extent;
}

/// By least squares, which suits round rails and rungs, whose own facets face anywhere.
LadderAxes fitted_axes(const std::vector<Facet>& facets) {
    std::vector<Place> points;
    for (const Facet& facet : facets) {
        points.insert(points.end(), facet.begin(), facet.end());
    }
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    Place mean;
    for (const Place point : points) {
        mean = mean + point * (1.0 / static_cast<double>(points.size()));
    }
    Place rise;
    for (Place& point : points) {
        point = point - mean;
        rise = rise + point * point.y;
    }
    rise = rise * (1 / std::max(rise.y, 1e-12));
    double wider_in_x = 0;
    double skew = 0;
    for (const Place point : points) {
        const Place aside = point - rise * point.y;
        wider_in_x += aside.x * aside.x - aside.z * aside.z;
        skew += 2 * aside.x * aside.z;
    }
    const SinCos along =
        sin_cos(arc_tangent(static_cast<float>(skew), static_cast<float>(wider_in_x)) / 2);
    const Place facing{along.sin, 0, -along.cos};
    return {facing, dot(rise, facing)};
}

/// Of the fit and the planes of the largest facets, the one in which the ladder is thinnest.
LadderAxes axes_of(std::vector<Facet> facets) {
    const auto normal_of = [](const Facet& facet) {
        return cross(facet[1] - facet[0], facet[2] - facet[0]);
    };
    std::ranges::stable_sort(facets, std::greater{},
                             [&](const Facet& facet) { return length(normal_of(facet)); });
    std::vector<LadderAxes> tried;
    for (std::size_t i = 0; i < std::min(facets.size(), facets_tried); ++i) {
        const Place normal = normal_of(facets[i]);
        const Place level{normal.x, 0, normal.z};
        if (std::abs(normal.y) < most_lean * length(level)) {
            tried.push_back({level * (1 / length(level)), -normal.y / length(level)});
        }
    }
    const LadderAxes fitted = fitted_axes(facets);
    tried.insert(tried.end(), {{fitted.facing}, fitted});
    // In whole millimetres, so that the first of several that are as good wins.
    return std::ranges::min(tried, {}, [&](const LadderAxes& axes) {
        return std::round(1000 * extent_in(axes, facets).size().z);
    });
}

/// Rails that rise past the last rung do not count, if a player fits between them.
double top_of(const LadderAxes& axes, const std::vector<Facet>& facets, const Extent& extent,
              double radius) {
    double top = -HUGE_VAL;
    for (const Facet& facet : facets) {
        Extent own;
        for (const Place corner : facet) {
            own.include(axes.own(corner));
        }
        if (own.min.x < extent.middle().x + radius && own.max.x > extent.middle().x - radius) {
            top = std::max(top, own.max.y);
        }
    }
    return top > extent.min.y ? top : extent.max.y;
}

/// The front and the back; of a pole or a crate, the sides too.
std::vector<Ladder> faces_of(const std::vector<Facet>& facets, const CapsuleTuning& capsule) {
    const LadderAxes front = axes_of(facets);
    const Place size = extent_in(front, facets).size();
    std::vector<LadderAxes> sides{front, {front.facing * -1, -front.lean}};
    if (size.z >= size.x / 2 && std::abs(front.lean) < 0.01) {
        sides.insert(sides.end(), {{front.right()}, {front.right() * -1}});
    }
    std::vector<Ladder> faces;
    for (const LadderAxes& axes : sides) {
        const Extent box = extent_in(axes, facets);
        const double top = top_of(axes, facets, box, capsule.radius);
        if (axes.lean > -most_overhang && axes.lean < most_lean &&
            top - box.min.y > capsule.step_height + 0.02) {
            faces.push_back({narrowed(axes.world({box.middle().x, box.min.y, box.min.z})),
                             narrowed(axes.world({box.middle().x, top, box.min.z})),
                             yaw_of(horizontal(narrowed(axes.facing))),
                             static_cast<float>(box.size().x)});
        }
    }
    return faces;
}

}  // namespace

void add_ladders(LoadedLevel& loaded, const Model& model, const Surface& part, Place centre,
                 std::uint32_t platform, const CapsuleTuning& capsule) {
    std::map<std::size_t, std::vector<Facet>> ladders;
    for (const Patch& patch : part.patches) {
        for (std::size_t i = patch.first; i < patch.end && patch.finish.ladder != 0; ++i) {
            const auto& [a, b, c] = part.triangles[i];
            ladders[patch.finish.ladder].push_back(
                {part.vertices[a] - centre, part.vertices[b] - centre, part.vertices[c] - centre});
        }
    }
    for (const auto& [number, facets] : ladders) {
        const std::vector<Ladder> faces = faces_of(facets, capsule);
        const auto warn = [&, &name = model.ladders[number - 1]](std::string_view cause) {
            loaded.report.warnings.push_back(
                fmt::format("{} cannot be climbed: {}", io::in_quotes(name), cause));
        };
        if (loaded.level.ladders.size() + faces.size() > max_ladders) {
            warn(fmt::format("a level's ladders have at most {} faces", max_ladders));
        } else if (faces.empty() || !check_level({.ladders = faces})) {
            warn("it is no higher than a step, or is far from upright");
        } else {
            for (const Ladder& face : faces) {
                loaded.level.ladders.emplace_back(face).platform = platform;
            }
            loaded.report.ladders.push_back(model.ladders[number - 1]);
        }
    }
}

}  // namespace footfall::importer
