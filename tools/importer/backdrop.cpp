#include "tools/importer/backdrop.hpp"

namespace footfall::importer {

std::optional<float> backdrop_height(const LevelTree& tree, std::span<const Box> movers,
                                     const CapsuleTuning& capsule) {
    const Mesh& mesh = tree.mesh();
    const float out_of_reach = 2 * capsule.height;
    const auto box_of = [&](const std::array<std::uint32_t, 3>& corners) {
        return including(box_around(mesh.vertices[corners[0]], mesh.vertices[corners[1]]),
                         mesh.vertices[corners[2]]);
    };
    // It may be a slab, whose sides lead up to its top.
    float top = tree.bounds().min.y;
    for (const auto& corners : mesh.triangles) {
        const Box box = box_of(corners);
        top = box.min.y < tree.bounds().min.y + out_of_reach ? std::max(top, box.max.y) : top;
    }
    if (std::ranges::any_of(movers,
                            [&](const Box& box) { return box.min.y < top + out_of_reach; })) {
        return std::nullopt;
    }

    Box rest;
    double area = 0;
    double area_at_top = 0;
    for (const auto& corners : mesh.triangles) {
        const Box box = box_of(corners);
        if (box.min.y >= top + out_of_reach) {
            rest = including(including(rest, box.min), box.max);
        } else if (box.max.y > top) {
            return std::nullopt;
        } else {
            const Vec3 first = mesh.vertices[corners[0]];
            const double from_above =
                std::abs(
                    cross(mesh.vertices[corners[1]] - first, mesh.vertices[corners[2]] - first).y) /
                2;
            area += from_above;
            area_at_top += box.min.y >= top - capsule.step_height ? from_above : 0;
        }
    }
    // Seen from above, a plane is all top, and a slab is half.
    const bool bare = area_at_top >= 0.49 * area;
    const Vec3 size = rest.max - rest.min;
    const bool larger = rest.min.y <= rest.max.y && size.x * size.z < 0.75 * area_at_top;
    return bare && larger ? std::optional{top} : std::nullopt;
}

}  // namespace footfall::importer
