#pragma once

#include "sim/tick/simulator.hpp"
#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// A scenario in play. The scenario must outlive it.
class Match {
public:
    /// Loads the scenario's level. `overrides` change the scenario's own tuning.
    static Result<Match> start(const Scenario& scenario,
                               const tuning::TuningChanges& overrides = {});

    /// The same on a level that is already loaded.
    static Result<Match> start(const Scenario& scenario, const Tuning& tuning,
                               importer::LoadedLevel level);

    bool at_end() const { return world_.tick == scenario_->ticks; }
    void step();

    const Scene& scene() const { return simulator_.scene(); }
    const World& world() const { return world_; }
    /// What the last `step` played.
    const TickInput& input() const { return input_; }

private:
    /// One player, and how far it is through its script.
    struct Actor {
        const Part* part = nullptr;
        Join join;
        std::optional<bots::Bot> bot;
        std::size_t next_change = 0;
        std::array<float, 2> move{};
        std::array<float, 2> look{};
        std::uint32_t held = 0;
        std::uint8_t rewind = 0;

        bool present(std::uint64_t tick) const;
        Command scripted(std::uint64_t tick);
    };

    Match(const Scenario& scenario, const Scene& scene);
    Result<> cast();
    void face_as_spawned();

    const Scenario* scenario_;
    Simulator simulator_;
    World world_;
    TickInput input_;
    std::vector<Actor> actors_;  ///< The player with id i is at i - 1.
};

}  // namespace footfall::scenario
