#pragma once

// From a long match that breaks an expectation to a short scenario that breaks it in the same way.

#include <functional>

#include "tools/lib/scenario/shrink/trials.hpp"

namespace footfall::scenario {

struct ShrinkOptions {
    /// The scenario starts at least this long before the fault, so that it shows the way there.
    double lead_seconds = 3;
    /// Player-ticks to play in all. The same budget gives the same scenario on any machine.
    std::uint64_t budget = 10'000'000;
    std::function<void(std::uint64_t spent)> on_progress;
};

/// A match up to its first miss.
struct Fault {
    Transcript transcript;
    Symptom symptom;
};

/// `world` is as the tick of the miss left it, which is the transcript's last.
Fault fault_of(Transcript transcript, const Miss& miss, const Expectation& broken,
               const World& world);

struct Shrunk {
    /// For `scenario_text`. Its one expectation is the one that was broken.
    Scenario scenario;
    Miss miss;
    std::size_t trials = 0;
    bool is_budget_spent = false;  ///< So more might have been dropped.
};

/// Tries it on this stage, for which `expectation` was read. Nothing if no part of the match, nor
/// all of it, shows the fault there.
std::optional<Shrunk> shrink(const Fault& fault, const Stage& stage, Expectation expectation,
                             const ShrinkOptions& options = {});

/// Plays the scenario, and shrinks it to its first miss. Refuses one that has none.
Result<Shrunk> shrink(const Scenario& scenario, const ShrinkOptions& options = {});

}  // namespace footfall::scenario
