#pragma once

#include <span>

#include "tests/golden/verifier/toy_host.hpp"

namespace footfall::script {

/// A way in which Lua might differ between platforms, or a script might get out of hand.
struct Hazard {
    std::string_view name;
    std::string_view body;  ///< Of the hook, which starts on line 1.
    /// The result or the error, from Lua's manual or a formula. Empty where only agreement between
    /// the platforms matters.
    std::string_view expected;
    std::string_view setup;  ///< Runs at load, before the hook and on its line.
};

std::span<const Hazard> hazards();

/// The hook may use `all(...)`, which joins its arguments with spaces.
std::string source_of(const Hazard& hazard);

/// A line for each hazard, with its result and its count of instructions.
std::string hazard_transcript();

}  // namespace footfall::script
