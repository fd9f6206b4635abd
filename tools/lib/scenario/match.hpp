#pragma once

#include "sim/bots/pilot.hpp"
#include "sim/tick/simulator.hpp"
#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// A scenario in play. The scenario must outlive it. Input for ticks that are yet to be played may
/// be added to its parts meanwhile.
class Match {
public:
    /// Refuses a player whose position cannot be played.
    static Result<Match> start(const Scenario& scenario);

    bool at_end() const { return world_.tick == scenario_->end_tick(); }
    void step();

    const Scene& scene() const { return simulator_.scene(); }
    const World& world() const { return world_; }
    /// What the last `step` played.
    const TickInput& input() const { return input_; }
    /// Of the bots' thoughts before that tick, and of the tick.
    const ScriptOutput& script_output() const { return output_; }

private:
    /// One player, and how far it is through its script.
    struct Actor {
        const Part* part = nullptr;
        Join join;
        std::optional<bots::Bot> bot;
        std::optional<Pilot> pilot;  ///< In place of `bot`, for the behaviour `game`.
        std::size_t next_change = 0;
        std::array<float, 2> move{};
        std::array<float, 2> look{};
        std::uint32_t held = 0;
        std::uint8_t rewind = 0;

        Command scripted(std::uint64_t tick);
    };

    explicit Match(const Scenario& scenario);
    Result<> pose_props();
    Result<> cast();
    Actor& actor_of(PlayerId player);
    void face_as_spawned();
    Command command_of(Actor& actor);

    const Scenario* scenario_;
    Simulator simulator_;
    World world_;
    TickInput input_;
    std::vector<Actor> actors_;  ///< In id order.
    NavigatorFactory navigators_;
    NpcPilots npcs_;
    std::size_t next_message_ = 0;
    ScriptOutput output_;
};

}  // namespace footfall::scenario
