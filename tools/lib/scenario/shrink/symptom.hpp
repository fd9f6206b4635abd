#pragma once

// Whether a smaller scenario still shows the same fault, and not merely any.

#include "tools/lib/scenario/expectation_checker.hpp"
#include "tools/lib/scenario/shrink/transcript.hpp"

namespace footfall::scenario {

/// How a match broke an expectation.
struct Symptom {
    Miss miss;
    Course course;  ///< Of the miss's player, if it has one.
    Place place;    ///< The course's.
    /// Something that should have come about did not. A match with no input would show that too,
    /// and would go on showing it once the fault was mended.
    bool is_lack = false;
    /// It broke as soon as it could: as its ticks began, or as its player appeared.
    bool at_once = false;
    /// The script's fields that can be compared exactly. A lack must keep them.
    std::vector<std::uint32_t> situation;

    /// The tick in which things went wrong. For a fall, that is the last one on the ground.
    std::uint64_t onset() const { return course.fell ? course.grounded : miss.tick; }
};

/// `world` is as the tick of the miss left it.
Symptom symptom_of(const Miss& miss, const Expectation& expectation, const Course& course,
                   const World& world, const Scene& scene);

/// Both are of this expectation.
bool is_same_fault(const Symptom& found, const Symptom& wanted, const Expectation& expectation);

/// Whether the others may be left out. A lack can be judged without them only if it is of something
/// that a player does alone.
bool can_drop_players(const Symptom& symptom, const Expectation& expectation);

}  // namespace footfall::scenario
