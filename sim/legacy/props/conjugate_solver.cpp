#include "sim/legacy/props/conjugate_solver.hpp"

#include <algorithm>
#include <cmath>

namespace footfall::props {
namespace {

ConjugateSolver::Lanes lanes_of(const btVector3& a) {
    return ConjugateSolver::Lanes{a.x(), a.y(), a.z(), 0};
}

/// Carries a value on along its trend, and takes this round's change into the trend.
template <class Value>
void follow_trend(Value& value, const Value& last, Value& trend, float momentum) {
    const Value extra = trend * momentum;
    trend = extra + (value - last);
    value += extra;
}

}  // namespace

void ConjugateSolver::add_row(const btSolverConstraint& from) {
    const auto side = [&](int body, const btVector3& lever, const btVector3& turn) {
        return Side{lanes_of(lever), lanes_of(turn), m_tmpSolverBodyPool[body].m_invMass.x(),
                    static_cast<std::uint32_t>(body)};
    };
    rows_.push_back(
        {lanes_of(from.m_contactNormal1),
         side(from.m_solverBodyIdA, from.m_relpos1CrossNormal, from.m_angularComponentA),
         side(from.m_solverBodyIdB, from.m_relpos2CrossNormal, from.m_angularComponentB),
         from.m_rhs, from.m_jacDiagABInv, from.m_friction,
         static_cast<std::uint32_t>(from.m_frictionIndex)});
}

/// One round of projected Gauss-Seidel.
ConjugateSolver::Progress ConjugateSolver::sweep(std::size_t contacts) {
    Progress progress;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        Motion& first = motions_[row.first.body];
        Motion& second = motions_[row.second.body];
        const Lanes parts = (first.velocity - second.velocity) * row.way +
                            (first.spin * row.first.lever + second.spin * row.second.lever);
        const float free =
            (impulses_[i] + row.wanted) - (parts[0] + parts[1] + parts[2]) * row.mass;
        const float grip = i < contacts ? 0 : row.friction * impulses_[row.contact];
        const float impulse = std::min(std::max(free, -grip), i < contacts ? HUGE_VALF : grip);
        const float change = impulse - impulses_[i];
        impulses_[i] = impulse;
        first.velocity += row.way * row.first.inverse_mass * change;
        first.spin += row.first.turn * change;
        if (row.second.inverse_mass > 0) {
            second.velocity -= row.way * row.second.inverse_mass * change;
            second.spin += row.second.turn * change;
        }
        const float speed = change / row.mass;
        progress.size += change * change;
        progress.residual = std::max(progress.residual, speed * speed);
    }
    return progress;
}

/// Motion is linear in the impulses, so it follows the same trend at the cost of a body each.
void ConjugateSolver::hasten(float momentum) {
    for (std::size_t i = 0; i < impulses_.size(); ++i) {
        follow_trend(impulses_[i], last_impulses_[i], impulse_trend_[i], momentum);
    }
    for (std::size_t i = 0; i < motions_.size(); ++i) {
        for (const auto part : {&Motion::velocity, &Motion::spin}) {
            follow_trend(motions_[i].*part, last_motions_[i].*part, motion_trend_[i].*part,
                         momentum);
        }
    }
}

btScalar ConjugateSolver::solveGroupCacheFriendlyIterations(
    btCollisionObject** /*bodies*/, int /*body_count*/, btPersistentManifold** /*manifolds*/,
    int /*manifold_count*/, btTypedConstraint** /*joints*/, int /*joint_count*/,
    const btContactSolverInfo& info, btIDebugDraw* /*drawer*/) {
    rows_.clear();
    for (const auto* pool :
         {&m_tmpSolverContactConstraintPool, &m_tmpSolverContactFrictionConstraintPool}) {
        for (int i = 0; i < pool->size(); ++i) {
            add_row((*pool)[i]);
        }
    }
    impulses_.assign(rows_.size(), 0);
    motions_.assign(static_cast<std::size_t>(m_tmpSolverBodyPool.size()), Motion{});

    float last_size = 0;
    for (int round = 0; round < info.m_numIterations; ++round) {
        last_impulses_ = impulses_;
        last_motions_ = motions_;
        const Progress progress = sweep(m_tmpSolverContactConstraintPool.size());
        if (progress.residual <= info.m_leastSquaresResidualThreshold) {
            break;
        }
        // The last rounds are plain ones, so that every impulse ends within its bounds.
        if (progress.size < last_size && round + 3 < info.m_numIterations) {
            hasten(progress.size / last_size);
        } else {
            impulse_trend_.assign(impulses_.size(), 0);
            motion_trend_.assign(motions_.size(), Motion{});
        }
        last_size = progress.size;
    }

    for (std::size_t i = 0; i < motions_.size(); ++i) {
        const auto& [velocity, spin] = motions_[i];
        btSolverBody& body = m_tmpSolverBodyPool[static_cast<int>(i)];
        body.m_deltaLinearVelocity.setValue(velocity[0], velocity[1], velocity[2]);
        body.m_deltaAngularVelocity.setValue(spin[0], spin[1], spin[2]);
    }
    return 0;
}

}  // namespace footfall::props
