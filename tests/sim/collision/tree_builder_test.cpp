#include "sim/collision/tree_builder.hpp"

#include <cstring>

#include <doctest/doctest.h>

#include "sim/collision/level_shape.hpp"
#include "sim/math/random.hpp"

namespace footfall::test {
namespace {

/// Some are level, and most crowd into one corner, so that splits of both kinds happen.
Mesh scattered_triangles(std::uint32_t count) {
    Random random{count};
    Mesh mesh;
    for (std::uint32_t i = 0; i < count; ++i) {
        const float reach = random.chance(0.8F) ? 5.0F : 200.0F;
        const Vec3 a{random.between(0, reach), random.between(0, 9), random.between(0, reach)};
        const float rise = random.chance(0.5F) ? 0.0F : random.between(-1, 1);
        mesh.vertices.insert(mesh.vertices.end(), {a, a + Vec3{0, rise, 1}, a + Vec3{1, 0, 0}});
        mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    return mesh;
}

}  // namespace

TEST_CASE("a tree built in steps of any size has the very nodes that Bullet builds at once") {
    for (const std::uint32_t count : {1U, 2U, 1024U, 1025U, 9000U}) {
        const Mesh mesh = scattered_triangles(count);
        for (const std::size_t work : {std::size_t{1}, std::size_t{777}, SIZE_MAX}) {
            CAPTURE(count);
            CAPTURE(work);
            TreeBuilder builder{mesh};
            std::size_t pauses = 0;
            while (!builder.advance(work)) {
                ++pauses;
            }
            // Copying alone visits each triangle and each of its three vertices.
            CHECK(pauses >= std::size_t{4} * count / work);
            const LevelTree tree{builder};
            CHECK((tree.mesh() == mesh));

            btBvhTriangleMeshShape oracle{tree.shape().tree->getMeshInterface(), true};
            CHECK(std::memcmp(&oracle.getOptimizedBvh()->getQuantizedNodeArray()[0],
                              &tree.shape().nodes->getQuantizedNodeArray()[0],
                              (2 * count - 1) * sizeof(btQuantizedBvhNode)) == 0);
        }
    }
}

}  // namespace footfall::test
