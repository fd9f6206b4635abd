#include "server/session/scoreboard.hpp"

#include "server/session/roster.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::server {

Standing standing_of(const World& world, const Declarations& declared,
                     const recording::Member& member, Presence presence) {
    const Player* player = find_player(world, member.player);
    return {member, presence, player != nullptr ? player->team : std::uint8_t{0},
            player_table(world, declared, member.player)};
}

Scoreboard scoreboard_of(const World& world, const Declarations& declared, const Roster& roster) {
    Scoreboard board{world.tick, table_of(declared.match, world.game.match), world.game.result};
    for (std::size_t i = 0; i < roster.members().size(); ++i) {
        board.players.push_back(
            standing_of(world, declared, roster.members()[i],
                        roster.is_connected(i) ? Presence::playing : Presence::away));
    }
    return board;
}

}  // namespace footfall::server
