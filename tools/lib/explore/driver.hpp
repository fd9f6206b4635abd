#pragma once

// One player, played command by command while everyone else stands still.

#include <optional>
#include <span>
#include <vector>

#include "sim/tick/simulator.hpp"

namespace footfall::explore {

/// A command that lasts for some ticks. Its presses are in the first of them only.
struct Step {
    Command command;
    std::uint32_t ticks = 1;
};

using Steps = std::vector<Step>;

Steps steps_of(std::span<const Command> commands);
std::uint32_t ticks_of(std::span<const Step> steps);

/// How a match begins, as a scenario can say it.
struct Start {
    std::optional<Spawn> place;  ///< Otherwise the game chooses.
    std::uint64_t tick = 0;
    Table match_params;
    Table player_params;
};

/// The id of the player that a `Start` adds.
inline constexpr PlayerId lone_player = 1;

/// No input, and the look that the start has.
Command first_command(const Start& start);

/// The world after the tick in which the player joins.
World world_at(const Start& start, Simulator& simulator);

enum class Fate : std::uint8_t {
    alive,
    fell_out,  ///< Into the void below the level.
    left,      ///< It died in another way, or the match ended. A player gets out of a pit so.
    blew_up,   ///< By its own weapon, which is no way out.
};

class Driver {
public:
    Driver(const Scene& scene, PlayerId player);

    /// `held` is the buttons that were down in that world's last tick.
    void resume(const World& world, std::uint32_t held = 0);

    /// As in a scenario, a button is also pressed in the tick in which it goes down.
    void play(Command command);
    /// Calls `goes_on` after each tick, and stops if that returns false.
    bool play(const Step& step, const auto& goes_on) {
        Command command = step.command;
        for (std::uint32_t i = 0; i < step.ticks; ++i, command.pressed = 0) {
            play(command);
            if (!goes_on()) {
                return false;
            }
        }
        return true;
    }

    const Scene& scene() const { return simulator_.scene(); }
    Simulator& simulator() { return simulator_; }
    const World& world() const { return world_; }
    const Player& player() const { return *player_; }
    const Tuning& tuning() const { return scene().tuning_of(*player_); }
    std::uint32_t held() const { return held_; }
    /// All that this driver has played.
    std::uint64_t ticks_played() const { return ticks_played_; }
    std::uint32_t ticks_in(float seconds) const;

    /// A fall counts as soon as nothing can stop it, which may be long before the player dies.
    Fate fate() const;
    /// Whether it stands, holds on to something or is wedged, and is free to move.
    bool is_settled() const;
    /// Where the flight under way last had anything beneath it.
    Vec3 exit() const;

private:
    Simulator simulator_;
    PlayerId id_;
    float point_of_no_return_;
    World world_;
    const Player* player_ = nullptr;
    TickInput input_;
    std::uint32_t held_ = 0;
    std::uint64_t ticks_played_ = 0;
    std::vector<Vec3> flight_;  ///< Its places since it was last settled.
};

}  // namespace footfall::explore
