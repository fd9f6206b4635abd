#pragma once

#include <deque>
#include <optional>
#include <span>

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "sim/props/conjugate_solver.hpp"
#include "sim/props/contacts.hpp"
#include "sim/state/world.hpp"

namespace footfall::props {

/// No overlap shrinks faster than this, in metres a second.
inline constexpr float fastest_parting = 1;

/// Bullet's rigid bodies and solver, for one island of touching props at a time. Every body and
/// contact is made anew for each island, so nothing carries over from one to the next.
class IslandSolver {
public:
    using Body = std::size_t;
    /// The level, or anything else that neither moves nor yields.
    static constexpr Body fixed = 0;

    void begin();
    Body add_prop(const Prop& prop, float mass, Vec3 inertia);
    /// Something that moves and does not yield.
    Body add_mover(Vec3 position, Vec3 velocity, Vec3 spin);
    /// Up to four touches.
    void add_patch(Body first, Body second, std::span<const Touch> touches, float friction);

    /// `commotion` is the speed of the fastest prop. Errors far below that do not show.
    void solve(float seconds, float commotion);

    /// Sets the velocity and spin that the contacts leave it with.
    void read_motion(Body body, Prop& prop) const;

private:
    btRigidBody& add_body(float mass, Vec3 inertia, Vec3 position, Quat rotation);

    btEmptyShape no_shape_;
    ConjugateSolver solver_;
    /// Pools, which keep their memory and their elements' addresses.
    std::deque<std::optional<btRigidBody>> bodies_;
    std::deque<btPersistentManifold> manifolds_;
    std::size_t body_count_ = 0;
    std::vector<btCollisionObject*> props_;
    std::vector<btPersistentManifold*> patches_;
};

}  // namespace footfall::props
