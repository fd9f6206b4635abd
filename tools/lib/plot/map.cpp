#include "tools/lib/plot/map.hpp"

#include <fmt/format.h>

#include "sim/collision/prop_shape.hpp"
#include "tools/lib/plot/relief.hpp"

namespace footfall::plot {
namespace {

MapView view_of(const Rect& frame, const Box& region) {
    constexpr double fill = 0.96;
    const Vec3 size = highest(region.max - region.min, {1, 1, 1});
    const Vec3 middle = lerp(region.min, region.max, 0.5F);
    const double scale = fill * std::min(frame.width / size.x, frame.height / size.z);
    return {{frame.x + frame.width / 2 - middle.x * scale,
             frame.y + frame.height / 2 - middle.z * scale},
            scale};
}

/// The convex hull from above, by Andrew's monotone chain.
std::vector<Point> outline_of(const MapView& view, const std::vector<Vec3>& vertices,
                              Vec3 position = {}, Quat rotation = {}) {
    std::vector<Vec2> points;
    points.reserve(vertices.size());
    for (const Vec3 vertex : vertices) {
        points.push_back(horizontal(position + rotated(vertex, rotation)));
    }
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.z}; });
    std::vector<Point> outline;
    for (int side = 0; side < 2; ++side) {
        std::vector<Vec2> chain;
        for (const Vec2 point : points) {
            while (chain.size() > 1 &&
                   cross(chain.back() - chain[chain.size() - 2], point - chain.back()) <= 0) {
                chain.pop_back();
            }
            chain.push_back(point);
        }
        for (const Vec2 point : chain) {
            outline.push_back(view.at(with_height(point, 0)));
        }
        std::ranges::reverse(points);
    }
    return outline;
}

void draw_things(Svg& svg, const MapView& view, const Level& level) {
    for (const Volume& volume : level.volumes) {
        const std::string_view colour = volume.kind == VolumeKind::kill ? kill_ink : trigger_ink;
        const std::vector<Point> outline = outline_of(view, volume.mesh.vertices);
        svg.polygon(outline, {.fill = colour, .opacity = 0.1});
        svg.polygon(outline, {.stroke = colour, .dashed = true});
    }
    for (const Platform& platform : level.platforms) {
        std::vector<Point> path;
        path.reserve(platform.path.size());
        for (const Vec3 point : platform.path) {
            path.push_back(view.at(point));
        }
        svg.polygon(outline_of(view, platform.mesh.vertices, platform.path.front()),
                    {.fill = platform_ink, .stroke = ink, .opacity = 0.6});
        svg.polyline(path, {.stroke = platform_ink, .width = 1.5, .dashed = true});
    }
    for (const PropSpec& prop : level.props) {
        svg.polygon(outline_of(view, mesh_of(prop).vertices, prop.position, prop.rotation),
                    {.fill = prop_ink, .stroke = ink, .width = 0.5, .opacity = 0.8});
    }
}

/// Calls `draw(pixel, label)` at round values of the file's coordinate, between two pixels.
void for_each_mark(double from, double to, double zero, double step, const MapView& view,
                   const auto& draw) {
    const double first = std::ceil((from - zero) / view.pixels_per_metre / step);
    const double last = std::floor((to - zero) / view.pixels_per_metre / step);
    for (int i = 0; first + i <= last; ++i) {
        const double value = (first + i) * step + 0.0;
        draw(zero + value * view.pixels_per_metre, fmt::format("{:.10g}", value));
    }
}

void draw_axes(Svg& svg, const Rect& frame, const MapView& view, const Level& level) {
    const double right = frame.x + frame.width;
    const double bottom = frame.y + frame.height;
    const double step = round_step(std::max(frame.width, frame.height) / view.pixels_per_metre, 10);
    const Style rule{.stroke = ink, .width = 0.5, .opacity = 0.15};
    for_each_mark(frame.x, right, view.origin.x - level.origin[0] * view.pixels_per_metre, step,
                  view, [&](double x, const std::string& label) {
                      svg.line({x, frame.y}, {x, bottom}, rule);
                      svg.text({x, bottom + 14}, label, {.size = 10, .anchor = Anchor::middle});
                  });
    for_each_mark(frame.y, bottom, view.origin.y - level.origin[2] * view.pixels_per_metre, step,
                  view, [&](double y, const std::string& label) {
                      svg.line({frame.x, y}, {right, y}, rule);
                      svg.text({frame.x - 4, y + 3}, label, {.size = 10, .anchor = Anchor::end});
                  });
    svg.rect(frame, {.stroke = "#94a3b8"});
    svg.text({right - 4, bottom - 4}, "x", {.size = 11, .anchor = Anchor::end, .bold = true});
    svg.text({frame.x + 4, frame.y + 12}, "z", {.size = 11, .bold = true});
}

}  // namespace

MapView draw_map(Svg& svg, const Rect& frame, const Level& level, const Box& region) {
    const MapView view = view_of(frame, region);
    svg.begin_clip(frame);
    draw_relief(svg, frame, view, level.mesh, region.max.y);
    draw_things(svg, view, level);
    svg.end_clip();
    draw_axes(svg, frame, view, level);
    return view;
}

}  // namespace footfall::plot
