#pragma once

#include <memory>
#include <span>

#include "sim/collision/level_tree.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// What a player or a projectile does to a prop in one tick.
struct Shove {
    std::uint32_t prop = 0;  ///< An index into `World::props`.
    Vec3 point;
    Vec3 impulse;
};

/// Moves props as Bullet rigid bodies. Nothing that it keeps between ticks affects a result.
class PropDynamics {
public:
    /// The level and its tree must outlive this object.
    PropDynamics(const Level& level, const LevelTree& tree, std::uint32_t tick_rate);
    ~PropDynamics();
    PropDynamics(const PropDynamics&) = delete;
    PropDynamics& operator=(const PropDynamics&) = delete;

    /// Advances the props through tick `tick`. They meet the level, the platforms, one another and
    /// the players' capsules, which do not yield. One that falls out of the level returns.
    void step(std::span<Prop> props, std::uint64_t tick, std::span<const Capsule> players,
              std::span<const Shove> shoves, std::span<const PlatformOrder> orders = {});

private:
    struct Bodies;
    std::unique_ptr<Bodies> bodies_;
};

}  // namespace footfall
