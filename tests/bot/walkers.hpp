#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "nav/mesh_cache.hpp"
#include "nav/navigators.hpp"
#include "sim/bots/pilot.hpp"

namespace footfall::test {

template <class T>
T value_of(Result<T> result) {
    REQUIRE_MESSAGE(result.has_value(), (result ? "" : result.error().message));
    return std::move(*result);
}

inline Level level_of(std::initializer_list<Box> boxes) {
    Level level;
    for (const Box& box : boxes) {
        add_box(level.mesh, box);
    }
    return level;
}

/// The defaults of the latest rules, with these keys changed.
inline Tuning tuning_with(std::initializer_list<std::pair<const char*, double>> keys = {}) {
    Tuning tuning = default_tuning();
    for (const auto& [name, value] : keys) {
        REQUIRE(set_named(name, tuning, value).has_value());
    }
    return tuning;
}

/// The scene with a script whose bots go to the place that they joined with. `more` is Lua too.
inline Scene with_errands(const Scene& scene, const std::string& more = "") {
    return value_of(with_script(scene, {{"game.lua", R"(
        state.player { to = "vec3" }
        function on.join(p, params) p.to = params.to end
        function bots.think(p) p:go_to(p.to) end
    )" + more}}));
}

struct Trip {
    Vec3 from;
    Vec3 to;
};

/// Bots that each make a trip in the simulation, in a scene from `with_errands`.
struct Walkers {
    Walkers(const Scene& scene, std::vector<Trip> all,
            std::shared_ptr<nav::MeshCache> meshes = nav::make_mesh_cache(),
            nav::UntilBuilt until_built = nav::UntilBuilt::wait)
        : simulator{scene}, world{make_world(scene, 1)}, trips{std::move(all)} {
        const NavigatorFactory navigators = nav::navigators(std::move(meshes), until_built);
        for (const auto& [from, to] : trips) {
            pilots.emplace_back(1, navigators);
            input.joins.push_back({.id = static_cast<PlayerId>(pilots.size()),
                                   .position = from,
                                   .params = {{"to", {to}}}});
        }
    }

    void step() {
        input.commands.clear();
        for (PlayerId id = 1; id <= pilots.size(); ++id) {
            input.commands.push_back(pilots[id - 1].command(simulator, world, id, output));
        }
        simulator.step(world, input);
        input.joins.clear();
        for (const Player& player : world.players) {
            set_bit(states, bit_number(player.state), true);
        }
    }

    bool has_arrived(std::size_t bot) const {
        const Player& player = world.players.at(bot);
        return player.grounded && length(player.position - trips[bot].to) < 0.5F;
    }

    /// Plays until all are at their destinations, or one has died. Calls `watch` after each tick.
    bool arrive_within(float seconds, const auto& watch) {
        for (float time = 0; time < seconds && !entered(State::dead);
             time += simulator.scene().tick_seconds()) {
            step();
            watch();
            std::size_t bot = 0;
            while (bot < trips.size() && has_arrived(bot)) {
                ++bot;
            }
            if (bot == trips.size()) {
                return true;
            }
        }
        return false;
    }

    bool arrive_within(float seconds) {
        return arrive_within(seconds, [] {});
    }

    bool entered(State state) const { return has_bit(states, bit_number(state)); }
    Vec3 place(std::size_t bot = 0) const { return world.players.at(bot).position; }

    Simulator simulator;
    World world;
    std::vector<Trip> trips;
    std::vector<Pilot> pilots;
    TickInput input;
    ScriptOutput output;
    Bits64 states{};
};

inline std::string text_of(Vec3 place) {
    return "(" + std::to_string(place.x) + ", " + std::to_string(place.y) + ", " +
           std::to_string(place.z) + ")";
}

}  // namespace footfall::test
