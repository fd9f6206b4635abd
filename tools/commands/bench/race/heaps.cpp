#include "tools/commands/bench/race/heaps.hpp"

#include <btBulletDynamicsCommon.h>

#include <deque>

#include "sim/collision/level_shape.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "sim/props/body.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::bench {
namespace {

class HeapContender final : public Contender {
public:
    explicit HeapContender(const Workload& workload)
        : simulator_{workload.scene}, world_{make_world(workload.scene, 1)} {}

    void tick(std::span<const Command> /*commands*/) override {
        simulator_.step(world_, {});
        hash_ = hash_world(world_, scratch_);
    }

    Vec3 position(std::size_t crate) const override { return world_.props[crate].position; }

private:
    Simulator simulator_;
    World world_;
    std::vector<std::uint32_t> scratch_;
    std::uint64_t hash_ = 0;
};

/// Set up as in Bullet's `HelloWorld`, on the same tree that Footfall's props use.
class BulletHeapContender final : public Contender {
public:
    explicit BulletHeapContender(const Workload& workload) : scene_{workload.scene} {
        world_.setGravity({0, -props::gravity, 0});
        btRigidBody& floor = bodies_.emplace_back(0.0F, nullptr, scene_.tree->shape().tree.get());
        // Bullet multiplies the frictions of two bodies.
        floor.setFriction(std::sqrt(PropSpec{}.friction));
        world_.addRigidBody(&floor);
        for (const PropSpec& crate : scene_.level->props) {
            btVector3 inertia;
            box_.calculateLocalInertia(crate.mass, inertia);
            btRigidBody::btRigidBodyConstructionInfo info{crate.mass, nullptr, &box_, inertia};
            const auto [x, y, z, w] = crate.rotation;
            info.m_startWorldTransform = btTransform{{x, y, z, w}, to_bullet(crate.position)};
            info.m_friction = std::sqrt(crate.friction);
            world_.addRigidBody(&bodies_.emplace_back(info));
        }
    }

    ~BulletHeapContender() override {
        for (btRigidBody& body : bodies_) {
            world_.removeRigidBody(&body);
        }
    }

    void tick(std::span<const Command> /*commands*/) override {
        world_.stepSimulation(scene_.tick_seconds(), 0);
    }

    Vec3 position(std::size_t crate) const override {
        return from_bullet(bodies_[crate + 1].getWorldTransform().getOrigin());
    }

private:
    Scene scene_;
    btBoxShape box_{to_bullet(PropSpec{}.size / 2)};
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    std::deque<btRigidBody> bodies_;
};

}  // namespace

Workload heap_workload(int side, Rules rules, std::size_t ticks) {
    // Far enough apart for any turn of up to this many degrees.
    constexpr float spacing = 1.5F;
    constexpr float greatest_turn = 20;
    Level level;
    add_quad(level.mesh, {-60, 0, -60}, {-60, 0, 60}, {60, 0, 60}, {60, 0, -60});
    Workload workload;
    Random random{1};
    for (int i = 0; i < side * side * side; ++i) {
        const auto along = [&](int stride) {
            const int place = i / stride % side;
            return spacing * static_cast<float>(place);
        };
        const Vec3 way{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const SinCos half = sin_cos(random.between(0, greatest_turn) / 2);
        const Vec3 axis = normalized(way, upward(1)) * half.sin;
        level.props.push_back({.position = {along(1), along(side * side) + spacing, along(side)},
                               .rotation = {axis.x, axis.y, axis.z, half.cos}});
        workload.starts.push_back(level.props.back().position);
    }
    workload.scene = make_scene(std::move(level), default_tuning(rules)).value();
    workload.commands.resize(ticks);
    return workload;
}

std::unique_ptr<Contender> heap_contender(const Workload& workload) {
    return std::make_unique<HeapContender>(workload);
}

std::unique_ptr<Contender> bullet_heap_contender(const Workload& workload) {
    return std::make_unique<BulletHeapContender>(workload);
}

}  // namespace footfall::bench
