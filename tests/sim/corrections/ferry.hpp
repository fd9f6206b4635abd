#pragma once

#include "sim/state/platform.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

/// A deck that starts at the origin and moves steadily, far above the level's floor.
struct Ferry {
    Vec3 velocity;
    float spin = 0;

    Level level(const Mesh& deck) const {
        const float speed = length(velocity);
        return {.mesh = flat_floor(-900, 1000),
                .platforms = {{deck, {{}, velocity * 25}, speed, spin}}};
    }

    static double seconds(const Yard& yard) {
        return static_cast<double>(yard.world().tick) * yard.dt();
    }
    float yaw(const Yard& yard) const { return static_cast<float>(spin * seconds(yard)); }

    /// From the world's axes to the deck's own, and back.
    Vec3 local(const Yard& yard, Vec3 point) const {
        return turned_by(point - velocity * static_cast<float>(seconds(yard)), -yaw(yard));
    }
    Vec3 placed(const Yard& yard, Vec3 point) const {
        return turned_by(point, yaw(yard)) + velocity * static_cast<float>(seconds(yard));
    }
};

inline constexpr std::array ferries{Ferry{{0, 10, 0}},   Ferry{{0, -10, 0}}, Ferry{{0, 1, 0}},
                                    Ferry{{3, 0, 0}},    Ferry{{0, 0, -25}}, Ferry{{-4, 7, 9}},
                                    Ferry{{6, -20, -2}}, Ferry{{}, 50},      Ferry{{}, -170},
                                    Ferry{{5, 8, 0}, 30}};

inline doctest::String toString(const Ferry& ferry) {
    const auto [x, y, z] = ferry.velocity;
    return doctest::toString(x) + ", " + doctest::toString(y) + ", " + doctest::toString(z) +
           " m/s, turning at " + doctest::toString(ferry.spin);
}

inline Mesh open_deck(float half_size = 12) {
    return block({-half_size, -0.5F, -half_size}, {half_size, 0, half_size});
}

}  // namespace footfall::test
