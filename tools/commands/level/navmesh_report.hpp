#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "nav/navmesh.hpp"
#include "tools/importer/load.hpp"
#include "tools/lib/plot/map.hpp"

namespace footfall::commands {

/// A level's navmesh, and how its spawn points lie on it.
struct NavmeshReport {
    std::shared_ptr<const nav::NavMesh> mesh;
    std::vector<bool> reached;  ///< For each polygon, whether a spawn point leads to it.
    double area = 0;
    double reached_area = 0;
    std::array<std::size_t, nav::link_kind_names.size()> links{};  ///< From reached polygons.
    /// Spawn points outside the largest group of them in which each leads to every other.
    std::vector<std::size_t> cut_off_spawns;
    std::vector<std::string> warnings;
};

Result<NavmeshReport> report_navmesh(const importer::LoadedLevel& loaded, const Tuning& tuning);

nlohmann::ordered_json json_of(const NavmeshReport& report);
std::string summary_of(const NavmeshReport& report);
std::string links_of(const NavmeshReport& report);

/// The polygons that spawn points lead to and their links, the lowest first.
void draw_navmesh(plot::Svg& svg, const plot::MapView& view, const NavmeshReport& report);
void draw_navmesh_legend(plot::Svg& svg, plot::Point at);

}  // namespace footfall::commands
