#include "sim/collision/fences.hpp"

namespace footfall {

// When the best move so far crosses a fence, the new best lies on that fence: the place along it
// that is nearest to the wanted move, within the stretch that the earlier fences leave.
std::optional<Vec2> nearest_allowed(Vec2 wanted, std::span<const Fence> fences) {
    constexpr float rounding = 1e-6F;
    constexpr float parallel = 1e-4F;
    Vec2 move = wanted;
    for (std::size_t i = 0; i < fences.size(); ++i) {
        const Fence& fence = fences[i];
        if (dot(fence.normal, move) >= fence.least) {
            continue;
        }
        const Vec2 foot = fence.normal * fence.least;
        const Vec2 along = to_the_right(fence.normal);
        float low = -1e6F;
        float high = 1e6F;
        for (const Fence& earlier : fences.first(i)) {
            const float rate = dot(earlier.normal, along);
            const float lacking = earlier.least - dot(earlier.normal, foot) - rounding;
            if (rate > parallel) {
                low = std::max(low, lacking / rate);
            } else if (rate < -parallel) {
                high = std::min(high, lacking / rate);
            } else if (lacking > parallel) {
                return std::nullopt;
            }
        }
        if (low > high) {
            return std::nullopt;
        }
        move = foot + along * std::clamp(dot(wanted, along), low, high);
    }
    return move;
}

}  // namespace footfall
