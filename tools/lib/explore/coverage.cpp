#include "tools/lib/explore/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "nav/query.hpp"
#include "tools/lib/explore/parallel.hpp"

namespace footfall::explore {
namespace {

/// Spreads them by the R2 sequence, folded into the triangle.
void add_patches(Vec3 a, Vec3 b, Vec3 c, std::vector<Patch>& patches) {
    const float area = std::fabs(cross(horizontal(b - a), horizontal(c - a))) / 2;
    const auto count = static_cast<int>(std::ceil(area));
    for (int i = 0; i < count; ++i) {
        auto along = static_cast<float>(std::fmod(1.0 / 3 + 0.7548776662 * i, 1));
        auto across = static_cast<float>(std::fmod(1.0 / 3 + 0.5698402910 * i, 1));
        if (along + across > 1) {
            along = 1 - along;
            across = 1 - across;
        }
        patches.push_back(
            {a + (b - a) * along + (c - a) * across, area / static_cast<float>(count)});
    }
}

}  // namespace

Result<std::vector<Patch>> navmesh_patches(const Scene& scene, std::span<const Vec3> spawns,
                                           std::size_t threads) {
    const auto built = nav::build_navmesh(scene, {.threads = static_cast<unsigned>(threads)});
    if (!built) {
        return fail(built.error());
    }
    const nav::NavMesh& mesh = **built;
    const std::vector<bool> is_reached = mesh.reached_from(spawns);
    std::vector<Patch> patches;
    for (std::size_t id = 0; id < is_reached.size(); ++id) {
        const std::vector<Vec3>& corners = mesh.polygons()[id].corners;
        for (std::size_t i = 2; is_reached[id] && i < corners.size(); ++i) {
            add_patches(corners[0], corners[i - 1], corners[i], patches);
        }
    }
    // A polygon is flat, and the ground under it need not be.
    std::vector<nav::Query> queries;
    queries.reserve(threads);
    while (queries.size() < threads) {
        queries.emplace_back(*built);
    }
    in_parallel(patches.size(), threads, [&](std::size_t thread, std::size_t i) {
        if (const auto place = queries[thread].nearest(patches[i].position, {0.05F, 4, 0.05F})) {
            patches[i].position = place->position;
        }
    });
    return patches;
}

std::vector<Patch> missed_patches(std::span<const Patch> patches, const Archive& archive,
                                  std::size_t threads) {
    std::vector<std::vector<CellId>> near(threads);
    std::vector<std::uint8_t> is_covered(patches.size());
    in_parallel(patches.size(), threads, [&](std::size_t thread, std::size_t i) {
        const Vec3 place = patches[i].position;
        if (archive.find({place, upward(1), 0, archive.scene().tuning.capsule.height}) != none) {
            is_covered[i] = 1;
            return;
        }
        archive.gather(place, archive.cell_size(), archive.cell_size(), near[thread]);
        is_covered[i] = std::ranges::any_of(near[thread], [&](CellId id) {
            return archive.is_clear(place, archive.cells()[id].spot);
        });
    });
    std::vector<Patch> missed;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        if (is_covered[i] == 0) {
            missed.push_back(patches[i]);
        }
    }
    return missed;
}

double area_of(std::span<const Patch> patches) {
    double sum = 0;
    for (const Patch& patch : patches) {
        sum += patch.area;
    }
    return sum;
}

}  // namespace footfall::explore
