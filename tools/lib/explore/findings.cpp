#include "tools/lib/explore/findings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "sim/rules/game/markers.hpp"

namespace footfall::explore {
namespace {

/// In cells' sides: places that are nearer than this to one another belong to one finding.
constexpr float escape_spacing = 4;
constexpr float trap_spacing = 2;
constexpr float way_back_distance = 4;

/// Single-linkage clusters, as lists of indices.
std::vector<std::vector<std::size_t>> clusters_of(const std::vector<Vec3>& places, float spacing) {
    const auto key_of = [&](Vec3 place, int right, int back) {
        return std::pair{static_cast<int>(std::floor(place.x / spacing)) + right,
                         static_cast<int>(std::floor(place.z / spacing)) + back};
    };
    std::map<std::pair<int, int>, std::vector<std::size_t>> grid;
    for (std::size_t i = 0; i < places.size(); ++i) {
        grid[key_of(places[i], 0, 0)].push_back(i);
    }
    std::vector<std::vector<std::size_t>> clusters;
    std::vector<bool> is_taken(places.size());
    for (std::size_t seed = 0; seed < places.size(); ++seed) {
        if (is_taken[seed]) {
            continue;
        }
        is_taken[seed] = true;
        std::vector<std::size_t>& cluster = clusters.emplace_back(1, seed);
        for (std::size_t next = 0; next < cluster.size();) {
            const Vec3 place = places[cluster[next++]];
            for (int side = 0; side < 9; ++side) {
                for (const std::size_t other : grid[key_of(place, side % 3 - 1, side / 3 - 1)]) {
                    if (!is_taken[other] && length(places[other] - place) <= spacing) {
                        is_taken[other] = true;
                        cluster.push_back(other);
                    }
                }
            }
        }
    }
    return clusters;
}

/// The first that a box meets as it grows from there.
std::string object_near(const Scene& scene, Vec3 place) {
    const std::optional<ObjectNames>& names = scene.level->objects.value;
    std::vector<std::uint32_t> triangles;
    for (float reach = 0.05F; names && triangles.empty() && reach < 4; reach *= 1.5F) {
        scene.tree->gather(grown({place, place}, reach), triangles);
    }
    if (triangles.empty()) {
        return {};
    }
    const auto object =
        std::ranges::upper_bound(names->solids, triangles.front(), {}, &SolidObject::end);
    return object != names->solids.end() ? object->name : "";
}

/// One finding for each cluster, at the place with the quickest arrival.
std::vector<Finding> merged(const Archive& archive, FindingKind kind,
                            const std::vector<Vec3>& places, const std::vector<ArrivalId>& arrivals,
                            const std::vector<std::vector<std::size_t>>& clusters) {
    std::vector<Finding> findings;
    for (const std::vector<std::size_t>& cluster : clusters) {
        const std::size_t first = std::ranges::min(
            cluster, {}, [&](std::size_t i) { return archive.arrival(arrivals[i]).route_ticks; });
        Finding& finding = findings.emplace_back();
        finding.kind = kind;
        finding.position = places[first];
        finding.name = object_near(archive.scene(), places[first]);
        finding.arrival = arrivals[first];
        for (const std::size_t i : cluster) {
            finding.places.push_back(places[i]);
        }
    }
    return findings;
}

std::vector<Finding> escapes_of(const Search& search) {
    std::vector<Vec3> places;
    std::vector<ArrivalId> arrivals;
    for (const auto& [square, fall] : search.falls()) {
        places.push_back(fall.exit);
        arrivals.push_back(fall.arrival);
    }
    const Archive& archive = search.archive();
    // A player who goes over a wall can touch any sill on the way down, and leave from there.
    std::vector<Vec3> flattened = places;
    for (Vec3& place : flattened) {
        place.y /= 3;
    }
    return merged(archive, FindingKind::escape, places, arrivals,
                  clusters_of(flattened, escape_spacing * archive.cell_size()));
}

/// A cell of the main area on the way to the trap, at some distance so that a fence around the trap
/// leaves it free. Failing that, the nearest cell that is in the main area.
Vec3 way_back_from(const Finding& trap, const Archive& archive, const Regions& regions) {
    const std::vector<Cell>& cells = archive.cells();
    const auto is_fit = [&](CellId id) {
        return id != none && regions.is_main[id] && cells[id].spot.support == 0;
    };
    const auto rank = [&](CellId id) {
        const float distance = length(cells[id].spot.position - trap.position);
        return std::fabs(distance - way_back_distance * archive.cell_size());
    };
    Driver driver{archive.scene(), lone_player};
    const std::vector<ArrivalId> route = archive.route_to(trap.arrival);
    std::vector<CellId> fit;
    archive.restore(route.front(), driver);
    for (const ArrivalId id : route) {
        for (const Step& step : archive.arrival(id).steps) {
            driver.play(step, [] { return true; });
            fit.push_back(driver.player().grounded ? archive.find(spot_of(driver.player())) : none);
        }
    }
    std::erase_if(fit, std::not_fn(is_fit));
    for (CellId id = 0, count = fit.empty() ? static_cast<CellId>(cells.size()) : 0; id < count;
         ++id) {
        if (regions.is_main[id]) {
            fit.push_back(id);
        }
    }
    return cells[std::ranges::min(fit, {}, rank)].spot.position;
}

std::vector<Finding> traps_of(const Archive& archive, const Regions& regions,
                              std::vector<Vec3>& doubtful) {
    const std::vector<Cell>& cells = archive.cells();
    std::vector<CellId> ids;
    for (const DeadEnd& dead_end : regions.dead_ends) {
        if (is_confirmed(dead_end, cells)) {
            ids.insert(ids.end(), dead_end.bottom.begin(), dead_end.bottom.end());
        } else if (mean_tries(dead_end, cells) >= doubtful_tries) {
            doubtful.push_back(cells[dead_end.bottom.front()].spot.position);
        }
    }
    std::vector<Vec3> places;
    std::vector<ArrivalId> arrivals;
    for (const CellId id : ids) {
        places.push_back(cells[id].spot.position);
        arrivals.push_back(cells[id].fastest);
    }
    const auto clusters = clusters_of(places, trap_spacing * archive.cell_size());
    std::vector<Finding> traps = merged(archive, FindingKind::trap, places, arrivals, clusters);
    for (std::size_t i = 0; i < traps.size(); ++i) {
        for (const std::size_t member : clusters[i]) {
            traps[i].cells.push_back(ids[member]);
        }
        std::ranges::sort(traps[i].cells);
        traps[i].way_back = way_back_from(traps[i], archive, regions);
    }
    return traps;
}

void add_unreached_triggers(const Search& search, std::vector<Finding>& findings) {
    const std::vector<Volume>& volumes = search.archive().scene().level->volumes;
    for (std::size_t i = 0; i < volumes.size(); ++i) {
        if (volumes[i].kind == VolumeKind::trigger && !search.entered()[i]) {
            const Vec3 place = bottom_of(bounds_of(volumes[i].mesh));
            findings.push_back({FindingKind::unreached, place, volumes[i].name, {place}});
        }
    }
}

/// Where all spawn points lead one way into the main area, nobody is meant to come back to them.
void add_unreached_spawns(const Search& search, const Regions& regions,
                          std::vector<Finding>& findings) {
    const Archive& archive = search.archive();
    const Level& level = *archive.scene().level;
    const std::vector<CellId>& starts = search.start_cells();
    const bool main_has_spawns =
        std::ranges::any_of(starts, [&](CellId id) { return id != none && regions.is_main[id]; });
    const std::optional<ObjectNames>& names = level.objects.value;
    const bool are_named = names && !names->spawns.empty();
    std::vector<Vec3> unnamed;
    std::vector<CellId> near;
    for (std::size_t i = 0; i < level.spawns.size(); ++i) {
        const Vec3 place = level.spawns[i].position;
        if (starts[i] != none) {
            const Vec3 floor = archive.cells()[starts[i]].spot.position;
            archive.gather(floor, 1.5F * archive.cell_size(), archive.cell_size() / 2, near);
            const auto leads_here = [&](CellId id) {
                return regions.from_main[id] && archive.is_clear(floor, archive.cells()[id].spot);
            };
            if (regions.from_main[starts[i]] || std::ranges::any_of(near, leads_here) ||
                (!main_has_spawns && regions.to_main[starts[i]])) {
                continue;
            }
        }
        if (are_named) {
            findings.push_back({FindingKind::unreached, place, names->spawns[i], {place}, true});
        } else {
            unnamed.push_back(place);
        }
    }
    for (const auto& cluster : clusters_of(unnamed, 2 * escape_spacing * archive.cell_size())) {
        findings.push_back({FindingKind::unreached, unnamed[cluster.front()], "spawn", {}, true});
        for (const std::size_t i : cluster) {
            findings.back().places.push_back(unnamed[i]);
        }
    }
}

}  // namespace

Findings findings_of(const Search& search) {
    const Archive& archive = search.archive();
    const std::vector<Cell>& cells = archive.cells();
    const Regions regions = find_regions(cells, search.start_cells());
    const auto untried = static_cast<std::size_t>(std::ranges::count(cells, 0U, &Cell::tries));
    Findings findings{.list = escapes_of(search), .is_thorough = untried * 100 < cells.size()};
    std::ranges::move(traps_of(archive, regions, findings.doubtful),
                      std::back_inserter(findings.list));
    std::ranges::stable_sort(findings.list, {}, [&](const Finding& finding) {
        return std::pair{finding.kind, archive.arrival(finding.arrival).route_ticks};
    });
    add_unreached_triggers(search, findings.list);
    if (findings.is_thorough) {
        add_unreached_spawns(search, regions, findings.list);
    }
    return findings;
}

}  // namespace footfall::explore
