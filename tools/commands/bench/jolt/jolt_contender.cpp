#include "tools/commands/bench/jolt/jolt_contender.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "sim/collision/crowd.hpp"

namespace footfall::bench {
namespace {

JPH::Vec3 to_jolt(Vec3 a) {
    return {a.x, a.y, a.z};
}

/// Jolt's registry of types, which must outlive all else of Jolt's.
struct JoltLibrary {
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory.emplace();
        JPH::RegisterTypes();
    }
    JoltLibrary(const JoltLibrary&) = delete;
    JoltLibrary& operator=(const JoltLibrary&) = delete;

    std::optional<JPH::Factory> factory;
};

JPH::RefConst<JPH::Shape> shape_of(const Mesh& mesh) {
    JPH::VertexList vertices;
    for (const Vec3 vertex : mesh.vertices) {
        vertices.push_back({vertex.x, vertex.y, vertex.z});
    }
    JPH::IndexedTriangleList triangles;
    for (const auto& [a, b, c] : mesh.triangles) {
        triangles.push_back(JPH::IndexedTriangle{a, b, c, 0});
    }
    return JPH::MeshShapeSettings{std::move(vertices), std::move(triangles)}.Create().Get();
}

/// Driven as in Jolt's sample `CharacterVirtualTest`, with the defaults that the game does not
/// decide. The physics system is never stepped, so nothing but the controllers is timed.
class JoltContender final : public Contender {
public:
    explicit JoltContender(const Workload& workload)
        : scene_{workload.scene},
          crowd_{scene_.tuning, scene_.tick_seconds()},
          stand_ins_(workload.starts.size()) {
        system_.Init(1, 0, 16, 16, layers_, broad_filter_, pair_filter_);
        system_.GetBodyInterface().CreateAndAddBody(
            JPH::BodyCreationSettings{shape_of(scene_.level->mesh), JPH::RVec3::sZero(),
                                      JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
            JPH::EActivation::DontActivate);
        system_.OptimizeBroadPhase();

        const CapsuleTuning& capsule = scene_.tuning.capsule;
        update_.mWalkStairsStepUp = to_jolt(upward(capsule.step_height));
        update_.mStickToFloorStepDown = to_jolt(upward(-capsule.ground_probe));
        const JPH::RefConst<JPH::Shape> shape =
            new JPH::CapsuleShape{capsule.height / 2 - capsule.radius, capsule.radius};
        for (const Vec3 start : workload.starts) {
            add_character(shape, start);
        }
    }

    void tick(std::span<const Command> commands) override {
        const float dt = scene_.tick_seconds();
        for (std::size_t i = 0; i < characters_.size(); ++i) {
            stand_ins_[i].position = position(i);
            stand_ins_[i].height = scene_.tuning.capsule.height;
        }
        crowd_.assemble(stand_ins_);
        for (std::size_t i = 0; i < characters_.size(); ++i) {
            find_neighbours(i);
            characters_[i]->SetLinearVelocity(velocity_for(*characters_[i], commands[i]));
            characters_[i]->ExtendedUpdate(dt, to_jolt(upward(-scene_.tuning.jump.gravity)),
                                           update_, {}, {}, {}, {}, allocator_);
        }
    }

    Vec3 position(std::size_t capsule) const override {
        const JPH::Vec3 place{characters_[capsule]->GetPosition()};
        return {place.GetX(), place.GetY(), place.GetZ()};
    }

private:
    void add_character(const JPH::Shape* shape, Vec3 start) {
        const CapsuleTuning& capsule = scene_.tuning.capsule;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = shape;
        settings.mShapeOffset = to_jolt(upward(capsule.height / 2));
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(capsule.slope_limit);
        settings.mSupportingVolume = JPH::Plane{JPH::Vec3::sAxisY(), -capsule.radius};
        characters_.emplace_back(new JPH::CharacterVirtual{&settings, JPH::RVec3{to_jolt(start)},
                                                           JPH::Quat::sIdentity(), &system_});
        characters_.back()->SetCharacterVsCharacterCollision(&neighbours_);
    }

    /// Jolt's own list tries every pair of characters, and its manual advises a spatial structure
    /// for many. So it is given only those near, from the grid that Footfall's side uses.
    void find_neighbours(std::size_t index) {
        const Tuning& tuning = scene_.tuning;
        const float reach =
            2 * (tuning.capsule.radius + tuning.move.run_speed * scene_.tick_seconds()) +
            update_.mWalkStairsStepForwardTest;
        const Vec3 place = stand_ins_[index].position;
        neighbours_.mCharacters.clear();
        for (const std::uint32_t other : crowd_.within(grown({place, place}, reach))) {
            if (other != index) {
                neighbours_.Add(characters_[other]);
            }
        }
    }

    JPH::Vec3 velocity_for(const JPH::CharacterVirtual& character, const Command& command) const {
        const auto& jump = scene_.tuning.jump;
        float rise = character.GetLinearVelocity().GetY();
        if (character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
            rise < 0.1F) {
            rise = command.presses(Button::jump) ? std::sqrt(2 * jump.gravity * jump.height) : 0;
        }
        rise = std::max(rise - jump.gravity * scene_.tick_seconds(), -jump.terminal_speed);
        return to_jolt(with_height(walking_velocity(command, scene_.tuning), rise));
    }

    Scene scene_;
    Crowd crowd_;
    std::vector<Player> stand_ins_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
    JPH::ObjectLayerPairFilter pair_filter_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl allocator_{4U << 20U};
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    JPH::CharacterVsCharacterCollisionSimple neighbours_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

MakeContender find_jolt() {
    return [](const Workload& workload) -> std::unique_ptr<Contender> {
        static const JoltLibrary library;
        return std::make_unique<JoltContender>(workload);
    };
}

}  // namespace footfall::bench
