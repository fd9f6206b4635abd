#pragma once

#include <memory>
#include <span>

#include "tools/commands/bench/race/workload.hpp"

namespace footfall::bench {

/// One way of moving a workload's capsules, which collide with the level and with one another.
class Contender {
public:
    virtual ~Contender() = default;

    virtual void tick(std::span<const Command> commands) = 0;
    virtual Vec3 position(std::size_t capsule) const = 0;
};

using MakeContender = std::unique_ptr<Contender> (*)(const Workload&);

/// Bullet's `btKinematicCharacterController`.
std::unique_ptr<Contender> bullet_contender(const Workload& workload);

/// Footfall's mover, driven as that controller is: a velocity, gravity and jumps.
std::unique_ptr<Contender> mover_contender(const Workload& workload);

/// Footfall's whole tick, and the hash of the world after it.
std::unique_ptr<Contender> tick_contender(const Workload& workload);

/// The velocity that the first two are given for a command.
Vec2 walking_velocity(const Command& command, const Tuning& tuning);

}  // namespace footfall::bench
