#pragma once

#include "tools/commands/bench/race/race.hpp"

namespace footfall::bench {

/// The whole tick of the same players with the same commands, on the level of the template `ctf`.
struct ScriptCost {
    std::size_t players = 0;
    Lap no_script;
    Lap ctf;
    Lap busy_ctf;  ///< With a `predicted.tick` as well, which runs for every player in every tick.

    double ratio() const { return ctf.microseconds / no_script.microseconds; }
    double busy_ratio() const { return busy_ctf.microseconds / no_script.microseconds; }
};

Result<ScriptCost> measure_script(std::size_t ticks);

}  // namespace footfall::bench
