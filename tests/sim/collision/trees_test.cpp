// A tree only rules triangles out, so each answer must be that of trying them all.

#include <doctest/doctest.h>

#include "sim/collision/vicinity.hpp"
#include "sim/math/random.hpp"

namespace footfall::test {
namespace {

Vec3 point_within(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach) / 4,
            random.between(-reach, reach)};
}

/// Small triangles, with some slivers, some of no area and some that span it all.
Mesh rubble(std::uint32_t count) {
    Random random{count};
    Mesh mesh;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 a = point_within(random, 10);
        const Vec3 b = a + point_within(random, i % 50 == 0 ? 10.0F : 1.0F);
        const Vec3 c = i % 17 == 0 ? b : b + point_within(random, i % 7 == 0 ? 0.001F : 1.0F);
        mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
        mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    return mesh;
}

std::optional<Hit> first_of_all(const Body& body, Vec3 from, Vec3 to, float radius) {
    std::optional<Hit> first;
    for (const Triangle& triangle : body.triangles()) {
        keep_first(first, radius > 0 ? sphere_hit(triangle, from, to, radius)
                                     : ray_hit(triangle, from, to));
    }
    return first;
}

}  // namespace

TEST_CASE("the level's tree gathers exactly the triangles whose bounds meet a box") {
    for (const std::uint32_t count : {1U, 2U, 8U, 9U, 17U, 65U, 1500U}) {
        CAPTURE(count);
        const Mesh mesh = rubble(count);
        const LevelTree tree{mesh};
        Random random{1};
        std::vector<std::uint32_t> gathered;
        for (int trial = 0; trial < 60; ++trial) {
            const Vec3 corner = mesh.vertices[random.next() % mesh.vertices.size()];
            const Box box = box_around(corner, corner + point_within(random, 2));
            const Box asked = trial == 0 ? grown(box, 1e6F) : box;
            std::vector<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < count; ++i) {
                if (overlaps(asked, bounds_of(triangle_of(mesh, i)))) {
                    expected.push_back(i);
                }
            }
            tree.gather(asked, gathered);
            REQUIRE((gathered == expected));
        }
    }
}

TEST_CASE("a detailed platform answers as if each of its triangles were tried, wherever it is") {
    for (const Vec3 home : {Vec3{}, Vec3{30000, -9000, 20000}}) {
        const Level level{.platforms = {{rubble(700), {home, home + Vec3{9, 2, 1}}, 3, 40},
                                        {rubble(33), {home}, 0, -70}}};
        const LevelTree tree{level.mesh};
        Solids solids{level, tree, 60};
        REQUIRE(solids.bodies()[1].tree());
        TriangleCache cache;
        Vicinity vicinity{solids};
        vicinity.use(cache);
        Random random{2};
        int hits = 0;
        Vec3 from = home;
        for (std::uint64_t tick = 0; tick < 250; ++tick) {
            solids.place(tick, {});
            from =
                tick % 10 == 0 ? home + point_within(random, 9) : from + point_within(random, 0.2F);
            const Vec3 to = from + point_within(random, tick % 3 == 0 ? 15.0F : 1.5F);
            const float radius = tick % 2 == 0 ? 0 : 0.3F;
            // Asked first, so that the tree's answer is what places the triangles.
            const std::optional<Hit> hit = solids.sweep(from, to, radius, 0, 0);
            const auto selection = vicinity.select(box_around(from, to));
            const std::vector<const Triangle*> selected{selection.begin(), selection.end()};

            std::optional<Hit> first;
            std::vector<const Triangle*> expected;
            for (const Body& body : solids.bodies()) {
                keep_first(first, first_of_all(body, from, to, radius));
                for (const Triangle& triangle : body.triangles()) {
                    if (overlaps(box_around(from, to), bounds_of(triangle))) {
                        expected.push_back(&triangle);
                    }
                }
            }
            REQUIRE((selected == expected));
            REQUIRE(hit.has_value() == first.has_value());
            if (hit && first) {
                ++hits;
                REQUIRE((hit->fraction == first->fraction && hit->normal == first->normal));
            }
        }
        CHECK(hits > 30);
    }
}

}  // namespace footfall::test
