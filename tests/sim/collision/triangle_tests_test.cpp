#include "sim/collision/triangle_tests.hpp"

#include <bit>

#include <doctest/doctest.h>

#include "sim/math/random.hpp"

namespace footfall::test {
namespace {

/// Half of the values lie on a coarse grid, which makes ties, walls, zeros and points on edges.
float coordinate(Random& random, bool on_grid) {
    const float value = random.between(-1, 1);
    return on_grid ? std::floor(4 * value) / 4 : value;
}

std::array<std::uint32_t, 5> bits_of(const std::optional<Perch>& perch) {
    const Perch found = perch.value_or(Perch{});
    return std::bit_cast<std::array<std::uint32_t, 5>>(std::array{
        perch ? 1.0F : 0.0F, found.height, found.normal.x, found.normal.y, found.normal.z});
}

std::array<std::uint32_t, 5> bits_of(const std::optional<Contact>& contact) {
    return bits_of(contact ? std::optional{Perch{contact->depth, contact->normal}} : std::nullopt);
}

}  // namespace

TEST_CASE("the triangle tests for this processor give the very bits of the portable ones") {
    const TriangleTests& portable = portable_triangle_tests();
    const TriangleTests& fastest = fastest_triangle_tests();
    if (&fastest == &portable) {
        MESSAGE("this processor has only the portable tests");
    }
    Random random{1};
    std::size_t faces = 0;
    std::size_t edges = 0;
    std::size_t contacts = 0;
    for (std::size_t trial = 0; trial < 1500; ++trial) {
        CAPTURE(trial);
        const Vec3 home = trial % 5 == 0 ? Vec3{30000, -700, 9000} : Vec3{};
        const auto point = [&] {
            const bool on_grid = trial % 2 == 0;
            return home + Vec3{coordinate(random, on_grid), coordinate(random, on_grid),
                               coordinate(random, on_grid)};
        };
        const std::size_t count = trial % 37;
        const std::size_t room = count + TriangleTests::spill;
        std::vector<Triangle> triangles(room);
        BoxList bounds;
        bounds.reset(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::array corners{point(), point(), point()};
            triangles[i] = make_triangle(corners[0], corners[1], corners[i % 11 == 0 ? 1 : 2]);
            bounds.set(i, bounds_of(triangles[i]));
        }
        const Vec3 place = point();
        const Vec2 axis = horizontal(place);
        const float radius = trial % 3 == 0 ? 0.25F : 0.28F;

        const auto select = [&](const TriangleTests& tests) {
            std::vector<const Triangle*> found(room);
            found.resize(tests.select(bounds, grown({place, place}, radius), triangles.data(),
                                      found.data()));
            return found;
        };
        const std::vector<const Triangle*> selected = select(portable);
        REQUIRE((select(fastest) == selected));

        const auto perch = [&](const TriangleTests& tests) {
            std::vector<FacePerch> perches(selected.size() + TriangleTests::spill);
            tests.perch_on_faces(selected, axis, radius, perches.data());
            return perches;
        };
        const std::array perches{perch(portable), perch(fastest)};
        for (std::size_t i = 0; i < selected.size(); ++i) {
            REQUIRE(std::bit_cast<std::uint64_t>(perches[0][i]) ==
                    std::bit_cast<std::uint64_t>(perches[1][i]));
            const std::optional<Perch> on_edge = portable.edge_perch(*selected[i], axis, radius);
            REQUIRE((bits_of(fastest.edge_perch(*selected[i], axis, radius)) == bits_of(on_edge)));
            const Capsule capsule{place - upward(0.5F), radius, i % 2 == 0 ? 0.5F : 1.75F};
            const float slop = i % 3 == 0 ? 0 : 3e-4F;
            const std::optional<Contact> contact =
                portable.contact_with(*selected[i], capsule, slop);
            REQUIRE(
                (bits_of(fastest.contact_with(*selected[i], capsule, slop)) == bits_of(contact)));
            contacts += contact ? 1 : 0;
            faces += perches[0][i].on_face;
            edges += on_edge ? 1 : 0;
        }
    }
    CHECK(faces > 1000);
    CHECK(edges > 1000);
    CHECK(contacts > 1000);
}

}  // namespace footfall::test
