#pragma once

#include <optional>
#include <vector>

#include "proto/recording/header.hpp"

namespace footfall::server {

class Roster;

enum class Presence : std::uint8_t {
    playing,
    away,  ///< Its character waits for it to reconnect.
    left,
    kicked,
};

/// A player, as a backend sees it.
struct Standing {
    recording::Member member;
    Presence presence = Presence::playing;
    std::uint8_t team = 0;
    Table fields;  ///< All that the script declares, whatever their visibility.
};

/// A session, as a backend sees it.
struct Scoreboard {
    std::uint64_t tick = 0;
    Table match;  ///< The script's fields.
    std::optional<Table> result;
    std::vector<Standing> players;  ///< Those who have a character, in the order that they joined.
    std::uint64_t script_errors = 0;  ///< As in `SessionStats`.
};

Standing standing_of(const World& world, const Declarations& declared,
                     const recording::Member& member, Presence presence);
Scoreboard scoreboard_of(const World& world, const Declarations& declared, const Roster& roster);

}  // namespace footfall::server
