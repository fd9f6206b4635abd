#pragma once

// Each of these tries edits of the trials' best scenario, and leaves the result as their best.

#include "tools/lib/scenario/shrink/trials.hpp"

namespace footfall::scenario {

/// Drops players, time, input, messages and poses, in ever smaller pieces, until none can go.
void reduce(Trials& trials);

/// Rounds the numbers, and takes out the seeds and the first tick if they do not matter.
void simplify(Trials& trials);

/// Lets go of the controls after the fault, so that on a mended level nobody walks on into
/// another, and numbers the players from 1.
void conclude(Trials& trials);

}  // namespace footfall::scenario
