#pragma once

#include "sim/tick/scene.hpp"

namespace footfall {

/// A hash of how this build plays the scene's rules version and each feature that the scene uses.
/// Two builds that differ in it would not agree on a match. It does not depend on the level, on the
/// tuning's other numbers, or on features that are off.
std::uint64_t fingerprint(const Scene& scene);

}  // namespace footfall
