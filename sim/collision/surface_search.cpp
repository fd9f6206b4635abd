#include "sim/collision/solids.hpp"

namespace footfall {

SurfaceId Solids::surface_under(Vec3 point, float radius) const {
    if (level_.surfaces.empty()) {
        return 0;
    }
    // The nearest triangle reaches deepest into a sphere of twice the size about the same centre.
    const Capsule around{point - upward(radius), 2 * radius, 4 * radius};
    SurfaceId nearest = 0;
    float best_score = 0;
    const auto consider = [&](const Triangle& triangle, SurfaceId surface) {
        const std::optional<Contact> contact = contact_with(triangle, around, 0);
        if (!contact || contact->normal.y < 0.05F) {
            return;
        }
        // A floor beats the wall that it ends at, and a patch the floor that it is laid on.
        const float score =
            contact->depth + 0.002F * triangle.normal.y + (surface != 0 ? 1e-4F : 0);
        if (score > best_score) {
            best_score = score;
            nearest = surface;
        }
    };

    gathered_.reserve(1024);
    tree_.gather(bounds_of(around), gathered_);
    for (const std::uint32_t index : gathered_) {
        consider(triangle_of(level_.mesh, index), level_.mesh.surface_of(index));
    }
    for (const Body& body : bodies_) {
        if (!overlaps(body.bounds(), bounds_of(around))) {
            continue;
        }
        const std::optional<std::uint32_t> prop = prop_index(body.id());
        for (const std::uint32_t i : body.around(bounds_of(around))) {
            consider(body.triangle(i), prop ? level_.props[*prop].surface
                                            : level_.platforms[body.id() - 1].mesh.surface_of(i));
        }
    }
    return nearest;
}

}  // namespace footfall
