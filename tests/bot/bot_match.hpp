#pragma once

#include <vector>

#include "sim/tick/simulator.hpp"
#include "tools/bots/behavior/bot.hpp"

namespace footfall::test {

/// Bots on a bare simulator. They all join in the first tick.
struct BotMatch {
    BotMatch(const Scene& scene, bots::Behavior behavior, std::uint32_t count, std::uint64_t seed)
        : simulator{scene}, world{make_world(scene, seed)} {
        for (PlayerId id = 1; id <= count; ++id) {
            bots.emplace_back(behavior, seed);
            input.joins.push_back({id});
        }
    }

    void step() {
        input.commands.clear();
        for (PlayerId id = 1; id <= bots.size(); ++id) {
            input.commands.push_back(bots[id - 1].think(simulator.scene(), world, id));
        }
        simulator.step(world, input);
        input.joins.clear();
    }

    Simulator simulator;
    World world;
    std::vector<bots::Bot> bots;
    TickInput input;  ///< Holds the commands of the last tick.
};

}  // namespace footfall::test
