#pragma once

// A script's state read by its declarations: as tables for traces and backends, checked, and as
// each client may see it.

#include "sim/state/declarations.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// An array is a list. A reference is an id, or nil. A number is the shortest decimal that reads
/// back as its float, so 0.1 is 0.1.
Value value_of(const DeclaredField& field, ConstRow row);
Table table_of(const Layout& layout, ConstRow row);

/// Takes what `value_of` gives, a whole number for a number, and a list of three for a vector. The
/// error names the field, and the row may then be partly written.
Result<> put_field(const DeclaredField& field, const Value& value, Row row);

/// Replaces `row` with the layout's defaults and then these fields. Refuses one that is unknown.
Result<> make_row(const Layout& layout, const Table& fields, std::vector<std::uint32_t>& row);

/// Refuses a message that the script does not declare, or whose fields do not fit.
Result<> check_message(const Message& message, const Declarations& declared);

/// Refuses words that no script could have written.
Result<> check_row(const Layout& layout, ConstRow row);

/// A player's row, or the defaults if the world has none for it.
ConstRow player_row(const GameState& game, const Declarations& declared, PlayerId player);

/// Empty for a built-in event.
ConstRow event_row(const GameState& game, const Declarations& declared, const Event& event);

/// A player's declared fields.
Table player_table(const World& world, const Declarations& declared, PlayerId player);

/// `match`, `entities` in id order (each with `id`, `kind`, `position`, `yaw` and its fields), and
/// `result`, which is nil until there is one. `origin` is added to the entities' positions.
Table game_table(const GameState& game, const Declarations& declared,
                 const std::array<double, 3>& origin = {});

/// Before `on.start`.
GameState new_game(const Declarations& declared, std::uint64_t secret_seed, Table params);

/// Refuses a loaded world whose script state does not fit the declarations.
Result<> check_game(const World& world, const Declarations& declared);

/// A player, or whose something is. 0 is nobody, and no team.
struct Allegiance {
    PlayerId player = 0;
    std::uint32_t team = 0;
};

/// Whether a client is sent what belongs to `owner`. A spectator is nobody, with no team.
constexpr bool may_see(Visibility visible, Allegiance owner, Allegiance viewer) {
    const bool owns = owner.player != 0 && owner.player == viewer.player;
    const bool allied = owner.team != 0 && owner.team == viewer.team;
    return visible == Visibility::all || (visible == Visibility::team && (owns || allied)) ||
           (visible == Visibility::owner && owns);
}

/// Whether a client is sent one of the script's events.
constexpr bool may_see(const Event& event, Allegiance viewer) {
    return (event.other == 0 || event.other == viewer.player) &&
           (event.amount == 0 || event.amount == static_cast<float>(viewer.team));
}

}  // namespace footfall
