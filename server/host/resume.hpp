#pragma once

#include <span>
#include <vector>

#include "server/host/interruptions.hpp"
#include "server/hub/room.hpp"

namespace footfall::server {

/// How to go on with the first `most` of these sessions that can be rebuilt, one for each name. It
/// logs what becomes of each. Sessions of one game share a venue, which is `usual` if it can be.
std::vector<RoomPlan> plans_to_resume(std::span<const Interruption> interruptions,
                                      const Venue& usual, std::size_t most);

}  // namespace footfall::server
