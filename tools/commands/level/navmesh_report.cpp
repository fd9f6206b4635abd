#include "tools/commands/level/navmesh_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>
#include <unordered_map>

#include "nav/query.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::commands {
namespace {

constexpr std::string_view mesh_ink = "#0d9488";
constexpr std::array<std::string_view, nav::link_kind_names.size()> link_inks{"#ea580c", "#2563eb",
                                                                              "#c026d3", "#713f12"};
/// Beyond these the picture would be of no use, and slow to open.
constexpr std::size_t most_drawn_polygons = 100'000;
constexpr std::size_t most_drawn_links = 20'000;

/// Two places lead to each other exactly if they lead to the same polygons.
std::vector<std::size_t> cut_off(const NavmeshReport& report, std::span<const Vec3> spawns) {
    nav::Query query{report.mesh};
    std::vector<std::size_t> groups(spawns.size());
    std::unordered_map<std::size_t, std::size_t> sizes{{0, 0}};
    std::unordered_map<nav::PolygonId, std::size_t> known;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        if (const std::optional<nav::Place> place = query.nearest(spawns[i])) {
            const auto [entry, is_new] = known.try_emplace(place->polygon);
            if (is_new) {
                entry->second =
                    std::hash<std::vector<bool>>{}(report.mesh->reached_from(spawns.subspan(i, 1)));
            }
            ++sizes[groups[i] = entry->second];
        }
    }
    const auto largest =
        std::ranges::max_element(groups, {}, [&](std::size_t group) { return sizes.at(group); });
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        if (groups[i] != *largest || groups[i] == 0) {
            others.push_back(i);
        }
    }
    return others;
}

}  // namespace

Result<NavmeshReport> report_navmesh(const importer::LoadedLevel& loaded, const Tuning& tuning) {
    const Result<std::shared_ptr<const nav::NavMesh>> mesh =
        make_scene(loaded.level, tuning, default_tick_rate, loaded.tree)
            .and_then([](const Scene& scene) {
                return nav::build_navmesh(scene, {.threads = std::thread::hardware_concurrency()});
            });
    if (!mesh) {
        return fail(mesh.error());
    }
    std::vector<Vec3> spawns;
    spawns.reserve(loaded.level.spawns.size());
    for (const Spawn& spawn : loaded.level.spawns) {
        spawns.push_back(spawn.position);
    }
    NavmeshReport report{.mesh = *mesh, .reached = (*mesh)->reached_from(spawns)};
    for (std::size_t i = 0; i < report.reached.size(); ++i) {
        report.area += report.mesh->polygons()[i].area;
        report.reached_area += report.reached[i] ? report.mesh->polygons()[i].area : 0;
    }
    for (const nav::Link& link : report.mesh->links()) {
        report.links.at(static_cast<std::size_t>(link.kind)) += report.reached[link.from_polygon];
    }
    report.cut_off_spawns = cut_off(report, spawns);
    if (!report.mesh->covers_level()) {
        report.warnings.push_back(
            fmt::format("the navmesh has at most {} tiles, so it covers only the part of the level "
                        "around the spawn points",
                        io::with_commas(nav::max_tiles)));
    }
    if (!report.cut_off_spawns.empty()) {
        const Vec3 first = spawns[report.cut_off_spawns.front()];
        const std::array<double, 3>& origin = loaded.level.origin;
        report.warnings.push_back(
            fmt::format("the navmesh has no way both to and from {} of the {}, such as the one at "
                        "({:.1f}, {:.1f}, {:.1f})",
                        report.cut_off_spawns.size(), io::counted(spawns.size(), "spawn point"),
                        first.x + origin[0], first.y + origin[1], first.z + origin[2]));
    }
    return report;
}

nlohmann::ordered_json json_of(const NavmeshReport& report) {
    nlohmann::ordered_json json;
    json["polygons"] = report.mesh->polygons().size();
    json["area"] = std::round(report.area * 10) / 10;
    json["reached_area"] = std::round(report.reached_area * 10) / 10;
    for (std::size_t kind = 0; kind < report.links.size(); ++kind) {
        json["links"][std::string{nav::link_kind_names.at(kind)}] = report.links.at(kind);
    }
    json["cut_off_spawns"] = report.cut_off_spawns;
    json["covers_level"] = report.mesh->covers_level();
    json["warnings"] = report.warnings;
    return json;
}

std::string summary_of(const NavmeshReport& report) {
    return fmt::format("{} over {} m2, of which the spawn points lead to {} m2",
                       io::counted(report.mesh->polygons().size(), "polygon"),
                       io::with_commas(std::llround(report.area)),
                       io::with_commas(std::llround(report.reached_area)));
}

std::string links_of(const NavmeshReport& report) {
    std::string text;
    for (std::size_t kind = 0; kind < report.links.size(); ++kind) {
        text += (kind == 0 ? "" : ", ") +
                io::counted(report.links.at(kind), nav::link_kind_names.at(kind));
    }
    return text;
}

void draw_navmesh(plot::Svg& svg, const plot::MapView& view, const NavmeshReport& report) {
    std::vector<const nav::Polygon*> shown;
    for (std::size_t i = 0; i < report.reached.size() && shown.size() < most_drawn_polygons; ++i) {
        if (report.reached[i]) {
            shown.push_back(&report.mesh->polygons()[i]);
        }
    }
    std::ranges::stable_sort(shown, {}, [](const nav::Polygon* one) { return one->corners[0].y; });
    std::vector<plot::Point> points;
    for (const nav::Polygon* polygon : shown) {
        points.clear();
        for (const Vec3 corner : polygon->corners) {
            points.push_back(view.at(corner));
        }
        svg.polygon(points, {.fill = "#5eead4", .stroke = mesh_ink, .width = 0.6, .opacity = 0.45});
    }
    std::size_t drawn = 0;
    for (const nav::Link& link : report.mesh->links()) {
        if (report.reached[link.from_polygon] && drawn++ < most_drawn_links) {
            const std::string_view ink = link_inks.at(static_cast<std::size_t>(link.kind));
            svg.line(view.at(link.from), view.at(link.to), {.stroke = ink, .width = 1.2});
            svg.circle(view.at(link.to), 1.8, {.fill = ink});
        }
    }
}

void draw_navmesh_legend(plot::Svg& svg, plot::Point at) {
    const auto entry = [&](std::string_view label, std::string_view ink) {
        svg.rect({at.x, at.y - 10, 10, 10}, {.fill = ink});
        svg.text({at.x + 15, at.y}, label);
        at.x += 105;
    };
    entry("navmesh", mesh_ink);
    for (std::size_t kind = 0; kind < link_inks.size(); ++kind) {
        entry(nav::link_kind_names.at(kind), link_inks.at(kind));
    }
    svg.text(at, "A link ends at its dot.");
}

}  // namespace footfall::commands
