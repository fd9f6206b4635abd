#pragma once

// What a game can do to platforms and props, each given by its index in the `Level`.

#include "sim/tick/scratch.hpp"

namespace footfall {

/// It goes along its path at its speed to `Platform::path[waypoint]`, and rests there.
void send_platform(TickScratch& scratch, World& world, std::size_t platform, std::size_t waypoint);

void stop_platform(TickScratch& scratch, World& world, std::size_t platform);

/// It goes back and forth and turns, as the level has it, from where it is.
void start_platform(TickScratch& scratch, World& world, std::size_t platform);

/// The impulse is in newton seconds, through the prop's centre.
void push_prop(TickScratch& scratch, World& world, std::size_t prop, Vec3 impulse);

/// At rest, where the level has it or at another position.
void put_back_prop(TickScratch& scratch, World& world, std::size_t prop,
                   std::optional<Vec3> position = {});

}  // namespace footfall
