#pragma once

#include <utility>

#include "sim/collision/crowd.hpp"
#include "sim/math/random.hpp"
#include "sim/state/tuning.hpp"
#include "sim/state/world.hpp"

namespace footfall {

class Game;

/// What a command asks for, in the world's axes.
struct Intent {
    Vec2 move;  ///< At most 1 long; zero inside the dead zone.
    bool run = false;
    bool any_button = false;
    std::uint32_t held = 0;
    float look_yaw = 0;

    bool holds(Button button) const { return (held & bit(button)) != 0; }
    bool moves() const { return move != Vec2{}; }
};

Intent intent_of(const Command& command, const Tuning& tuning);
Vec3 look_direction(const Command& command);

/// What one player's rules may use in one tick.
struct TickContext {
    const Tuning& tuning;
    float dt;  ///< Seconds.
    std::uint64_t seed;
    std::uint64_t tick;
    Mover& mover;  ///< Already turned to this player.
    Crowd& crowd;
    std::size_t index;  ///< This player's, in the crowd.
    std::vector<Event>& events;
    Intent intent;
    Game* game = nullptr;  ///< It runs the moves of `Tuning::moves`.

    float seconds(std::uint32_t ticks) const { return static_cast<float>(ticks) * dt; }
    Random random(const Player& player) const { return {seed, tick, player.id}; }

    void announce(EventType type, const Player& player) const {
        events.push_back({type, player.id, player.position});
    }
};

/// Notes this tick's presses, and forgets those that have waited too long.
void buffer_presses(Player& player, const Command& command, const Tuning& tuning);

/// For how many more ticks a built-in button's last press will wait.
constexpr auto& wait_of(auto& player, Button button) {
    const auto index = static_cast<std::size_t>(button);
    const std::size_t first = player.presses.size();
    return index < first ? player.presses[index] : player.more_presses[index - first];
}

constexpr bool pressed(const Player& player, Button button) {
    return wait_of(player, button) > 0;
}

/// Uses up a press. Returns whether there was one.
constexpr bool take_press(Player& player, Button button) {
    return std::exchange(wait_of(player, button), 0) > 0;
}

constexpr Capsule capsule_of(const Avatar& player, const Tuning& tuning) {
    return {player.position, tuning.capsule.radius, player.height};
}

}  // namespace footfall
