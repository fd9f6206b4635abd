#pragma once

#include <optional>
#include <vector>

#include "sim/state/platform.hpp"
#include "sim/state/world.hpp"

namespace footfall::client {

/// The world as a frame should draw it. Places are the simulation's: `Level::origin` is not added.
struct View {
    /// The world's `tick`, with a fraction, at which the own player and the platforms are shown.
    double tick = 0;
    /// The earlier one at which everything else is shown.
    double others_tick = 0;
    std::vector<Avatar> players;  ///< In id order, the own player among them.
    /// An own throw has the id 0 until the server confirms it; `owner` and `serial` never change.
    std::vector<Projectile> projectiles;
    std::vector<PlatformPose> platforms;  ///< As `Level::platforms`.
    std::vector<Prop> props;              ///< As `Level::props`.
    /// The indices of those that the server does not send, rising. Each is where it was last seen.
    std::vector<std::uint32_t> props_out_of_view;
    /// All of the own player at the newest tick, if it is predicted or local.
    std::optional<Player> own;
    /// A script's rows and result. The entities' poses are those of `others_tick`, the own player's
    /// row is predicted, and the rest is the newest that is known.
    GameState game;
};

/// Whether a player has respawned, or is farther than it could have gone between the two oldest
/// snapshots that a client blends.
bool is_a_leap(const Avatar& from, const Avatar& to);

/// The avatar a fraction `t` of the way from `from` to `to`. What cannot be blended, such as the
/// state, is that of `from` until `t` is 1. A respawn or a teleport is not blended.
Avatar blend(const Avatar& from, const Avatar& to, float t);

Prop blend(const Prop& from, const Prop& to, float t);

struct EntityPose {
    Vec3 position;
    float yaw = 0;
};

EntityPose pose_in(ConstRow entity);
void put_pose(EntityPose pose, Row entity);
/// `t` is held between 0 and 1. An entity that has leapt far stays at `from` until `t` is 1.
EntityPose blend(EntityPose from, EntityPose to, float t);

/// Moves an avatar with its IK targets.
void shift(Avatar& avatar, Vec3 offset);

}  // namespace footfall::client
