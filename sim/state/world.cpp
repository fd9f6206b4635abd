#include "sim/state/world.hpp"

#include <algorithm>
#include <cassert>

namespace footfall {
namespace {

template <class Players>
auto* find_by_id(Players& players, PlayerId id) {
    const auto found = std::ranges::lower_bound(players, id, {}, &Player::id);
    return found != players.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

std::size_t count_people(const World& world) {
    const auto npcs = std::ranges::lower_bound(world.players, first_npc_id, {}, &Player::id);
    return static_cast<std::size_t>(npcs - world.players.begin());
}

std::size_t index_of(const World& world, PlayerId id) {
    const Player* player = find_player(world, id);
    assert(player != nullptr);
    return static_cast<std::size_t>(player - world.players.data());
}

const Player* find_player(const World& world, PlayerId id) {
    return find_by_id(world.players, id);
}

Player* find_player(World& world, PlayerId id) {
    return find_by_id(world.players, id);
}

}  // namespace footfall
