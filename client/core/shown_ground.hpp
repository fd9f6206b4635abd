#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "sim/state/platform.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// The platforms that a foot may be over: the player's and its own, by id, or 0 for none.
struct Decks {
    std::array<std::uint32_t, 2> ids{};
    std::span<const PlatformPose> poses;  ///< Of every platform, as it is shown.
};

/// Finds the ground under a shown foot. Unlike a ray, it gives a triangle no margin at its edges.
class ShownGround {
public:
    explicit ShownGround(const Scene& scene) : scene_{scene} {}

    const Scene& scene() const { return scene_; }

    /// How far above a point the highest surface is, among those from `below` under it to `above`
    /// over it.
    std::optional<float> rise_at(Vec3 point, const Decks& decks, float below, float above);

private:
    const Scene& scene_;
    std::vector<std::uint32_t> nearby_;
};

}  // namespace footfall::client
