#pragma once

#include "client/core/view.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// The own player is shown ahead of the others, which would part it from its partner in a grab.
/// This moves the partner so that the holder's hands are on the victim's collar.
void join_hold(View& view, const Avatar& own, PlayerId partner, const Scene& scene);

}  // namespace footfall::client
