#pragma once

// The grounds and the ways of crossing them on which the figures of planted feet are measured.

#include <functional>
#include <string>

#include "sim/state/command.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::test {

inline constexpr std::array course_rates{20U, 60U, 240U};

struct Course {
    std::string name;
    Level level;
    Vec3 start;
    /// The yaw that leads on from a place.
    std::function<float(Vec3)> onward = [](Vec3 /*place*/) { return 0.0F; };
    /// What steers a player back to the middle of the way.
    std::function<Vec2(Vec3)> pull = [](Vec3 /*place*/) { return Vec2{}; };
    /// Where a lock-on's target stands, for going sideways and backward. Each has a small floor.
    Vec3 beside{-30, 12, -4};
    Vec3 behind{0, 12, 40};
    bool stairs = false;  ///< Of 18 by 28 cm, on still ground.
};

/// Flat ground, slopes, straight and spiral stairs, and platforms that move and turn.
std::vector<Course> courses();

enum class Facing : std::uint8_t { free, sideways, backward };

struct Routine {
    std::string name;
    /// At a time, the degrees from the way onward in which to go, or nothing to stand.
    std::function<std::optional<float>(double seconds)> way;
    Facing facing = Facing::free;
    bool runs = false;

    Command command(const Course& course, Vec3 place, double seconds) const;
    Vec3 target_on(const Course& course) const {
        return facing == Facing::sideways ? course.beside : course.behind;
    }
};

/// Each routine takes this long, and stands still for the last second and a half.
inline constexpr double routine_seconds = 6.5;

/// Starting, stopping, turning, strafing under lock-on and going backward: walked, and run.
std::vector<Routine> routines();

/// With a lock-on that takes any player and never lets go.
Scene scene_for(const Course& course, std::uint32_t rate, Rules rules = Rules{});

}  // namespace footfall::test
