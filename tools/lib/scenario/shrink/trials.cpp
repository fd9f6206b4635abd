#include "tools/lib/scenario/shrink/trials.hpp"

#include <optional>
#include <utility>

#include "tools/lib/scenario/match.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"

namespace footfall::scenario {
namespace {

/// Starting a match costs about as much as this many player-ticks.
constexpr std::uint64_t cost_of_a_start = 100;

/// A file may not name a player who is not there, nor leave it open which of several it means.
bool can_be_written(const Scenario& candidate) {
    const Subject subject = candidate.expectations.front().subject;
    return candidate.ticks > 0 && (subject.sort != Subject::Sort::player || is_npc(subject.id) ||
                                   candidate.part_of(subject.id) != nullptr);
}

}  // namespace

Trials::Trials(Symptom symptom, std::uint64_t budget,
               std::function<void(std::uint64_t)> on_progress)
    : symptom_{std::move(symptom)}, budget_{budget}, on_progress_{std::move(on_progress)} {}

bool Trials::attempt(Scenario candidate) {
    return play(std::move(candidate), false);
}

bool Trials::attempt_from_ground(Scenario candidate) {
    return play(std::move(candidate), true);
}

void Trials::spend(std::uint64_t player_ticks) {
    spent_ += player_ticks;
    if (on_progress_) {
        on_progress_(spent_);
    }
}

bool Trials::play(Scenario candidate, bool needs_ground) {
    settle(candidate);
    ++count_;
    spend(cost_of_a_start);
    Result<Match> match = can_be_written(candidate) ? Match::start(candidate) : fail("");
    if (!match) {
        return false;
    }
    ExpectationChecker checker{candidate};
    const World& world = match->world();
    std::optional<bool> starts_on_ground;
    bool has_script_failure = false;
    Course course;
    std::uint64_t cost = 0;
    while (!match->at_end() && checker.misses().empty() &&
           !(needs_ground && starts_on_ground == false)) {
        match->step();
        checker.watch(world);
        cost += world.players.size() + 1;
        has_script_failure = has_script_failure || match->script_output().failure_count > 0;
        if (const Player* player = find_player(world, symptom_.miss.player)) {
            course.follow(*player, world);
            starts_on_ground = starts_on_ground.value_or(player->grounded);
        }
    }
    spend(cost);
    if (checker.misses().empty() || (needs_ground && starts_on_ground == false) ||
        (has_script_failure && !allows_script_failures_)) {
        return false;
    }
    const Expectation& expectation = candidate.expectations.front();
    for (const Miss& miss : checker.misses()) {
        Symptom found = symptom_of(miss, expectation, course, world, match->scene());
        if (is_same_fault(found, symptom_, expectation)) {
            best_symptom_ = std::move(found);
            best_starts_on_ground_ = starts_on_ground.value_or(false);
            allows_script_failures_ = has_script_failure;
            candidate.ticks = world.tick - candidate.first_tick;
            settle(candidate);
            best_ = std::move(candidate);
            return true;
        }
    }
    return false;
}

}  // namespace footfall::scenario
