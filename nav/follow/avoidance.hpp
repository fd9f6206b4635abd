#pragma once

#include <array>

#include "nav/follow/route.hpp"
#include "sim/bots/navigator.hpp"

namespace footfall::nav {

/// The nearest players and props, of which a bot steers round this many.
inline constexpr std::size_t max_avoided = 6;

/// Steers round other players and props, by the time left until it would meet each.
class Avoidance {
public:
    /// Chooses whom to heed. It looks at all of the world, so call it a few times a second.
    void look_around(const Scene& scene, const World& world, const Player& self,
                     const Errand& errand);

    /// The velocity nearest the wanted one that keeps clear of them, and stays on the mesh. What
    /// is beyond `distance` is not in the way.
    Vec2 steer(const World& world, const Player& self, const Route& route, Vec2 wanted,
               float distance);

    bool is_crowded() const { return count_ > 0 && nearest_[0].gap < 1; }

private:
    struct Neighbour {
        float gap = 0;
        float clearance = 0;  ///< The two radii together.
        PlayerId player = 0;  ///< 0 for a prop.
        std::size_t prop = 0;
    };

    void heed(const Neighbour& neighbour);

    std::array<Neighbour, max_avoided> nearest_{};
    std::size_t count_ = 0;
    float last_turn_ = 0;
};

}  // namespace footfall::nav
