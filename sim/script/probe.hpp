#pragma once

#include <cstdint>

namespace footfall::script {

/// A hash of a short built-in scripted match, for the fingerprint of any scene that has a script.
/// It covers the sandbox's arithmetic, order and budget, and when the hooks run.
std::uint64_t probe_hash(std::uint32_t rules_version);

}  // namespace footfall::script
