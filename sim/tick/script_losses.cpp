#include "sim/tick/script_losses.hpp"

#include <algorithm>

#include "sim/rules/combat/loadout.hpp"

namespace footfall {
namespace {

using Losses = std::vector<std::string>;

bool has_place_for(const DeclaredField* successor, const DeclaredField& field, ConstRow words,
                   std::uint32_t item) {
    return successor != nullptr && successor->type == field.type && item < successor->items() &&
           (field.type != DeclaredType::text || text_in(words).size() <= successor->text_bytes);
}

void list_lost_fields(const std::string& holder, ConstRow row, const Layout& from, const Layout& to,
                      Losses& losses) {
    for (const DeclaredField& field : from.fields) {
        const DeclaredField* successor = to.find(field.name);
        for (std::uint32_t item = 0; item < field.items(); ++item) {
            const ConstRow words = field.in(row, item);
            if (!has_place_for(successor, field, words, item) &&
                !std::ranges::equal(words, field.in(ConstRow{from.defaults}, item))) {
                losses.push_back(holder + " field `" + field.name + "`");
                break;
            }
        }
    }
}

void list_lost_entities(const Rows& rows, const EntityKind& kind, const Declarations& to,
                        Losses& losses) {
    const std::optional<std::uint32_t> successor = index_named(to.kinds, kind.name);
    if (!successor && rows.size() > 0) {
        losses.push_back("the entities of kind `" + kind.name + "`");
    }
    for (std::size_t i = 0; successor && i < rows.size(); ++i) {
        list_lost_fields("each " + kind.name + "'s", rows[i], kind.layout,
                         to.kinds[*successor].layout, losses);
    }
}

/// `is_used` is given the index of each item that only `from` has.
void list_lost_items(const std::string& sort, const auto& from, const auto& to, Losses& losses,
                     const auto& is_used) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (!index_named(to, from[i].name) && is_used(i)) {
            losses.push_back("the " + sort + " `" + from[i].name + "`");
        }
    }
}

}  // namespace

void list_script_losses(const World& world, const Declarations& from, const Declarations& to,
                        Losses& losses) {
    const GameState& game = world.game;
    list_lost_fields("the match's", game.match, from.match, to.match, losses);
    for (std::size_t i = 0; i < game.players.size(); ++i) {
        list_lost_fields("each player's", game.players[i], from.player, to.player, losses);
    }
    for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
        list_lost_entities(game.entities[kind], from.kinds[kind], to, losses);
    }

    const auto anyone = [&](const auto& test) { return std::ranges::any_of(world.players, test); };
    list_lost_items("class", from.classes, to.classes, losses, [&](std::size_t index) {
        return anyone([&](const Player& player) { return player.player_class == index + 1; });
    });
    list_lost_items("move", from.moves, to.moves, losses, [&](std::size_t index) {
        return anyone([&](const Player& player) {
            return is_scripted(player.state) && script_index(player.state) == index;
        });
    });
    list_lost_items("weapon", from.weapons, to.weapons, losses, [&](std::size_t index) {
        const auto weapon = static_cast<std::uint8_t>(built_in_weapon_names.size() + 1 + index);
        return anyone([&](const Player& player) { return owns_weapon(player, weapon); }) ||
               std::ranges::count(world.projectiles, weapon, &Projectile::weapon) > 0;
    });
}

}  // namespace footfall
