#include "client/capi/game.hpp"

#include <algorithm>

namespace footfall::capi {
namespace {

void game_between(const GameState& from, const GameState& to, float t, GameState& shown) {
    shown.stage = from.stage;
    shown.match = from.match;
    shown.players = from.players;
    shown.entities = from.entities;
    shown.result = from.result;
    for (std::size_t kind = 0; kind < shown.entities.size(); ++kind) {
        Rows& rows = shown.entities[kind];
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (const auto next = to.entities[kind].index_of(rows.ids[i])) {
                client::put_pose(client::blend(client::pose_in(rows[i]),
                                               client::pose_in(to.entities[kind][*next]), t),
                                 rows[i]);
            }
        }
    }
}

}  // namespace

void view_between(const World& from, const World& to, float t, const Scene& scene,
                  client::View& view) {
    view.tick = view.others_tick = static_cast<double>(from.tick) + t;

    view.players.clear();
    for (const Player& player : from.players) {
        const Player* next = find_player(to, player.id);
        view.players.push_back(next != nullptr ? client::blend(player, *next, t) : Avatar{player});
    }

    view.projectiles = from.projectiles;
    for (Projectile& projectile : view.projectiles) {
        const auto next =
            std::ranges::lower_bound(to.projectiles, projectile.id, {}, &Projectile::id);
        if (next != to.projectiles.end() && next->id == projectile.id) {
            projectile.position = lerp(projectile.position, next->position, t);
        }
    }

    view.platforms.clear();
    for (std::size_t i = 0; i < scene.level->platforms.size(); ++i) {
        view.platforms.push_back(
            pose_of(*scene.level, i, to.platform_orders, view.tick, scene.tick_rate));
    }

    view.props.clear();
    for (std::size_t i = 0; i < from.props.size(); ++i) {
        view.props.push_back(client::blend(from.props[i], to.props[i], t));
    }
    game_between(from.game, to.game, t, view.game);
}

}  // namespace footfall::capi
