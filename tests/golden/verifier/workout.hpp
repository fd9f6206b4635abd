#pragma once

// Plays any script in a short, busy match, and checks what must hold whatever it does.

#include <cstdint>
#include <string>

#include "sim/result.hpp"

namespace footfall::test {

struct Workout {
    bool loaded = false;
    std::size_t failures = 0;  ///< Of its hooks, which is no fault.
    std::size_t printed = 0;
    /// Of each tick's world, errors, printed lines and count of instructions.
    std::uint64_t hash = 0;
};

/// Three players fight on `script_level`, with every move on. It is an error if a tick's world
/// cannot be saved and loaded, if another simulator takes the loaded one anywhere else, if a
/// thought changes the world, or if a prediction changes more than its own player's fields.
Result<Workout> work_out(const std::string& source, std::uint32_t ticks);

}  // namespace footfall::test
