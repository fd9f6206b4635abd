#pragma once

#include "tools/commands/bench/race/contender.hpp"

namespace footfall::bench {

/// For Jolt's `CharacterVirtual`. Null if this build has no Jolt.
MakeContender find_jolt();

}  // namespace footfall::bench
