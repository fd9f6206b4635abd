#include "sim/state/references.hpp"

namespace footfall {
namespace {

void forget_in(Row row, const Layout& layout, const World& world) {
    for (const DeclaredField& field : layout.fields) {
        if (field.type != DeclaredType::player && field.type != DeclaredType::entity) {
            continue;
        }
        for (std::uint32_t& id : row.subspan(field.first_word, field.words())) {
            const bool gone =
                id != 0 && (field.type == DeclaredType::player ? find_player(world, id) == nullptr
                                                               : !find_entity(world.game, id));
            id = gone ? 0 : id;
        }
    }
}

}  // namespace

void forget_the_gone(World& world, const Declarations& declared) {
    GameState& game = world.game;
    for (std::size_t i = game.players.size(); i-- > 0;) {
        if (find_player(world, game.players.ids[i]) == nullptr) {
            game.players.remove(game.players.ids[i]);
        } else {
            forget_in(game.players[i], declared.player, world);
        }
    }
    forget_in(game.match, declared.match, world);
    for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
        for (std::size_t i = 0; i < game.entities[kind].size(); ++i) {
            forget_in(game.entities[kind][i], declared.kinds[kind].layout, world);
        }
    }
}

}  // namespace footfall
