// The closed-form tests against Bullet's GJK, which shares no code with them.

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "sim/collision/box_list.hpp"
#include "sim/collision/fences.hpp"
#include "sim/collision/level_shape.hpp"
#include "sim/collision/triangle.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

constexpr int oracle_samples = 4000;
constexpr double gjk_precision = 1e-3;

/// From the upright segment that rises `span` from `low`; 0 where they cross.
float gjk_distance(const Triangle& triangle, Vec3 low, float span) {
    btCapsuleShape axis{0, span};
    btTriangleShape shape{to_bullet(triangle.a), to_bullet(triangle.b), to_bullet(triangle.c)};
    shape.setMargin(0);
    const btTransform centre{btQuaternion::getIdentity(), to_bullet(low + upward(span / 2))};
    // GJK can stop early, and then gives too much, so it gets several first guesses.
    float least = 1e9F;
    for (const Vec3 guess : {Vec3{1, 0, 0}, {-1, 1, 0}, {0, -1, 1}, {0, 0.3F, -1}}) {
        btGjkEpaSolver2::sResults results{};
        const bool apart = btGjkEpaSolver2::Distance(
            &axis, centre, &shape, btTransform::getIdentity(), to_bullet(guess), results);
        least = std::min(least, apart ? results.distance : 0);
    }
    return least;
}

Vec3 point_near_origin(Random& random) {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

/// Often level or upright, as a real level's are.
Triangle any_triangle(Random& random) {
    const Vec3 a = point_near_origin(random);
    Vec3 b = point_near_origin(random);
    Vec3 c = point_near_origin(random);
    if (random.chance(0.2F)) {
        b.y = c.y = a.y;
    } else if (random.chance(0.3F)) {
        b = with_height(horizontal(a), b.y);
    }
    return make_triangle(a, b, c);
}

}  // namespace

TEST_CASE("a capsule's contact has GJK's depth, and its normal frees the capsule") {
    Random random{1};
    int touching = 0;
    for (int sample = 0; sample < oracle_samples; ++sample) {
        CAPTURE(sample);
        const Triangle triangle = any_triangle(random);
        const float radius = random.between(0.1F, 0.6F);
        const float span = random.between(0, 1);
        const Vec3 low = point_near_origin(random);
        const float gap = gjk_distance(triangle, low, span);
        const auto contact =
            contact_with(triangle, {low - upward(radius), radius, span + 2 * radius}, 0);
        const float depth = std::min(contact ? contact->depth : 0, radius);
        // Within a centimetre of crossing, GJK is only that precise.
        CHECK(depth == Near{std::max(0.0F, radius - gap), gap > 0.01F ? gjk_precision : 0.01});
        if (contact && gap > 0.01F) {
            ++touching;
            CHECK(gjk_distance(triangle, low + contact->normal * depth, span) ==
                  Near{radius, gjk_precision});
        }
    }
    CHECK(touching > oracle_samples / 10);
}

TEST_CASE("a swept or lowered sphere stops where GJK says that it first touches") {
    Random random{2};
    int hits = 0;
    for (int sample = 0; sample < oracle_samples / 4; ++sample) {
        CAPTURE(sample);
        const Triangle triangle = any_triangle(random);
        const float radius = random.between(0.1F, 0.6F);
        const bool lowered = sample % 2 == 0 && triangle.normal.y > 0.05F;
        const Vec3 middle = point_near_origin(random);
        const Vec3 way = (lowered ? upward(-1) : normalized(point_near_origin(random))) * 5;
        const auto hit = sphere_hit(triangle, middle - way, middle + way, radius);
        const Vec3 stop = lerp(middle - way, middle + way, hit ? hit->fraction : 1);
        for (int step = 0; step < 40; ++step) {
            const Vec3 before = lerp(middle - way, stop, static_cast<float>(step) / 40);
            CHECK(gjk_distance(triangle, before, 0) > radius - gjk_precision);
        }
        if (hit) {
            ++hits;
            CHECK(gjk_distance(triangle, stop, 0) == Near{radius, gjk_precision});
        }
        if (lowered) {
            const Vec2 axis = horizontal(middle);
            const auto perch = covers(triangle, axis - horizontal(triangle.normal) * radius)
                                   ? Perch{plane_perch_height(triangle, axis, radius)}
                                   : edge_perch(triangle, axis, radius);
            REQUIRE(perch.has_value() == hit.has_value());
            CHECK((!perch || perch->height + radius == Near{stop.y, gjk_precision}));
        }
    }
    CHECK(hits > oracle_samples / 20);
}

TEST_CASE("no allowed move is nearer to the wanted one than the one that the fences give") {
    Random random{3};
    for (int sample = 0; sample < 300; ++sample) {
        std::vector<Fence> fences(1 + random.below(6));
        for (Fence& fence : fences) {
            fence = {heading(random.between(-180, 180)), random.between(-1, 0)};
        }
        const auto allows = [&](Vec2 move, float slack) {
            return std::ranges::all_of(fences, [&](const Fence& fence) {
                return dot(fence.normal, move) >= fence.least - slack;
            });
        };
        const Vec2 wanted = horizontal(point_near_origin(random));
        const Vec2 best = nearest_allowed(wanted, fences).value();
        CHECK(allows(best, 1e-4F));
        float nearest = length(wanted);
        for (int trial = 0; trial < 500; ++trial) {
            const Vec2 other = best + horizontal(point_near_origin(random)) * 0.2F;
            nearest = allows(other, 0) ? std::min(nearest, length(other - wanted)) : nearest;
        }
        CHECK(length(best - wanted) <= nearest + 1e-4F);
    }
}

TEST_CASE("boxes tested four at a time give what they give one at a time") {
    Random random{4};
    // On a coarse grid, so that many boxes only just touch.
    const auto any_box = [&] {
        const auto corner = [&] {
            const Vec3 point = point_near_origin(random) * 4;
            return Vec3{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
        };
        return box_around(corner(), corner());
    };
    for (std::size_t count = 0; count < 200; ++count) {
        const Box query = any_box();
        std::vector<Box> boxes(count % 23 + BoxList::lanes);
        BoxList list;
        list.reset(count % 23);
        std::vector<const Box*> expected;
        for (std::size_t i = 0; i < count % 23; ++i) {
            list.set(i, boxes[i] = any_box());
            if (overlaps(boxes[i], query)) {
                expected.push_back(&boxes[i]);
            }
        }
        std::vector<const Box*> found(boxes.size());
        found.resize(list.select(query, boxes.data(), found.data()));
        CHECK(found == expected);
        CHECK(list.any_meets(query) == !expected.empty());
    }
}

}  // namespace footfall::test
