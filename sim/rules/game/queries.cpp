#include "sim/rules/game/queries.hpp"

#include "sim/rules/combat/attack.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

std::uint32_t rewind_of(const TickScratch& scratch, const World& world, PlayerId id) {
    if (id == 0 || scratch.predicting || find_player(world, id) == nullptr) {
        return 0;
    }
    const std::size_t index = index_of(world, id);
    return index < scratch.commands.size()
               ? allowed_rewind(scratch.commands[index].rewind, scratch.scene)
               : 0;
}

}  // namespace

std::optional<CastHit> cast(const TickScratch& scratch, const World& world, const Cast& query) {
    const Strike strike{query.from, query.to, query.radius, query.attacker,
                        rewind_of(scratch, world, query.attacker)};
    std::optional<Impact> first;
    if (const auto hit = query.solids ? hit_on_solids(scratch, strike) : std::nullopt) {
        first = Impact{*hit};
    }
    for (std::size_t i = 0; query.players && i < world.players.size(); ++i) {
        const Player& player = world.players[i];
        if (player.id == query.attacker || player.state == State::dead) {
            continue;
        }
        const std::optional<Hit> hit = hit_on_player(scratch, world, i, strike);
        if (hit && (!first || hit->fraction < first->hit.fraction)) {
            first = Impact{*hit, i};
        }
    }
    if (!first) {
        return std::nullopt;
    }
    const Hit& hit = first->hit;
    return CastHit{lerp(query.from, query.to, hit.fraction), hit.normal,
                   length(query.to - query.from) * hit.fraction, victim_of(world, first), hit.body};
}

PlayerId next_player_in(const TickScratch& scratch, const World& world, const Sphere& sphere,
                        PlayerId after) {
    const std::uint32_t rewind = rewind_of(scratch, world, sphere.seen_by);
    const auto first = std::ranges::upper_bound(world.players, after, {}, &Player::id);
    for (std::size_t i = first - world.players.begin(); i < world.players.size(); ++i) {
        const Player& player = world.players[i];
        const PastPose pose =
            pose_seen(scratch, world, i, player.id == sphere.seen_by ? 0 : rewind);
        const float radius = scratch.scene.tuning_of(player).capsule.radius;
        if (pose.height > 0 && player.state != State::dead &&
            length(nearest_on_axis(pose, radius, sphere.centre) - sphere.centre) <=
                sphere.radius + radius) {
            return player.id;
        }
    }
    return 0;
}

bool is_inside(const TickScratch& scratch, const Player& player, std::size_t volume) {
    const Capsule capsule = capsule_of(pose_of(player), scratch.scene.tuning_of(player));
    return capsule.height > 0 && scratch.volumes.at(volume).holds(capsule);
}

}  // namespace footfall
