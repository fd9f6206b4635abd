#pragma once

// A script's bots and NPCs. They are no part of the tick: the goals that `bots.think` sets become
// ordinary commands, which are recorded like a person's.

#include <map>

#include "sim/bots/gunner.hpp"
#include "sim/bots/walker.hpp"
#include "sim/script/output.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall {

inline constexpr std::uint32_t thoughts_a_second = 5;

/// Adds one call's failures and printed lines to those of others, up to the usual limits.
void append(ScriptOutput& to, const ScriptOutput& from);

/// Drives one player. The same seed, the same worlds and the same navmesh give the same commands.
class Pilot {
public:
    /// Pilots may share a seed: their players' ids set them apart.
    explicit Pilot(std::uint64_t seed, NavigatorFactory navigators = {})
        : seed_{seed}, navigators_{std::move(navigators)} {}

    /// Call once before each tick, with the server's world or with what a client sees. The command
    /// is empty while `self` is not in it. What the script says is added to `output`.
    Command command(Simulator& simulator, const World& world, PlayerId self, ScriptOutput& output);

    /// Drops its goals and its memory, which mean nothing under another script.
    void forget() { *this = Pilot{seed_, std::move(navigators_)}; }

private:
    void think_if_due(Simulator& simulator, const World& world, ScriptOutput& output);
    Command pursue_goals(const Scene& scene, const World& world, const Player& self,
                         ScriptOutput& output);
    BotStep travel(const Scene& scene, const World& world, const Player& self, const Errand& errand,
                   ScriptOutput& output);

    std::uint64_t seed_;
    NavigatorFactory navigators_;
    std::unique_ptr<Navigator> navigator_;  ///< From its first destination until it dies.
    PlayerId self_ = 0;
    Random random_{0};
    std::uint32_t thought_wait_ = 0;
    BotMind mind_;
    Walker walker_;
    Gunner gunner_;
    float look_ = 0;
    std::uint32_t held_ = 0;
};

/// Drives all of a world's NPCs. Like their memories, it starts afresh after a resume.
class NpcPilots {
public:
    NpcPilots() = default;
    explicit NpcPilots(NavigatorFactory navigators) : navigators_{std::move(navigators)} {}

    /// Drops all goals and memories, which mean nothing in another scene.
    void forget() { pilots_.clear(); }

    /// Call once before each `Simulator::step`. It replaces `input.npc_commands`, and allocates
    /// only for an NPC's first steps.
    void steer(Simulator& simulator, const World& world, TickInput& input, ScriptOutput& output);

private:
    NavigatorFactory navigators_;
    std::map<PlayerId, Pilot> pilots_;
};

}  // namespace footfall
