#pragma once

#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

inline constexpr float case_speed = 5;
inline constexpr std::array case_yaws{0.0F, 17.0F, 45.0F, 90.0F, -133.0F};

/// One way of playing a case: a tick rate, and how far the whole level is turned.
struct Setting {
    std::uint32_t rate;
    float yaw;

    Yard yard(const Mesh& mesh, YardOptions options = {}) const {
        options.rate = rate;
        options.keys.insert(options.keys.begin(), {"move.walk_speed", case_speed});
        return Yard{turned_by(mesh, yaw), options};
    }
    Actor spawn(Yard& yard, Vec3 place = {}, float facing = 0) const {
        return yard.spawn(turned_by(place, yaw), yaw + facing);
    }
    /// In the axes that the case was written in.
    Vec3 local(Vec3 point) const { return turned_by(point, -yaw); }
};

inline void in_each_setting(const std::function<void(const Setting&)>& play) {
    for (const std::uint32_t rate : tick_rates) {
        for (const float yaw : case_yaws) {
            CAPTURE(rate);
            CAPTURE(yaw);
            play({rate, yaw});
        }
    }
}

}  // namespace footfall::test
