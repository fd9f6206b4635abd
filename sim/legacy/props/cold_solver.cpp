#include "sim/legacy/props/cold_solver.hpp"

#include <deque>
#include <optional>

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "sim/collision/level_shape.hpp"
#include "sim/legacy/props/conjugate_solver.hpp"

namespace footfall::props {
namespace {

/// Every body and contact is made anew for each island, so nothing carries over to the next.
class ColdSolver final : public IslandSolver {
public:
    void begin(float seconds) override;
    Body add_prop(const Prop& prop, const Build& build, BodyId id) override;
    Body add_mover(Vec3 position, Vec3 velocity, Vec3 spin) override;
    void add_patch(const Pairing& pair, std::span<const Touch> touches) override;
    void solve(const Demand& demand) override;
    void read_motion(Body body, Prop& prop) const override;

private:
    btRigidBody& add_body(float mass, Vec3 inertia, Vec3 position, Quat rotation);

    float seconds_ = 0;
    btEmptyShape no_shape_;
    ConjugateSolver solver_;
    /// Pools, which keep their memory and their elements' addresses.
    std::deque<std::optional<btRigidBody>> bodies_;
    std::deque<btPersistentManifold> manifolds_;
    std::size_t body_count_ = 0;
    std::vector<btCollisionObject*> props_;
    std::vector<btPersistentManifold*> patches_;
};

btRigidBody& ColdSolver::add_body(float mass, Vec3 inertia, Vec3 position, Quat rotation) {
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

void ColdSolver::begin(float seconds) {
    seconds_ = seconds;
    body_count_ = 0;
    props_.clear();
    patches_.clear();
    add_body(0, {}, {}, {});
}

IslandSolver::Body ColdSolver::add_prop(const Prop& prop, const Build& build, BodyId /*id*/) {
    btRigidBody& body = add_body(build.mass, build.inertia, prop.position, prop.rotation);
    body.setLinearVelocity(to_bullet(prop.velocity));
    body.setAngularVelocity(to_bullet(prop.spin));
    props_.push_back(&body);
    return static_cast<Body>(body_count_ - 1);
}

IslandSolver::Body ColdSolver::add_mover(Vec3 position, Vec3 velocity, Vec3 spin) {
    btRigidBody& body = add_body(0, {}, position, {});
    body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    body.setLinearVelocity(to_bullet(velocity));
    body.setAngularVelocity(to_bullet(spin));
    return static_cast<Body>(body_count_ - 1);
}

void ColdSolver::add_patch(const Pairing& pair, std::span<const Touch> touches) {
    if (patches_.size() == manifolds_.size()) {
        manifolds_.emplace_back();
    }
    btPersistentManifold& manifold = manifolds_[patches_.size()];
    manifold.setNumContacts(0);
    manifold.setBodies(&*bodies_[pair.first], &*bodies_[pair.second]);
    manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
    for (const Touch& touch : touches) {
        const float overlap = overlap_to_mend(touch.gap);
        btManifoldPoint point{
            {0, 0, 0}, {0, 0, 0}, to_bullet(touch.normal), touch.gap > 0 ? touch.gap : -overlap};
        point.m_positionWorldOnA = to_bullet(touch.point);
        point.m_positionWorldOnB = to_bullet(touch.point - touch.normal * touch.gap);
        point.m_combinedFriction = pair.friction;
        manifold.addManifoldPoint(point, /*isPredictive=*/true);
    }
    patches_.push_back(&manifold);
}

void ColdSolver::solve(const Demand& demand) {
    btContactSolverInfo info;
    info.m_timeStep = seconds_;
    info.m_erp = info.m_erp2 = parting_rate * seconds_;
    // With no impulses from the step before to start from, a stack needs many rounds. Most
    // islands come within the residual, a speed squared, long before the last.
    info.m_numIterations = props_.size() == 1 ? 30 : 150;
    info.m_leastSquaresResidualThreshold = square(std::max(0.0002F, 0.01F * demand.commotion));
    info.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
    // Split impulses count themselves in a global variable, which sessions would race on.
    info.m_splitImpulse = 0;
    solver_.solveGroup(props_.data(), static_cast<int>(props_.size()), patches_.data(),
                       static_cast<int>(patches_.size()), nullptr, 0, info, nullptr, nullptr);
}

void ColdSolver::read_motion(Body body, Prop& prop) const {
    prop.velocity = from_bullet(bodies_[body]->getLinearVelocity());
    prop.spin = from_bullet(bodies_[body]->getAngularVelocity());
    prop.contacts = {};
}

}  // namespace

std::unique_ptr<IslandSolver> cold_solver() {
    return std::make_unique<ColdSolver>();
}

}  // namespace footfall::props
