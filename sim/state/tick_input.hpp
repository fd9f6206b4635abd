#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/avatar.hpp"
#include "sim/state/command.hpp"
#include "sim/state/value.hpp"

namespace footfall {

inline constexpr std::size_t max_messages_in_a_tick = 1024;

struct Join {
    PlayerId id = 0;               ///< At least `World::next_player_id`.
    std::optional<Vec3> position;  ///< Otherwise a free spawn point.
    std::optional<float> yaw;      ///< Otherwise the spawn point's, or 0.
    Table params;                  ///< For the game's script.

    bool operator==(const Join&) const = default;
};

/// What a client or the backend tells the game's script. It names its kind and its fields, so that
/// it keeps its meaning when the script is edited.
struct Message {
    PlayerId from = 0;  ///< 0 for the backend.
    std::string name;
    Table fields;

    bool operator==(const Message&) const = default;
};

struct NpcCommand {
    PlayerId id = 0;
    Command command;

    bool operator==(const NpcCommand&) const = default;
};

/// All that a tick takes from outside.
struct TickInput {
    std::vector<PlayerId> leaves;  ///< Applied first.
    std::vector<Join> joins;       ///< In id order.
    /// One for each player present after the leaves and joins, in id order, NPCs aside.
    std::vector<Command> commands;
    /// In id order. An NPC that has none stands still, and one for no NPC is ignored.
    std::vector<NpcCommand> npc_commands;
    std::vector<Message> messages;  ///< In the order in which the game gets them.

    bool operator==(const TickInput&) const = default;
};

}  // namespace footfall
