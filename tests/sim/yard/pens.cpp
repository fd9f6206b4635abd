#include "tests/sim/yard/pens.hpp"

#include <cstdlib>
#include <span>

#include "sim/math/angle.hpp"

namespace footfall::test {
namespace {

void add_triangle(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
}

}  // namespace

std::uint64_t seed_count() {
    const char* wanted = std::getenv("ALWAYS_SEEDS");
    return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 25;
}

Vec3 random_vector(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach),
            random.between(-reach, reach)};
}

Vec3 random_spot(Random& random) {
    return with_height(horizontal(random_vector(random, pen_half_size)), 0);
}

Mesh empty_pen() {
    Mesh mesh;
    add_box(mesh, {{-pen_half_size, 0, -pen_half_size}, {pen_half_size, 12, pen_half_size}});
    return mesh;
}

Mesh junk_pen(Random& random) {
    Mesh mesh = empty_pen();
    for (int i = 0; i < 14; ++i) {
        const std::size_t first = mesh.vertices.size();
        const Vec3 half{random.between(0.02F, 1.2F), random.between(0.02F, 0.6F),
                        random.between(0.1F, 1.2F)};
        add_box(mesh, {-half, half});
        const Vec3 axis = random.chance(0.5F) ? upward(1) : normalized(random_vector(random, 1));
        const SinCos angle = sin_cos(random.between(0, 180));
        const Quat turn{axis.x * angle.sin, axis.y * angle.sin, axis.z * angle.sin, angle.cos};
        const Vec3 centre =
            random_spot(random) + upward(random.chance(0.7F) ? 0 : random.between(0, 3));
        for (Vec3& vertex : std::span{mesh.vertices}.subspan(first)) {
            vertex = centre + rotated(vertex, turn);
        }
    }
    for (int i = 0; i < 25; ++i) {
        const Vec3 corner = random_spot(random) + upward(random.between(0, 2));
        add_triangle(mesh, corner, corner + random_vector(random, 2.5F),
                     corner + random_vector(random, i % 5 == 0 ? 0.01F : 2.5F));
    }
    return mesh;
}

Mesh steep_pen(Random& random, float slope_limit) {
    Mesh mesh = empty_pen();
    for (int i = 0; i < 8; ++i) {
        const std::uint32_t sides = 3 + random.below(5);
        const float corner_angle = 360.0F / static_cast<float>(sides);
        const SinCos slope = sin_cos(random.between(slope_limit + 1, 85));
        const float height = random.between(3, 6);
        const float reach = height * slope.cos / slope.sin / sin_cos(corner_angle / 2).cos;
        const Vec3 centre = random_spot(random) - upward(height - 2.5F);
        const float turn = random.between(0, 360);
        const auto foot = [&](std::uint32_t side) {
            return centre +
                   with_height(heading(turn + corner_angle * static_cast<float>(side)) * reach, 0);
        };
        for (std::uint32_t side = 0; side < sides; ++side) {
            add_triangle(mesh, centre + upward(height), foot(side), foot((side + 1) % sides));
        }
    }
    return mesh;
}

}  // namespace footfall::test
