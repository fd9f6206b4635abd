#include "sim/props/solver.hpp"

#include "sim/collision/level_shape.hpp"

namespace footfall::props {
namespace {

/// An overlap this small is left alone, so that a resting body is not pushed about.
constexpr float allowed_overlap = 0.0005F;
/// Overlaps shrink at this rate a second.
constexpr float parting_rate = 12;

}  // namespace

btRigidBody& IslandSolver::add_body(float mass, Vec3 inertia, Vec3 position, Quat rotation) {
    if (body_count_ == bodies_.size()) {
        bodies_.emplace_back();
    }
    // Bullet's constructor counts bodies in a global, which sessions on other threads would race
    // on.
    static const btRigidBody blank{0, nullptr, nullptr};
    btRigidBody& body = bodies_[body_count_++].emplace(blank);
    const btTransform pose{btQuaternion{rotation.x, rotation.y, rotation.z, rotation.w},
                           to_bullet(position)};
    body.setCollisionShape(&no_shape_);
    body.setWorldTransform(pose);
    body.setInterpolationWorldTransform(pose);
    body.setMassProps(mass, to_bullet(inertia));
    body.updateInertiaTensor();
    return body;
}

void IslandSolver::begin() {
    body_count_ = 0;
    props_.clear();
    patches_.clear();
    add_body(0, {}, {}, {});
}

IslandSolver::Body IslandSolver::add_prop(const Prop& prop, float mass, Vec3 inertia) {
    btRigidBody& body = add_body(mass, inertia, prop.position, prop.rotation);
    body.setLinearVelocity(to_bullet(prop.velocity));
    body.setAngularVelocity(to_bullet(prop.spin));
    props_.push_back(&body);
    return body_count_ - 1;
}

IslandSolver::Body IslandSolver::add_mover(Vec3 position, Vec3 velocity, Vec3 spin) {
    btRigidBody& body = add_body(0, {}, position, {});
    body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    body.setLinearVelocity(to_bullet(velocity));
    body.setAngularVelocity(to_bullet(spin));
    return body_count_ - 1;
}

void IslandSolver::add_patch(Body first, Body second, std::span<const Touch> touches,
                             float friction) {
    if (patches_.size() == manifolds_.size()) {
        manifolds_.emplace_back();
    }
    btPersistentManifold& manifold = manifolds_[patches_.size()];
    manifold.setNumContacts(0);
    manifold.setBodies(&*bodies_[first], &*bodies_[second]);
    manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
    for (const Touch& touch : touches) {
        const float overlap =
            std::clamp(-touch.gap - allowed_overlap, 0.0F, fastest_parting / parting_rate);
        btManifoldPoint point{
            {0, 0, 0}, {0, 0, 0}, to_bullet(touch.normal), touch.gap > 0 ? touch.gap : -overlap};
        point.m_positionWorldOnA = to_bullet(touch.point);
        point.m_positionWorldOnB = to_bullet(touch.point - touch.normal * touch.gap);
        point.m_combinedFriction = friction;
        manifold.addManifoldPoint(point, /*isPredictive=*/true);
    }
    patches_.push_back(&manifold);
}

void IslandSolver::solve(float seconds, float commotion) {
    btContactSolverInfo info;
    info.m_timeStep = seconds;
    info.m_erp = info.m_erp2 = parting_rate * seconds;
    // With no impulses from the step before to start from, a stack needs many rounds. Most
    // islands come within the residual, a speed squared, long before the last.
    info.m_numIterations = props_.size() == 1 ? 30 : 150;
    info.m_leastSquaresResidualThreshold = square(std::max(0.0002F, 0.01F * commotion));
    info.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
    // Split impulses count themselves in a global variable, which sessions would race on.
    info.m_splitImpulse = 0;
    solver_.solveGroup(props_.data(), static_cast<int>(props_.size()), patches_.data(),
                       static_cast<int>(patches_.size()), nullptr, 0, info, nullptr, nullptr);
}

void IslandSolver::read_motion(Body body, Prop& prop) const {
    prop.velocity = from_bullet(bodies_[body]->getLinearVelocity());
    prop.spin = from_bullet(bodies_[body]->getAngularVelocity());
}

}  // namespace footfall::props
