#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sim/tick/scene.hpp"

namespace footfall::bots {

enum class Behavior : std::uint8_t {
    mixed,   ///< Every move and weapon, with fights and rests.
    wander,  ///< Always moving, and never attacking.
    fight,   ///< Hunts the nearest player, with lock-on.
    idle,
    game,  ///< As the script's `bots.think` says. A `Pilot` does this, and a `Bot` plays as
           ///< `mixed`.
};

inline constexpr auto behavior_names =
    std::to_array<std::string_view>({"mixed", "wander", "fight", "idle", "game"});

std::optional<Behavior> behavior_named(std::string_view name);

/// Makes one player's commands from what any client can see. It follows the simulation's rules of
/// arithmetic, so the same seed and the same sights give the same commands on every platform.
class Bot {
public:
    /// Bots may share a seed: their players' ids set them apart.
    Bot(Behavior behavior, std::uint64_t seed);
    ~Bot();
    Bot(Bot&&) noexcept;
    Bot& operator=(Bot&&) noexcept;

    /// Call one of these once a tick. `everyone` is in id order, and may hold `self` too.
    Command think(const Scene& scene, const Avatar& self, std::span<const Avatar> everyone);

    /// Gives an empty command while `self` is not in the world, as in the tick of its join.
    Command think(const Scene& scene, const World& world, PlayerId self);

private:
    class Mind;
    std::unique_ptr<Mind> mind_;
};

}  // namespace footfall::bots
