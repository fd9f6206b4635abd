#include "proto/recording/roster.hpp"

#include <algorithm>

namespace footfall::recording {

Member member_for(PlayerId player, std::span<const Member> members) {
    const auto found = std::ranges::find(members, player, &Member::player);
    return found != members.end() ? *found : Member{.player = player};
}

void update_roster(std::vector<Member>& roster, const TickInput& input,
                   std::span<const Member> joined) {
    for (const PlayerId player : input.leaves) {
        std::erase_if(roster, [&](const Member& member) { return member.player == player; });
    }
    for (const Join& join : input.joins) {
        roster.push_back(member_for(join.id, joined));
    }
}

}  // namespace footfall::recording
