#include "tests/referee/referee.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/state/fields.hpp"

namespace footfall::test {
namespace {

btVector3 bullet_vector(Vec3 a) {
    return {a.x, a.y, a.z};
}

struct DeepestTriangle : btTriangleCallback {
    DeepestTriangle(const btVector3& at, float radius, float height)
        : centre{at}, capsule{radius, std::max(0.0F, height - 2 * radius)} {}

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        // About the capsule's centre, where floats are finest.
        btTriangleShape triangle{corners[0] - centre, corners[1] - centre, corners[2] - centre};
        triangle.setMargin(0);
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver penetration;
        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA.setIdentity();
        input.m_transformB.setIdentity();
        btPointCollector closest;
        btGjkPairDetector{&capsule, &triangle, &simplex, &penetration}.getClosestPoints(
            input, closest, nullptr);
        if (closest.m_hasResult) {
            depth = std::max(depth, -closest.m_distance);
        }
    }

    btVector3 centre;
    btCapsuleShape capsule;
    float depth = 0;
};

struct AnyTriangle : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/,
                       int /*index*/) override {
        found = true;
        return fraction;
    }

    bool found = false;
};

template <class Entity>
std::string_view field_that_is_not_finite(const Entity& entity) {
    const Words words = to_words(entity);
    for (const Field& field : fields_of<Entity>()) {
        const bool real = field.type == FieldType::real || field.type == FieldType::point;
        for (std::size_t i = 0; real && i < field.words; ++i) {
            if (!std::isfinite(std::bit_cast<float>(words[field.first_word + i]))) {
                return field.name;
            }
        }
    }
    return {};
}

bool lasts_at_will(State state) {
    return state == State::idle || state == State::walk || state == State::run ||
           state == State::crouch || state == State::ledge_hang || state == State::ladder;
}

float longest_seconds(State state, const Tuning& tuning) {
    if (state == State::mantle) {
        return tuning.ledge.mantle_time.seconds + 0.1F;
    }
    return state == State::grab || state == State::grabbed ? tuning.grab.duration.seconds + 0.1F
                                                           : Referee::patience_seconds;
}

bool is_beside(const Ladder& ladder, const Player& player) {
    const float share = std::clamp(
        (player.position.y - ladder.foot.y) / (ladder.top.y - ladder.foot.y), 0.0F, 1.0F);
    return length(lerp(ladder.foot, ladder.top, share) - player.position) <
           ladder.width / 2 + 0.7F * player.height;
}

}  // namespace

struct Referee::Geometry {
    explicit Geometry(const Mesh& mesh) {
        for (const auto& [a, b, c] : mesh.triangles) {
            triangles.addTriangle(bullet_vector(mesh.vertices[a]), bullet_vector(mesh.vertices[b]),
                                  bullet_vector(mesh.vertices[c]));
        }
        tree = std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
    }

    float depth_of(const Avatar& player, float radius) const {
        const btVector3 centre = bullet_vector(player.position + upward(player.height / 2));
        // A triangle outside this box is less than 1 mm deep.
        const btVector3 reach =
            btVector3{radius, player.height / 2, radius} - btVector3{1, 1, 1} * 0.001F;
        DeepestTriangle deepest{centre, radius, player.height};
        tree->processAllTriangles(&deepest, centre - reach, centre + reach);
        return deepest.depth;
    }

    bool separates(Vec3 from, Vec3 to) const {
        AnyTriangle any{bullet_vector(from), bullet_vector(to)};
        tree->performRaycast(&any, any.m_from, any.m_to);
        return any.found;
    }

    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
};

Referee::Referee(const Scene& scene)
    : scene_{scene}, geometry_{std::make_unique<Geometry>(scene.level->mesh)} {}

Referee::~Referee() = default;

void Referee::watch(const World& world, const std::vector<Command>& commands) {
    tick_ = world.tick - 1;
    for (std::size_t i = 0; i < world.players.size(); ++i) {
        const Player& player = world.players[i];
        const auto [entry, joined] = tracks_.try_emplace(player.id);
        Track& track = entry->second;
        if (const std::string_view field = field_that_is_not_finite(player); !field.empty()) {
            blame(player, "not finite", std::string{field});
            continue;
        }
        const bool respawned = track.last.state == State::dead && player.state != State::dead;
        check_place(player, track, joined || respawned);
        check_company(player, world, track);
        check_freedom(player, commands.at(i), track);
        check_hold(player);
        check_partner(player, world, track);
        entries_[player.state] += player.state != track.last.state ? 1 : 0;
        track.last = player;
    }
    for (const Projectile& projectile : world.projectiles) {
        if (const std::string_view field = field_that_is_not_finite(projectile); !field.empty()) {
            faults_.try_emplace(
                {0, "projectile"},
                fmt::format("tick {}: a projectile's {} is not finite", tick_, field));
        }
    }
}

