#pragma once

// A match written down as it is played, so that it can be played again in part.

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "tools/lib/scenario/scenario.hpp"

namespace footfall::scenario {

/// Where a player is, and as much of its state as a scenario can give it.
struct Footing {
    PlayerId id = 0;
    Vec3 position;
    float yaw = 0;
    bool alive = false;
    bool steady = false;     ///< It stands, walks or runs on something.
    std::uint32_t draw = 0;  ///< The button that draws the weapon in its hand, as a bit.
};

/// The world before a tick.
struct Moment {
    std::uint64_t tick = 0;
    std::vector<Footing> people;  ///< In id order.
    std::shared_ptr<const std::vector<Prop>> props;

    /// Null if there is no such player.
    const Footing* find(PlayerId id) const;
};

/// What has become of a player since it was last put somewhere.
struct Course {
    std::uint64_t spawned = 0;   ///< The tick in which it joined, respawned or was teleported.
    std::uint64_t grounded = 0;  ///< The last tick that it ended on the ground.
    float floor = 0;             ///< Its height then.
    Vec3 place;                  ///< Where it is, or where it died, or where it went down.
    bool fell = false;           ///< It is well below that floor.
    bool alive = false;

    /// Call after each tick that the player is in.
    void follow(const Player& player, const World& world);
};

class Transcript {
public:
    /// The players that `start` has already join in its first tick, where they are.
    Transcript(const Scene& scene, const World& start);

    /// Call after each tick, with its input and the world that it left.
    void add(const TickInput& input, const World& world);

    /// It has no expectations or poses. Each part is one player, and each of its changes has every
    /// key.
    const Scenario& scenario() const { return scenario_; }
    /// By tick: each of the last 30 s, and fewer before that.
    const std::vector<Moment>& moments() const { return moments_; }
    /// A default one for a player that was never there.
    Course course_of(PlayerId player) const;

private:
    void add_part(const Join& join, std::uint64_t tick);
    void add_moment(const World& world);

    Scenario scenario_;
    std::vector<Moment> moments_;
    std::map<PlayerId, Course> courses_;
};

/// Of the props that have left their places in the level `played`, and that `staged` has too.
std::vector<PropPose> poses_of(std::span<const Prop> props, const Level& played,
                               const Level& staged);

/// With every key.
InputChange change_of(const Command& command, std::uint64_t tick);

/// In the level file's coordinates, with no more digits than the floats have.
Place place_of(Vec3 position, const Level& level);

}  // namespace footfall::scenario
