#include "client/core/shown_hold.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"
#include "sim/rules/moves/grab.hpp"

namespace footfall::client {

void join_hold(View& view, const Avatar& own, PlayerId partner, const Scene& scene) {
    const auto other = std::ranges::find(view.players, partner, &Avatar::id);
    if (other == view.players.end()) {
        return;
    }
    const auto collar_from_hand = [&](const Avatar& holder, const Avatar& victim) {
        const Limbs wanted =
            hands_on_collar(capsule_of(victim, scene.tuning_of(victim)), holder.yaw + 180);
        return wanted.left.target - holder.ik.left_hand.target;
    };
    if (own.state == State::grab && own.ik.left_hand.weight > 0) {
        // It is taken at once, though the server has yet to say so.
        other->state_ticks = own.state_ticks;
        other->state = State::grabbed;
        other->grounded = false;
        other->height = scene.tuning_of(*other).capsule.height;
        other->yaw = wrapped(own.yaw + 180);
        shift(*other, -collar_from_hand(own, *other));
    } else if (own.state == State::grabbed && other->state == State::grab &&
               other->ik.left_hand.weight > 0) {
        shift(*other, collar_from_hand(*other, own));
    }
}

}  // namespace footfall::client
