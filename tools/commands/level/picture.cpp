#include "tools/commands/level/picture.hpp"

#include <fmt/format.h>

#include "sim/math/angle.hpp"
#include "tools/importer/model.hpp"
#include "tools/lib/plot/map.hpp"

namespace footfall::commands {
namespace {

constexpr std::string_view spawn_ink = "#15803d";
constexpr std::string_view marker_ink = "#111827";

/// An indoor level is cut above its highest spawn point, so that its roof does not hide it.
Box region_to_show(const importer::LoadedLevel& loaded) {
    Box region = grown(loaded.tree->bounds(), 0.01F);
    std::size_t covered = 0;
    float highest_spawn = region.min.y;
    for (const Spawn& spawn : loaded.level.spawns) {
        const Vec3 head = spawn.position + upward(1);
        covered += loaded.tree->raycast(head, with_height(horizontal(head), region.max.y)) ? 1 : 0;
        highest_spawn = std::max(highest_spawn, spawn.position.y);
        region = including(region, spawn.position);
    }
    if (2 * covered > loaded.level.spawns.size()) {
        region.max.y = highest_spawn + 1.5F;
    }
    return region;
}

void draw_spawns(plot::Svg& svg, const plot::MapView& view, const std::vector<Spawn>& spawns) {
    const auto size = static_cast<float>((spawns.size() > 64 ? 3.5 : 8) / view.pixels_per_metre);
    for (const Spawn& spawn : spawns) {
        const auto toward = [&](float turn) {
            return view.at(spawn.position + heading(spawn.yaw + turn, 0) * size);
        };
        svg.polygon(std::array{toward(0), toward(145), toward(-145)}, {.fill = spawn_ink});
    }
}

/// Spawn points and volumes have pictures of their own. Many labels would hide the map.
void draw_empties(plot::Svg& svg, const plot::MapView& view, const Level& level) {
    constexpr std::size_t most_labels = 64;
    std::vector<const Marker*> empties;
    for (const Marker& marker : level.markers) {
        const importer::Role role = importer::role_of(marker.name);
        if (role != importer::Role::spawn && role != importer::Role::trigger &&
            role != importer::Role::kill) {
            empties.push_back(&marker);
        }
    }
    for (const Marker* empty : empties) {
        const plot::Point at = view.at(empty->position);
        svg.rect({at.x - 2.5, at.y - 2.5, 5, 5}, {.fill = marker_ink});
        if (empties.size() <= most_labels) {
            svg.text({at.x + 6, at.y + 4}, empty->name, {.size = 11});
        }
    }
}

void draw_legend(plot::Svg& svg, plot::Point at) {
    for (const auto& [label, colour] : {std::pair{"spawn point", spawn_ink},
                                        {"trigger", plot::trigger_ink},
                                        {"kill volume", plot::kill_ink},
                                        {"platform", plot::platform_ink},
                                        {"prop", plot::prop_ink},
                                        {"marker", marker_ink}}) {
        svg.rect({at.x, at.y - 10, 10, 10}, {.fill = colour});
        svg.text({at.x + 15, at.y}, label);
        at.x += 105;
    }
    svg.text(at, "Floors: blue is low, sand is high.");
}

}  // namespace

std::string picture_of(const importer::LoadedLevel& loaded, std::string_view title,
                       const std::optional<NavmeshReport>& navmesh) {
    const Box region = region_to_show(loaded);
    const Vec3 size = region.max - region.min;
    const plot::Rect frame{70, 44, 860,
                           std::round(std::clamp(860.0 * size.z / size.x, 300., 1000.))};
    plot::Svg svg{frame.x + frame.width + 30, frame.y + frame.height + (navmesh ? 80 : 60)};
    svg.text({frame.x, 28}, title, {.size = 17, .bold = true});
    if (region.max.y < loaded.tree->bounds().max.y) {
        svg.text({frame.x + frame.width, 28},
                 fmt::format("cut at y = {:.1f}", region.max.y + loaded.level.origin[1]),
                 {.anchor = plot::Anchor::end});
    }
    const plot::MapView view = draw_map(svg, frame, loaded.level, region);
    svg.begin_clip(frame);
    if (navmesh) {
        draw_navmesh(svg, view, *navmesh);
    }
    draw_spawns(svg, view, loaded.level.spawns);
    draw_empties(svg, view, loaded.level);
    for (const Volume& volume : loaded.level.volumes) {
        const Box box = bounds_of(volume.mesh);
        svg.text(view.at(lerp(box.min, box.max, 0.5F)), volume.name,
                 {.size = 11, .anchor = plot::Anchor::middle});
    }
    svg.end_clip();
    draw_legend(svg, {frame.x, frame.y + frame.height + 42});
    if (navmesh) {
        draw_navmesh_legend(svg, {frame.x, frame.y + frame.height + 62});
    }
    return svg.document();
}

}  // namespace footfall::commands
