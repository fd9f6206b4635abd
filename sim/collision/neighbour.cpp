#include "sim/collision/neighbour.hpp"

namespace footfall {
namespace {

/// The shortest vector from a neighbour's axis to a capsule's.
Vec3 gap_from(const Neighbour& neighbour, const Capsule& capsule) {
    const Vec3 to_low = capsule.bottom + upward(capsule.radius) - neighbour.low;
    const float span = std::max(0.0F, capsule.height - 2 * capsule.radius);
    return with_height(horizontal(to_low), to_low.y - std::clamp(to_low.y, -span, neighbour.span));
}

}  // namespace

std::optional<Contact> contact_with(const Neighbour& neighbour, const Capsule& from,
                                    const Capsule& to, float slop) {
    const Vec3 gap = gap_from(neighbour, to);
    const float before = length(gap_from(neighbour, from));
    const float after = length(gap);
    if (after >= std::min(neighbour.clearance - slop, before)) {
        return std::nullopt;
    }
    return Contact{normalized(gap, upward(1)), std::min(neighbour.clearance, before + slop) - after,
                   loose_wedge};
}

}  // namespace footfall
