#include "tools/commands/bench/bodies.hpp"

#include <fmt/format.h>

#include "tools/commands/bench/race/arenas.hpp"
#include "tools/commands/bench/race/heaps.hpp"

namespace footfall::bench {

std::vector<HeapCost> measure_heaps(std::size_t ticks) {
    std::vector<HeapCost> heaps;
    for (const int side : {5, 8}) {
        const Workload first =
            heap_workload(side, Rules{first_rules_version}, warm_up_ticks + ticks);
        const Workload latest = heap_workload(side, Rules{}, warm_up_ticks + ticks);
        const std::vector<Lap> laps = race({{{&latest, bullet_heap_contender},
                                             {&first, heap_contender},
                                             {&latest, heap_contender}}});
        heaps.push_back({latest.starts.size(), laps[0], laps[1], laps[2]});
    }
    return heaps;
}

PlatformCost measure_platform(std::size_t ticks) {
    const Level hills = terrain_level(80);
    const Workload fixed =
        make_workload(make_scene(hills, default_tuning()).value(),
                      {.players = 64, .square_metres_each = 25}, warm_up_ticks + ticks);
    Level ferry{.platforms = {{hills.mesh, {{0, 0, 0}, {100, 0, 0}}, 2, 5}}};
    add_quad(ferry.mesh, {-200, -10, -200}, {-200, -10, 200}, {200, -10, 200}, {200, -10, -200});
    Workload moving = fixed;
    moving.scene = make_scene(std::move(ferry), default_tuning()).value();
    const std::vector<Lap> laps = race({{{&fixed, tick_contender}, {&moving, tick_contender}}});
    return {fixed.starts.size(), hills.mesh.triangles.size(), laps[0], laps[1]};
}

void print_heaps(const std::vector<HeapCost>& heaps) {
    fmt::print("\nA falling heap, in ms a tick:\n{:>8}{:>10}{:>10}{:>10}\n", "crates", "Bullet",
               fmt::format("rules {}", first_rules_version),
               fmt::format("rules {}", latest_rules_version));
    for (const HeapCost& heap : heaps) {
        fmt::print(
            "{:>8}{:>10.2f}{:>10.2f}{:>10.2f}   {:.1f} times as fast as rules {}, in {:.2f} of "
            "Bullet's time\n",
            heap.crates, heap.milliseconds(heap.bullet), heap.milliseconds(heap.first_rules),
            heap.milliseconds(heap.latest), heap.speedup(), first_rules_version,
            heap.against_bullet());
    }
}

void print_platform(const PlatformCost& cost) {
    fmt::print(
        "On a moving platform of {} triangles, a tick of {} players takes {:.2f} times as long as "
        "on the same mesh fixed.\n",
        cost.triangles, cost.players, cost.ratio());
}

}  // namespace footfall::bench
