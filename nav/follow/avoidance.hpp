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

    /// Whether the nearest is a player, and within a metre.
    bool is_crowded() const { return count_ > 0 && nearest_[0].player != 0 && nearest_[0].gap < 1; }
    /// Whether a player or a prop is at the destination.
    bool is_destination_taken() const { return is_destination_taken_; }
    /// Of those around who are on the move, the one with the lowest id has the right of way. 0 if
    /// that is the bot itself.
    PlayerId leader() const { return leader_; }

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
    bool is_destination_taken_ = false;
    PlayerId leader_ = 0;
    float last_turn_ = 0;
};

}  // namespace footfall::nav
