#pragma once

#include <span>
#include <vector>

#include "proto/recording/header.hpp"
#include "sim/state/world.hpp"

namespace footfall::recording {

/// The player's entry among `members`, or a nameless one.
Member member_for(PlayerId player, std::span<const Member> members);

/// Takes a tick's leaves and joins into a list of those present, which stays in id order.
void update_roster(std::vector<Member>& roster, const TickInput& input,
                   std::span<const Member> joined);

}  // namespace footfall::recording
