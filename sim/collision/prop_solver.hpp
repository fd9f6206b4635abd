#pragma once

#include <deque>
#include <optional>

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "sim/collision/prop_contacts.hpp"
#include "sim/state/world.hpp"

namespace footfall::props {

/// Bullet's solver, hastened by the nonsmooth conjugate gradient method (Silcowitz-Hansen, Niebe
/// and Erleben, 2010), without which a tall stack does not converge from a cold start.
/// Bullet 3.24's own btNNCGConstraintSolver takes each row's change of velocity for its change of
/// impulse.
class ConjugateSolver final : public btSequentialImpulseConstraintSolver {
    btScalar solveSingleIteration(int round, btCollisionObject** bodies, int body_count,
                                  btPersistentManifold** manifolds, int manifold_count,
                                  btTypedConstraint** joints, int joint_count,
                                  const btContactSolverInfo& info, btIDebugDraw* drawer) override;

    btSolverConstraint& row(std::size_t index);
    void add_impulse(btSolverConstraint& to, float impulse);

    std::vector<float> changes_;
    std::vector<float> direction_;
    float last_size_ = 0;
};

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
    void add_patch(Body first, Body second, const std::vector<Touch>& touches, float friction);

    void solve(float seconds);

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
