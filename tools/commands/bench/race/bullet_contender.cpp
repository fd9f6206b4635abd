#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

#include "sim/collision/level_shape.hpp"
#include "sim/math/angle.hpp"
#include "tools/commands/bench/race/contender.hpp"

namespace footfall::bench {
namespace {

/// Set up as in Bullet's own character demo, on the same tree that the mover uses. The world has no
/// solver and is never stepped, so nothing but the controllers is timed.
class BulletContender final : public Contender {
public:
    explicit BulletContender(const Workload& workload)
        : scene_{workload.scene},
          shape_{scene_.tuning.capsule.radius,
                 scene_.tuning.capsule.height - 2 * scene_.tuning.capsule.radius} {
        broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        level_.setCollisionShape(scene_.tree->shape().tree.get());
        world_.addCollisionObject(&level_, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::CharacterFilter);
        for (const Vec3 start : workload.starts) {
            add_character(start);
        }
    }

    ~BulletContender() override {
        for (btPairCachingGhostObject& ghost : ghosts_) {
            world_.removeCollisionObject(&ghost);
        }
        world_.removeCollisionObject(&level_);
    }

    void tick(std::span<const Command> commands) override {
        const float dt = scene_.tick_seconds();
        world_.computeOverlappingPairs();
        for (std::size_t i = 0; i < commands.size(); ++i) {
            btKinematicCharacterController& controller = controllers_[i];
            const Vec2 velocity = walking_velocity(commands[i], scene_.tuning);
            controller.setWalkDirection(to_bullet(with_height(velocity * dt, 0)));
            if (commands[i].presses(Button::jump) && controller.canJump()) {
                controller.jump();
            }
            controller.updateAction(&world_, dt);
        }
    }

    Vec3 position(std::size_t capsule) const override {
        return from_bullet(ghosts_[capsule].getWorldTransform().getOrigin());
    }

private:
    void add_character(Vec3 start) {
        const Tuning& tuning = scene_.tuning;
        btPairCachingGhostObject& ghost = ghosts_.emplace_back();
        ghost.setCollisionShape(&shape_);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        btKinematicCharacterController& controller = controllers_.emplace_back(
            &ghost, &shape_, tuning.capsule.step_height, btVector3{0, 1, 0});
        controller.setGravity({0, -tuning.jump.gravity, 0});
        controller.setJumpSpeed(std::sqrt(2 * tuning.jump.gravity * tuning.jump.height));
        controller.setFallSpeed(tuning.jump.terminal_speed);
        controller.setMaxSlope(tuning.capsule.slope_limit * static_cast<float>(radians_per_degree));
        // After the controller is made, which turns the ghost as if its capsule lay along Z.
        ghost.setWorldTransform(btTransform{btQuaternion::getIdentity(),
                                            to_bullet(start + upward(tuning.capsule.height / 2))});
        world_.addCollisionObject(
            &ghost, btBroadphaseProxy::CharacterFilter,
            btBroadphaseProxy::StaticFilter | btBroadphaseProxy::CharacterFilter);
    }

    Scene scene_;
    btCapsuleShape shape_;
    btGhostPairCallback ghost_pairs_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
    btCollisionObject level_;
    std::deque<btPairCachingGhostObject> ghosts_;
    std::deque<btKinematicCharacterController> controllers_;
};

}  // namespace

std::unique_ptr<Contender> bullet_contender(const Workload& workload) {
    return std::make_unique<BulletContender>(workload);
}

}  // namespace footfall::bench
