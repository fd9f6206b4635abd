#include "sim/state/carry_over.hpp"

#include <algorithm>
#include <utility>

#include "sim/state/game_fields.hpp"
#include "sim/state/references.hpp"

namespace footfall {
namespace {

std::vector<std::uint32_t> carried_row(ConstRow old, const Layout& from, const Layout& to) {
    std::vector<std::uint32_t> row = to.defaults;
    for (const DeclaredField& field : to.fields) {
        const DeclaredField* source = from.find(field.name);
        if (source == nullptr || source->type != field.type) {
            continue;
        }
        for (std::uint32_t i = 0; i < std::min(field.items(), source->items()); ++i) {
            const ConstRow words = source->in(old, i);
            if (field.type != DeclaredType::text) {
                std::ranges::copy(words, field.in(Row{row}, i).begin());
            } else if (text_in(words).size() <= field.text_bytes) {
                put_text(text_in(words), field.in(Row{row}, i));
            }
        }
    }
    return row;
}

void carry_entities(GameState& game, const Declarations& from, const Declarations& to) {
    const std::vector<Rows> old = std::exchange(game.entities, {});
    for (const EntityKind& kind : to.kinds) {
        Rows& rows = game.entities.emplace_back(Rows{.width = kind.layout.width()});
        const std::optional<std::uint32_t> was = index_named(from.kinds, kind.name);
        for (std::size_t i = 0; was && i < old[*was].size(); ++i) {
            rows.put(old[*was].ids[i],
                     carried_row(old[*was][i], from.kinds[*was].layout, kind.layout));
        }
    }
}

/// `first` is the number of the first that is declared. One that is gone becomes 0.
std::uint8_t renumbered(std::uint8_t number, std::size_t first, const auto& from, const auto& to) {
    if (number < first) {
        return number;
    }
    const std::optional<std::uint32_t> index =
        number - first < from.size() ? index_named(to, from[number - first].name) : std::nullopt;
    return index ? static_cast<std::uint8_t>(first + *index) : 0;
}

std::uint8_t carried_weapon(std::uint8_t weapon, const Declarations& from, const Declarations& to) {
    return renumbered(weapon, built_in_weapon_names.size() + 1, from.weapons, to.weapons);
}

/// The bit of the first that is declared is `first`.
Bits64 carried_bits(Bits64 bits, unsigned first, const auto& from, const auto& to) {
    const Bits64 old = bits;
    for (unsigned bit = first; bit < 64; ++bit) {
        const std::optional<std::uint32_t> was =
            bit - first < to.size() ? index_named(from, to[bit - first].name) : std::nullopt;
        set_bit(bits, bit, was && has_bit(old, first + *was));
    }
    return bits;
}

void carry_player(Player& player, const Declarations& from, const Declarations& to) {
    player.player_class = renumbered(player.player_class, 1, from.classes, to.classes);
    for (std::uint8_t* weapon : {&player.weapon, &player.next_weapon, &player.combo_start}) {
        *weapon = carried_weapon(*weapon, from, to);
    }
    // A slot holds the exclusive or with the weapon that it starts with.
    for (std::size_t slot = 0; slot < player.slot_changes.size(); ++slot) {
        const auto weapon = static_cast<std::uint8_t>(player.slot_changes.at(slot) ^ (slot + 1));
        player.slot_changes.at(slot) =
            static_cast<std::uint8_t>(carried_weapon(weapon, from, to) ^ (slot + 1));
    }
    player.weapon_changes =
        carried_bits(player.weapon_changes, built_in_weapon_names.size(), from.weapons, to.weapons);
    player.forbidden_states = carried_bits(
        player.forbidden_states, bit_number(State{first_script_state}), from.moves, to.moves);
    player.state = State{renumbered(static_cast<std::uint8_t>(player.state), first_script_state,
                                    from.moves, to.moves)};
}

}  // namespace

void carry_over(World& world, const Declarations& from, const Declarations& to) {
    GameState& game = world.game;
    Rows players{.width = to.player.width()};
    for (Player& player : world.players) {
        carry_player(player, from, to);
        if (players.width > 0) {
            players.put(player.id,
                        carried_row(player_row(game, from, player.id), from.player, to.player));
        }
    }
    game.players = std::move(players);
    game.match = carried_row(game.match, from.match, to.match);
    carry_entities(game, from, to);
    forget_the_gone(world, to);

    for (Projectile& shot : world.projectiles) {
        shot.weapon = carried_weapon(shot.weapon, from, to);
        shot.player_class = renumbered(shot.player_class, 1, from.classes, to.classes);
    }
    std::erase_if(world.projectiles, [](const Projectile& shot) { return shot.weapon == 0; });
    if (from.events != to.events) {
        std::erase_if(world.events, [](const Event& event) { return is_scripted(event.type); });
        game.event_words.clear();
    }
}

}  // namespace footfall
