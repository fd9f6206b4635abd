// Aiming from a camera.

#include <cmath>

#include "client/capi/handle.hpp"
#include "client/core/aim.hpp"
#include "sim/math/angle.hpp"

namespace footfall::capi {
namespace {

Vec3 read_direction(const FootfallVec3* given, const Axes& axes) {
    const Vec3 direction = axes.from_direction(present(given, "direction"));
    const float size = length(direction);
    require(std::isfinite(size) && size > 0, "direction is zero, or not finite");
    return direction / size;
}

/// The stick is relative to the yaw, so it turns the other way.
void look_along(FootfallInput& input, Vec3 look, const Axes& axes) {
    const Vec2 old = heading(axes.from_yaw(input.yaw));
    const Vec2 move = old * input.forward + to_the_right(old) * input.right;
    const float yaw = yaw_of(horizontal(look));
    input.forward = dot(move, heading(yaw));
    input.right = dot(move, to_the_right(heading(yaw)));
    input.yaw = axes.yaw(yaw);
    input.pitch = axes.pitch(pitch_of(look));
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

FootfallResult footfall_aim(FootfallClient* client, const FootfallVec3* camera,
                            const FootfallVec3* direction, FootfallInput* input, FootfallAim* aim) {
    return guarded([&] {
        const Axes axes = present(client, "client").axes();
        const Vec3 from = axes.from_place(present(camera, "camera"));
        const Vec3 along = read_direction(direction, axes);
        const FootfallInput given = read_struct(input, "input");
        require(std::isfinite(given.right + given.forward + given.yaw),
                "input has a number that is not finite");

        const client::View& view = client->game->view();
        const auto own =
            std::ranges::find(view.players, client->game->status().own_id, &Avatar::id);
        if (own == view.players.end()) {
            refuse(FOOTFALL_ERROR_NOT_FOUND, "there is no own player");
        }
        require(length(from) <= 16 * max_coordinate,
                "camera is far outside the level, or not finite");
        const client::Aim found =
            client::aim_along(client->scene(), client->shown_solids(), view, *own, from, along);
        if (aim != nullptr) {
            write_struct(
                {.hit = found.hit, .player = found.player, .position = axes.place(found.position)},
                aim, "aim");
        }
        look_along(*input, found.look, axes);
    });
}