void Referee::check_place(const Player& player, const Track& track, bool appeared) {
    if (!appeared && player.position == track.last.position && player.height == track.last.height) {
        return;
    }
    const float radius = scene_.tuning.capsule.radius;
    const float depth = geometry_->depth_of(player, radius);
    deepest_ = std::max(deepest_, depth);
    if (depth > max_depth) {
        blame(player, "inside the level", fmt::format("by {:.4f} m", depth));
    }
    const Vec3 from = track.last.position;
    if (!appeared &&
        geometry_->separates(from + upward(radius), player.position + upward(radius))) {
        blame(player, "crossed a surface",
              fmt::format("from ({}, {}, {})", from.x, from.y, from.z));
    }
}

void Referee::check_company(const Player& player, const World& world, Track& track) {
    const float width = 2 * scene_.tuning.capsule.radius;
    const auto overlaps = [&](const Player& other) {
        const Vec3 way = other.position - player.position;
        const float apart =
            std::max({0.0F, way.y - player.height + width, width - way.y - other.height});
        return length_squared(with_height(horizontal(way), apart)) < square(width - max_depth) &&
               other.id != player.id && other.state != State::dead;
    };
    const bool inside = player.state != State::dead && std::ranges::any_of(world.players, overlaps);
    track.overlap_ticks = inside ? track.overlap_ticks + 1 : 0;
    if (static_cast<float>(track.overlap_ticks) * scene_.tick_seconds() > parting_seconds) {
        blame(player, "inside another player");
    }
}

/// One that gravity spares must hold on to something. Only the fixed level is checked.
void Referee::check_hold(const Player& player) {
    if (player.support != 0) {
        return;
    }
    const auto touches_the_level = [&](const Hand& hand) {
        // A little above the hand, since GJK cannot measure from a point that is on a triangle.
        constexpr float radius = 0.05F;
        constexpr float above = 0.02F;
        const Avatar ball{.position = hand.target + upward(above - radius), .height = 2 * radius};
        return hand.weight > 0 &&
               geometry_->depth_of(ball, radius) > radius - above - max_depth / 2;
    };
    if (player.state == State::ledge_hang &&
        !(touches_the_level(player.ik.left_hand) && touches_the_level(player.ik.right_hand))) {
        blame(player, "hangs from nothing");
    }
    if (player.state == State::ladder &&
        std::ranges::none_of(scene_.level->ladders,
                             [&](const Ladder& ladder) { return is_beside(ladder, player); })) {
        blame(player, "climbs nothing");
    }
}

/// A death at the very end of a tick frees the other only in the next.
void Referee::check_partner(const Player& player, const World& world, Track& track) {
    const bool grapples = player.state == State::grab || player.state == State::grabbed;
    const Player* other = grapples ? find_player(world, player.partner) : nullptr;
    const bool is_joined =
        other != nullptr && other->partner == player.id && other->state != player.state;
    if (std::exchange(track.was_alone, grapples && !is_joined) && track.was_alone) {
        blame(player, "in a grab alone");
    }
    const Vec3 waist = upward(player.height / 2);
    if (is_joined && geometry_->separates(player.position + waist, other->position + waist)) {
        blame(player, "in a grab through a surface");
    }
}

void Referee::check_freedom(const Player& player, const Command& command, Track& track) {
    const float patience = patience_seconds * static_cast<float>(scene_.tick_rate);
    if (length(player.position - track.anchor) > scene_.tuning.capsule.radius) {
        track.anchor = player.position;
        track.pushing_ticks = 0;
    } else if (command.right != 0 || command.forward != 0) {
        ++track.pushing_ticks;
    }
    if (static_cast<float>(track.pushing_ticks) > patience) {
        blame(player, "trapped in a place");
    }
    if (!lasts_at_will(player.state) &&
        static_cast<float>(player.state_ticks) * scene_.tick_seconds() >
            longest_seconds(player.state, scene_.tuning)) {
        blame(player, "trapped in a state");
    }
}

void Referee::blame(const Player& player, const std::string& kind, const std::string& detail) {
    const Vec3 at = player.position;
    faults_.try_emplace(
        {player.id, kind},
        fmt::format("tick {}, player {}, {} at ({}, {}, {}): {} {}", tick_, player.id,
                    name_of(player.state), at.x, at.y, at.z, kind, detail));
}

std::vector<std::string> Referee::faults() const {
    std::vector<std::string> lines;
    lines.reserve(faults_.size());
    for (const auto& [key, line] : faults_) {
        lines.push_back(line);
    }
    return lines;
}

}  // namespace footfall::test
