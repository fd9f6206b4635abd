#include "tools/commands/bench/server_stages.hpp"

#include "tools/commands/bench/loopback.hpp"

namespace footfall::bench {

Result<std::vector<StageCost>> measure_stages(const Scene& scene, std::size_t ticks) {
    const auto cost = [&](std::string_view name, std::chrono::nanoseconds time) {
        return StageCost{name, static_cast<double>(time.count()) / 1000 /
                                   static_cast<double>(ticks * stage_players)};
    };
    return Loopback::open({.scene = scene, .players_each = stage_players, .times_stages = true})
        .and_then([&](const std::unique_ptr<Loopback>& loopback) {
            for (std::size_t i = 0; i < ticks; ++i) {
                loopback->tick();
            }
            return loopback->totals();
        })
        .map([&](const ServerTotals& totals) {
            const server::StageTimes& stages = totals.stages;
            return std::vector{cost("receive", totals.arriving + stages.receive),
                               cost("simulate", stages.simulate),
                               cost("encode", stages.encode),
                               cost("encrypt", stages.send - totals.queueing),
                               cost("send", totals.queueing + totals.flushing),
                               cost("record", stages.record)};
        });
}

}  // namespace footfall::bench
