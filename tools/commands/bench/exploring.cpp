#include "tools/commands/bench/exploring.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "tools/commands/bench/race/arenas.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/explore/coverage.hpp"
#include "tools/lib/explore/search.hpp"
#include "tools/lib/report/checks.hpp"

namespace footfall::bench {

ExploreCost measure_exploring(double square_kilometres) {
    const double side = std::round(1000 * std::sqrt(square_kilometres));
    const Scene scene = make_scene(terrain_level(static_cast<int>(side)), default_tuning()).value();
    // All of it can be walked, so a sample of its vertices stands in for a navmesh.
    constexpr std::size_t stride = 37;
    const std::vector<Vec3>& vertices = scene.level->mesh.vertices;
    std::vector<explore::Patch> missed;
    for (std::size_t i = 0; i < vertices.size(); i += stride) {
        missed.push_back({vertices[i], 1});
    }
    const std::size_t patches = missed.size();
    const std::size_t allowed = patches / 20;

    ExploreCost cost{.square_kilometres = side * side / 1e6,
                     .threads = std::max(1U, std::thread::hardware_concurrency())};
    Simulator simulator{scene};
    explore::Search search{scene, {explore::world_at({}, simulator)}, {.threads = cost.threads}};
    cli::Progress progress{"Exploring", patches - allowed};
    while (missed.size() > allowed) {
        const report::Stopwatch stopwatch;
        search.play_round();
        cost.seconds += stopwatch.seconds();
        missed = missed_patches(missed, search.archive(), cost.threads);
        progress.set(std::min(patches - missed.size(), patches - allowed));
    }
    cost.ticks = search.ticks();
    cost.cells = search.archive().cells().size();
    return cost;
}

}  // namespace footfall::bench
