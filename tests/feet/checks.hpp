#pragma once

#include <doctest/doctest.h>

#include "tests/feet/trial/courses.hpp"
#include "tests/feet/trial/foot_watch.hpp"

namespace footfall::test {

/// What holds of feet on any ground, whatever the player does.
inline void check_contact(const FootFigures& figures) {
    CHECK(figures.off_surface <= 0.01);
    CHECK(figures.buried <= 0.02);
    CHECK(figures.leg <= 0.9);
    CHECK(figures.offset_error < 0.001);
}

/// What holds of a routine, both on the server and as a client shows it.
inline void check_gait(const FootFigures& figures, const Course& course, const Routine& routine) {
    check_contact(figures);
    CHECK(figures.supported_share() >= (routine.runs ? 0.3 : 0.8));
    if (course.stairs && !routine.runs) {
        CHECK(figures.hip_speed <= 0.04 * 60);
    }
}

/// Calls `play(course, routine, rate)` for every combination.
inline void on_each_course(const auto& play) {
    for (const Course& course : courses()) {
        for (const Routine& routine : routines()) {
            for (const std::uint32_t rate : course_rates) {
                INFO(course.name, ", ", routine.name, ", ", rate, " Hz");
                play(course, routine, rate);
            }
        }
    }
}

}  // namespace footfall::test
