#include "sim/state/world.hpp"

#include <algorithm>

namespace footfall {
namespace {

template <class Players>
auto* find_by_id(Players& players, PlayerId id) {
    const auto found = std::ranges::lower_bound(players, id, {}, &Player::id);
    return found != players.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

const Player* find_player(const World& world, PlayerId id) {
    return find_by_id(world.players, id);
}

Player* find_player(World& world, PlayerId id) {
    return find_by_id(world.players, id);
}

}  // namespace footfall
