#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "sim/math/random.hpp"
#include "sim/script/output.hpp"
#include "sim/tick/scene.hpp"

namespace footfall {

/// What a bot does with its legs in one tick.
struct BotStep {
    float yaw = 0;
    float pace = 0;  ///< How far the stick is pushed, from 0 to 1.
    bool holds_jump = false;
    bool runs = false;
    bool committed = false;  ///< It is in a jump or a climb that nothing may interrupt.
};

/// The step as a command with this look. It holds buttons, and leaves the presses to the caller.
Command command_for(const BotStep& step, float look_yaw, float look_pitch);

/// Where a bot wants to be.
struct Errand {
    std::optional<Vec3> destination;
    bool walks = false;
    PlayerId foe = 0;  ///< Whom it does not step aside for.
};

/// Finds one bot's way. The implementation is in nav/, so that neither the simulation nor the
/// client library depends on Recast.
class Navigator {
public:
    virtual ~Navigator() = default;

    /// Call once a tick while the player can move. Gives nothing where it knows no way, and the
    /// bot then heads straight for its destination. A navmesh that fails is reported in `output`.
    virtual std::optional<BotStep> step(const Scene& scene, const World& world, const Player& self,
                                        const Errand& errand, Random& random,
                                        ScriptOutput& output) = 0;
};

/// Makes a navigator for each bot. With an empty one, bots plan no routes.
using NavigatorFactory = std::function<std::unique_ptr<Navigator>()>;

}  // namespace footfall
