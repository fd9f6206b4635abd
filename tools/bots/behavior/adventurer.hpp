#pragma once

#include "tools/bots/behavior/climbs.hpp"

namespace footfall::bots {

/// Adds to a bot's commands whichever of the optional moves its tuning has: ledges, ladders, grabs,
/// the held crouch, air jumps and cut jumps. With none of them it changes nothing.
class Adventurer {
public:
    explicit Adventurer(Random random) : random_{random} {}

    /// Call it in every tick. `foe` is whom the bot fights, if anyone.
    Command revise(const Scene& scene, const Avatar& self, const Avatar* foe, Command command);

private:
    void notice_state(const Scene& scene, const Avatar& self);
    void hang(const Avatar& self, Command& command) const;
    void climb(const Avatar& self, Command& command) const;
    void hold_victim(const Avatar& self, Command& command) const;
    void choose_errand(const Scene& scene, const Avatar& self);
    void go_up(const Tuning& tuning, const Avatar& self, Command& command);
    void vary_jump(const Tuning& tuning, const Avatar& self, Command& command);

    Random random_;
    State state_ = State::idle;
    float in_state_ = 0;  ///< Seconds.
    // What it makes of the present state:
    float patience_ = 0;  ///< Seconds until it moves on.
    float whim_ = 0;      ///< From 0 to 1; it picks among the ways to do so.

    float errand_left_ = 0;  ///< Seconds.
    std::optional<Ascent> ascent_;
    bool sneaks_ = false;
    float hold_jump_for_ = 0;  ///< Seconds.
    bool has_air_jump_ = true;
};

}  // namespace footfall::bots
