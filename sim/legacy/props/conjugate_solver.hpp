#pragma once

#include <cstdint>
#include <vector>

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace footfall::props {

/// Bullet's contact solver, with its rounds hastened by the nonsmooth conjugate gradient method
/// (Silcowitz-Hansen, Niebe and Erleben, 2010), without which a tall stack does not converge from
/// a cold start. Bullet 3.24's own btNNCGConstraintSolver takes each row's change of velocity for
/// its change of impulse, and its vector code rounds differently on each platform.
class ConjugateSolver final : public btSequentialImpulseConstraintSolver {
public:
    /// Three numbers and a zero. Each lane rounds as a float does, with or without SIMD.
    using Lanes = float __attribute__((vector_size(16)));

    /// What the impulses so far have added to a body's velocity and spin.
    struct Motion {
        Lanes velocity;
        Lanes spin;
    };

private:
    /// One body's part in a row.
    struct Side {
        Lanes lever;  ///< The row's speed for each unit of spin.
        Lanes turn;   ///< The spin for each unit of impulse.
        float inverse_mass;
        std::uint32_t body;
    };

    /// One direction in which a contact pushes or grips.
    struct Row {
        Lanes way;
        Side first, second;
        float wanted;  ///< The impulse that would do, if there were no other row.
        float mass;    ///< The impulse for each unit of speed.
        float friction;
        std::uint32_t contact;  ///< The row whose impulse limits this one's grip.
    };

    struct Progress {
        float size = 0;      ///< The sum of the squared changes of impulse.
        float residual = 0;  ///< The greatest squared change of speed.
    };

    btScalar solveGroupCacheFriendlyIterations(btCollisionObject** bodies, int body_count,
                                               btPersistentManifold** manifolds, int manifold_count,
                                               btTypedConstraint** joints, int joint_count,
                                               const btContactSolverInfo& info,
                                               btIDebugDraw* drawer) override;

    void add_row(const btSolverConstraint& from);
    Progress sweep(std::size_t contacts);
    void hasten(float momentum);

    std::vector<Row> rows_;  ///< Those that push, and then those that grip.
    std::vector<float> impulses_, last_impulses_, impulse_trend_;
    std::vector<Motion> motions_, last_motions_, motion_trend_;
};

}  // namespace footfall::props
