#include "sim/rules/spawning.hpp"

#include <cassert>

#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/moves/motion.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

/// How many places around the spawn points are tried when the points themselves are all taken.
constexpr std::uint32_t max_overflow_places = 4096;

bool is_vacant(const World& world, std::size_t index, Vec3 place, const Tuning& tuning) {
    const float width = 2 * tuning.capsule.radius + 0.05F;
    return std::ranges::none_of(world.players, [&](const Player& other) {
        return length_squared(horizontal(other.position - place)) < square(width) &&
               std::fabs(other.position.y - place.y) < tuning.capsule.height &&
               other.state != State::dead && &other != &world.players[index];
    });
}

/// The floor at a point of a spiral around a spawn point, if a player could walk there and stand.
std::optional<Vec3> place_near(TickScratch& scratch, Vec3 centre, std::uint32_t turn) {
    const CapsuleTuning& capsule = scratch.scene.tuning.capsule;
    const auto count = static_cast<float>(turn);
    const Vec2 aside = heading(137.508F * count) * (1.6F * capsule.radius * std::sqrt(count + 2));
    const Vec3 waist = centre + upward(capsule.height / 2);
    const Vec3 above = waist + with_height(aside, 0);
    const std::optional<Hit> floor = scratch.solids.raycast(above, above - upward(capsule.height));
    if (!floor || floor->normal.y < sin_cos(capsule.slope_limit).cos ||
        scratch.solids.raycast(waist, above)) {
        return std::nullopt;
    }
    const float lift = capsule.radius * (1 / floor->normal.y - 1);
    return above + upward(lift - capsule.height * floor->fraction);
}

/// Above the middle of the level, for one that names no spawn point.
Spawn default_spawn(const TickScratch& scratch) {
    const Box& bounds = scratch.scene.tree->bounds();
    const Vec3 top = with_height(horizontal(bounds.min + bounds.max) / 2, bounds.max.y + 1);
    const Vec3 bottom = with_height(horizontal(top), bounds.min.y - 1);
    const std::optional<Hit> hit = scratch.solids.raycast(top, bottom);
    return {hit ? lerp(top, bottom, hit->fraction) : top};
}

Spawn free_spawn(TickScratch& scratch, const World& world, std::size_t index,
                 const TickContext& tick) {
    const Tuning& tuning = tick.tuning;
    const std::vector<Spawn>& listed = scratch.scene.level->spawns;
    const Spawn fallback = listed.empty() ? default_spawn(scratch) : Spawn{};
    const std::span<const Spawn> spawns = listed.empty() ? std::span{&fallback, 1} : listed;
    const auto count = static_cast<std::uint32_t>(spawns.size());
    const std::uint32_t first = tick.random(world.players[index]).below(count);

    for (std::uint32_t i = 0; i < count; ++i) {
        const Spawn& spawn = spawns[(first + i) % count];
        if (is_vacant(world, index, spawn.position, tuning)) {
            return spawn;
        }
    }
    for (std::uint32_t i = scratch.full_turns * count; i < max_overflow_places; ++i) {
        const Spawn& spawn = spawns[(first + i) % count];
        scratch.full_turns = i / count;
        const std::optional<Vec3> place = place_near(scratch, spawn.position, i / count);
        if (!place || !is_vacant(world, index, *place, tuning)) {
            continue;
        }
        const Capsule capsule{*place + upward(0.01F), tuning.capsule.radius, tuning.capsule.height};
        if (!deepest_contact(tick.mover.vicinity(), capsule) && !is_deadly(scratch, capsule)) {
            return {*place, spawn.yaw};
        }
    }
    scratch.full_turns = max_overflow_places;
    return spawns[first];
}

/// Makes the player at `index` new, at a place or at a free spawn point.
void spawn_player(TickScratch& scratch, World& world, std::size_t index, const Join& join,
                  EventType type) {
    const TickContext tick = scratch.context_for(world, index);
    const Tuning& tuning = tick.tuning;
    const Spawn spawn =
        join.position ? Spawn{*join.position} : free_spawn(scratch, world, index, tick);
    Stance stance{{spawn.position, tuning.capsule.radius, tuning.capsule.height}};
    unbury(tick.mover.vicinity(), stance.capsule);
    tick.mover.settle(stance, join.position ? 0.01F : tuning.capsule.ground_probe);

    Player& player = world.players[index];
    const std::uint32_t throws = player.throws;
    player = {};
    player.id = join.id;
    player.throws = throws;
    player.yaw = wrapped(join.yaw.value_or(spawn.yaw));
    player.height = tuning.capsule.height;
    player.health = tuning.combat.health;
    adopt(player, stance);
    player.state = player.grounded ? State::idle : State::fall;
    // The tick counts it up to 0.
    player.state_ticks = ~0U;
    clear_trail(scratch, world, index);
    tick.announce(type, player);
    cross_triggers(scratch, world, player.id, {player.position, 0}, pose_of(player));
}

}  // namespace

void apply_arrivals(TickScratch& scratch, World& world, const TickInput& input) {
    const auto trail = static_cast<std::ptrdiff_t>(scratch.scene.trail_ticks());
    for (const PlayerId id : input.leaves) {
        const Player* player = find_player(world, id);
        assert(player != nullptr);
        world.events.push_back({EventType::leave, id, player->position});
        cross_triggers(scratch, world, id, pose_of(*player), {player->position, 0});
        const std::ptrdiff_t index = player - world.players.data();
        world.players.erase(world.players.begin() + index);
        world.trails.erase(world.trails.begin() + index * trail,
                           world.trails.begin() + (index + 1) * trail);
    }
    scratch.full_turns = 0;
    for (const Join& join : input.joins) {
        assert(join.id >= world.next_player_id && world.players.size() < max_players);
        world.next_player_id = join.id + 1;
        world.players.emplace_back().id = join.id;
        world.trails.resize(world.trails.size() + trail);
        spawn_player(scratch, world, world.players.size() - 1, join, EventType::join);
    }
}

void respawn_if_due(TickScratch& scratch, World& world, std::size_t index) {
    const Player& player = world.players[index];
    if (player.state == State::dead &&
        player.state_ticks + 1 >= scratch.scene.tuning.combat.respawn.ticks) {
        // Afresh, since a client predicts its own respawn alone.
        scratch.full_turns = 0;
        spawn_player(scratch, world, index, {player.id}, EventType::respawn);
    }
}

}  // namespace footfall
