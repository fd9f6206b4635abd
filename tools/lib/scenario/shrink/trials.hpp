#pragma once

#include <functional>

#include "tools/lib/scenario/shrink/symptom.hpp"

namespace footfall::scenario {

/// Plays candidates, each with one expectation, and keeps the last that showed the symptom.
class Trials {
public:
    /// `on_progress` is told how many player-ticks have been played, and may be empty.
    Trials(Symptom symptom, std::uint64_t budget, std::function<void(std::uint64_t)> on_progress);

    /// Plays up to all of its ticks. If it shows the symptom, it is the best, and ends there.
    bool attempt(Scenario candidate);

    /// The same for a candidate whose player at fault must start on the ground. A player that
    /// starts in the air, or inside something, would fall on a mended level too.
    bool attempt_from_ground(Scenario candidate);

    /// A hook that an edit makes fail would keep the scenario failing after the fault is mended, so
    /// until this is called, no candidate may have one.
    void allow_script_failures() { allows_script_failures_ = true; }

    /// For play outside `attempt`.
    void spend(std::uint64_t player_ticks);
    /// Whether less than this share of the budget is spent.
    bool has_budget(double share = 1) const {
        return static_cast<double>(spent_) < share * static_cast<double>(budget_);
    }

    const Symptom& symptom() const { return symptom_; }
    /// For the attempts that follow.
    void rename_player(PlayerId id) { symptom_.miss.player = id; }

    /// These need an attempt that has succeeded.
    const Scenario& best() const { return best_; }
    const Symptom& best_symptom() const { return best_symptom_; }
    bool best_starts_on_ground() const { return best_starts_on_ground_; }

    std::size_t count() const { return count_; }

private:
    bool play(Scenario candidate, bool needs_ground);

    Symptom symptom_;
    std::uint64_t budget_;
    std::function<void(std::uint64_t)> on_progress_;
    std::uint64_t spent_ = 0;
    std::size_t count_ = 0;
    Scenario best_;
    Symptom best_symptom_;
    bool best_starts_on_ground_ = false;
    bool allows_script_failures_ = false;
};

}  // namespace footfall::scenario
