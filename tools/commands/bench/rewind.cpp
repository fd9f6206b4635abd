#include "tools/commands/bench/rewind.hpp"

#include <cassert>
#include <deque>

#include "client/core/predictor.hpp"
#include "tools/commands/bench/race/race.hpp"

namespace footfall::bench {

double measure_rewind(const Workload& workload) {
    constexpr std::size_t ticks_ahead = 12;
    World world = make_world(workload.scene, 1);
    TickInput arrival{.commands = workload.commands.front()};
    for (const Vec3 start : workload.starts) {
        arrival.joins.push_back({static_cast<PlayerId>(arrival.joins.size() + 1), start});
    }
    Simulator{workload.scene}.step(world, arrival);
    world.trails.clear();

    client::Predictor predictor{workload.scene, std::move(world), 1};
    std::deque<client::Truth> past;
    double seconds = 0;
    double rewinds = 0;
    for (const std::vector<Command>& commands : workload.commands) {
        predictor.advance(commands.front());
        past.push_back({predictor.world().tick, predictor.newest().own, predictor.newest().throws});
        if (past.size() > ticks_ahead) {
            past.front().own.health -= static_cast<float>(++rewinds / 1000);
            const double start = processor_seconds();
            [[maybe_unused]] const client::Agreement agreement = predictor.reconcile(past.front());
            seconds += processor_seconds() - start;
            assert(agreement != client::Agreement::as_predicted &&
                   agreement != client::Agreement::restarted);
            past.pop_front();
        }
    }
    return 1e6 * seconds / rewinds;
}

}  // namespace footfall::bench
