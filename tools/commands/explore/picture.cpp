#include "tools/commands/explore/picture.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "tools/lib/plot/map.hpp"

namespace footfall::explore {
namespace {

constexpr std::string_view reached_ink = "#16a34a";
constexpr std::string_view missed_ink = "#111827";
constexpr auto finding_inks = std::to_array<std::string_view>({"#e11d48", "#ea580c", "#7c3aed"});
constexpr std::string_view intended_ink = "#64748b";
/// Dots are on a grid of at least this many pixels, which bounds the picture's size.
constexpr double least_pitch = 4;

/// An indoor level is cut above the highest place that players reach, to take off its roof.
Box region_to_show(const Archive& archive) {
    Box region = grown(archive.scene().tree->bounds(), 1);
    Box reached;
    for (const Cell& cell : archive.cells()) {
        reached = including(reached, cell.spot.position);
    }
    if (!archive.cells().empty()) {
        region.max.y = std::min(region.max.y, reached.max.y + 1);
    }
    return region;
}

/// One path, so that squares which overlap are no darker.
void draw_dots(plot::Svg& svg, const plot::MapView& view, double side, const auto& things,
               auto position_of, const plot::Style& style) {
    std::set<std::pair<long, long>> squares;
    for (const auto& thing : things) {
        const plot::Point at = view.at(position_of(thing));
        squares.emplace(std::lround(at.x / least_pitch), std::lround(at.y / least_pitch));
    }
    std::string data;
    for (const auto& [column, row] : squares) {
        data += fmt::format("M{0:.0f} {1:.0f}h{2}v{2}h-{2}z",
                            static_cast<double>(column) * least_pitch - side / 2,
                            static_cast<double>(row) * least_pitch - side / 2, std::lround(side));
    }
    svg.path(data, style);
}

void draw_findings(plot::Svg& svg, const plot::MapView& view, const Outcome& outcome) {
    std::size_t number = 0;
    for (const Entry& entry : outcome.entries) {
        const std::string_view colour =
            entry.is_intended() ? intended_ink
                                : finding_inks.at(static_cast<std::size_t>(entry.finding.kind));
        draw_dots(svg, view, least_pitch, entry.finding.places, std::identity{}, {.fill = colour});
        const plot::Point at = view.at(entry.finding.position);
        svg.circle(at, entry.is_intended() ? 5 : 9, {.fill = colour, .stroke = "white"});
        if (!entry.is_intended()) {
            svg.text({at.x, at.y + 4}, std::to_string(++number),
                     {.size = 11, .colour = "white", .anchor = plot::Anchor::middle, .bold = true});
        }
    }
}

void draw_key(plot::Svg& svg, plot::Point at) {
    for (const auto& [label, colour] : {std::pair{"reached", reached_ink},
                                        {"missed navmesh", missed_ink},
                                        {"escape", finding_inks[0]},
                                        {"trap", finding_inks[1]},
                                        {"unreached", finding_inks[2]},
                                        {"intended", intended_ink}}) {
        svg.rect({at.x, at.y - 10, 10, 10}, {.fill = colour});
        svg.text({at.x + 15, at.y}, label);
        at.x += 135;
    }
}

}  // namespace

std::string coverage_map(const Outcome& outcome, const Archive& archive) {
    const Box region = region_to_show(archive);
    const Vec3 size = region.max - region.min;
    const plot::Rect frame{70, 44, 860,
                           std::round(std::clamp(860.0 * size.z / size.x, 300., 1000.))};
    plot::Svg svg{frame.x + frame.width + 30, frame.y + frame.height + 60};
    svg.text({frame.x, 28}, outcome.level_name, {.size = 17, .bold = true});
    if (outcome.coverage) {
        svg.text({frame.x + frame.width, 28},
                 fmt::format("{:.1f} % of the navmesh", 100 * *outcome.coverage),
                 {.anchor = plot::Anchor::end});
    }
    const plot::MapView view = draw_map(svg, frame, *archive.scene().level, region);
    svg.begin_clip(frame);
    draw_dots(svg, view, std::max(least_pitch, 1.5 * archive.cell_size() * view.pixels_per_metre),
              archive.cells(), [](const Cell& cell) { return cell.spot.position; },
              {.fill = reached_ink, .opacity = 0.3});
    draw_dots(svg, view, least_pitch, outcome.missed,
              [](const Patch& patch) { return patch.position; }, {.fill = missed_ink});
    draw_findings(svg, view, outcome);
    svg.end_clip();
    draw_key(svg, {frame.x, frame.y + frame.height + 42});
    return svg.document();
}

}  // namespace footfall::explore
