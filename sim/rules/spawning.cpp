#include "sim/rules/spawning.hpp"

#include <cassert>

#include "sim/collision/overlap.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/ik/pose.hpp"
#include "sim/rules/moves/motion.hpp"
#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

/// How many places around the spawn points are tried when the points themselves are all taken.
constexpr std::uint32_t max_overflow_places = 4096;

bool is_vacant(const Scene& scene, const World& world, std::size_t index, Vec3 place) {
    const CapsuleTuning& own = scene.tuning_of(world.players[index]).capsule;
    return std::ranges::none_of(world.players, [&](const Player& other) {
        const CapsuleTuning& capsule = scene.tuning_of(other).capsule;
        const float width = own.radius + capsule.radius + 0.05F;
        const float rise = other.position.y - place.y;
        return length_squared(horizontal(other.position - place)) < square(width) &&
               rise < own.height && -rise < capsule.height && pose_of(other).height > 0 &&
               &other != &world.players[index];
    });
}

/// The floor at a point of a spiral around a spawn point, if a player could walk there and stand.
std::optional<Vec3> place_near(TickScratch& scratch, const CapsuleTuning& capsule, Vec3 centre,
                               std::uint32_t turn) {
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
                 const std::optional<Spawn>& chosen, const TickContext& tick) {
    const Tuning& tuning = tick.tuning;
    const std::vector<Spawn>& listed = scratch.scene.level->spawns;
    const std::optional<Spawn> only = !chosen && listed.empty() ? default_spawn(scratch) : chosen;
    const std::span<const Spawn> spawns = only ? std::span{&*only, 1} : listed;
    const auto count = static_cast<std::uint32_t>(spawns.size());
    const std::uint32_t first = tick.random(world.players[index]).below(count);

    for (std::uint32_t i = 0; i < count; ++i) {
        const Spawn& spawn = spawns[(first + i) % count];
        if (is_vacant(scratch.scene, world, index, spawn.position)) {
            return spawn;
        }
    }
    for (std::uint32_t i = scratch.full_turns * count; i < max_overflow_places; ++i) {
        const Spawn& spawn = spawns[(first + i) % count];
        scratch.full_turns = i / count;
        const std::optional<Vec3> place =
            place_near(scratch, tuning.capsule, spawn.position, i / count);
        if (!place || !is_vacant(scratch.scene, world, index, *place)) {
            continue;
        }
        const Capsule capsule{*place + upward(0.01F), tuning.capsule.radius, tuning.capsule.height};
        if (!deepest_contact(tick.mover.vicinity(), capsule) &&
            !is_deadly(scratch, tuning, capsule)) {
            return {*place, spawn.yaw};
        }
    }
    scratch.full_turns = max_overflow_places;
    return spawns[first];
}

/// The player with nothing left of its last life. It has no height until it is placed.
Player renewed(const Player& old, const Tuning& tuning) {
    Player player;
    player.id = old.id;
    player.throws = old.throws;
    player.team = old.team;
    player.player_class = old.player_class;
    player.frozen = old.frozen;
    player.respawn_held = old.respawn_held;
    player.forbidden_states = old.forbidden_states;
    player.weapon_changes = old.weapon_changes;
    player.slot_changes = old.slot_changes;
    player.health = tuning.combat.health;
    return player;
}

std::optional<Spawn> ask_game(TickScratch& scratch, const Join& join, EventType type) {
    if (scratch.game == nullptr) {
        return std::nullopt;
    }
    ++scratch.hook_depth;
    if (type == EventType::join) {
        scratch.game->on_join(join.id, join.params);
    }
    const std::optional<Spawn> chosen = scratch.game->on_spawn(join.id);
    --scratch.hook_depth;
    // Each player may have other spawn points and another size.
    scratch.full_turns = 0;
    return chosen;
}

/// Makes the player at `index` new: where it joins, where the game says, or at a free spawn point.
void spawn_player(TickScratch& scratch, World& world, std::size_t index, const Join& join,
                  EventType type) {
    const Tuning& old_tuning = scratch.scene.tuning_of(world.players[index]);
    const PastPose old = counted_pose(scratch, world, index);
    leap(scratch, world, index, capsule_of(old, old_tuning), {old.position, 0});
    world.players[index] = renewed(world.players[index], old_tuning);
    clear_trail(scratch, world, index);
    const std::size_t event = world.events.size();
    world.events.push_back({type, join.id});

    const std::optional<Spawn> chosen = ask_game(scratch, join, type);
    // A hook may have placed it, by a teleport.
    if (world.players[index].height == 0) {
        const TickContext tick = scratch.context_for(world, index);
        Spawn spawn =
            join.position ? Spawn{*join.position} : free_spawn(scratch, world, index, chosen, tick);
        spawn.yaw = join.yaw.value_or(spawn.yaw);
        place_player(scratch, world, index, spawn,
                     join.position ? 0.01F : tick.tuning.capsule.ground_probe);
    }
    world.events[event].position = world.players[index].position;
}

/// The player is gone as far as the game and the triggers know.
void see_off(TickScratch& scratch, World& world, PlayerId id) {
    if (scratch.game != nullptr) {
        scratch.game->on_leave(id);
    }
    const std::size_t index = index_of(world, id);
    Player& player = world.players[index];
    world.events.push_back({EventType::leave, id, player.position});
    leap(scratch, world, index, capsule_of(pose_of(player), scratch.scene.tuning_of(player)),
         {player.position, 0});
    player.state = State::dead;
    player.state_data = {};
    player.height = 0;
    tell_game(scratch, world);
}

void erase_player(const Scene& scene, World& world, PlayerId id) {
    const auto trail = static_cast<std::ptrdiff_t>(scene.trail_ticks());
    const auto index = static_cast<std::ptrdiff_t>(index_of(world, id));
    world.players.erase(world.players.begin() + index);
    world.trails.erase(world.trails.begin() + index * trail,
                       world.trails.begin() + (index + 1) * trail);
}

}  // namespace

void place_player(TickScratch& scratch, World& world, std::size_t index, const Spawn& place,
                  float depth) {
    const TickContext tick = scratch.context_for(world, index);
    Player& player = world.players[index];
    const Capsule old = capsule_of(counted_pose(scratch, world, index), tick.tuning);
    const bool appears = player.height == 0;
    player.height = appears ? tick.tuning.capsule.height : player.height;
    Stance stance{{place.position, tick.tuning.capsule.radius, player.height}};
    unbury(tick.mover.vicinity(), stance.capsule);
    tick.mover.settle(stance, depth);
    adopt(player, stance);
    player.yaw = wrapped(place.yaw);
    if (appears) {
        player.state = player.grounded ? State::idle : State::fall;
        // The tick counts it up to 0.
        player.state_ticks = scratch.phase == Phase::arrivals ? ~0U : 0;
    }
    clear_trail(scratch, world, index);
    leap(scratch, world, index, old, pose_of(player));
    if (scratch.phase != Phase::arrivals && !scratch.is_in_play(index)) {
        update_pose(scratch, world, index);
    }
}

void add_player(TickScratch& scratch, World& world, const Join& join) {
    const std::size_t index = is_npc(join.id) ? world.players.size() : count_people(world);
    const std::size_t trail = scratch.scene.trail_ticks();
    world.players.emplace(world.players.begin() + static_cast<std::ptrdiff_t>(index))->id = join.id;
    world.trails.insert(world.trails.begin() + static_cast<std::ptrdiff_t>(index * trail), trail,
                        {});
    spawn_player(scratch, world, index, join, EventType::join);
}

void apply_arrivals(TickScratch& scratch, World& world, const TickInput& input) {
    for (const PlayerId id : input.leaves) {
        see_off(scratch, world, id);
        erase_player(scratch.scene, world, id);
    }
    scratch.full_turns = 0;
    for (const Join& join : input.joins) {
        assert(join.id >= world.next_player_id && count_people(world) < max_players);
        world.next_player_id = join.id + 1;
        add_player(scratch, world, join);
    }
}

void dismiss_npcs(TickScratch& scratch, World& world) {
    // By index, since the hooks may remove more. All stay until then, to keep the crowd's indices.
    for (std::size_t seen_off = 0; seen_off < scratch.removed_npcs.size(); ++seen_off) {
        see_off(scratch, world, scratch.removed_npcs[seen_off]);
    }
    for (const PlayerId id : scratch.removed_npcs) {
        erase_player(scratch.scene, world, id);
    }
    scratch.removed_npcs.clear();
}

void respawn_player(TickScratch& scratch, World& world, std::size_t index) {
    // Afresh, since a client predicts its own respawn alone.
    scratch.full_turns = 0;
    spawn_player(scratch, world, index, {world.players[index].id}, EventType::respawn);
}

std::optional<ComingRespawn> coming_respawn(const Scene& scene, const World& world,
                                            const Player& player) {
    const auto count = static_cast<std::uint32_t>(scene.level->spawns.size());
    if (player.state != State::dead || scene.script || count == 0) {
        return std::nullopt;
    }
    const std::uint32_t due = scene.tuning_of(player).combat.respawn.ticks;
    const std::uint32_t left = due - std::min(due, player.state_ticks + 1);
    return ComingRespawn{left, Random{world.seed, world.tick + left, player.id}.below(count)};
}

void respawn_if_due(TickScratch& scratch, World& world, std::size_t index) {
    const Player& player = world.players[index];
    // A client cannot know which place a game will choose.
    if (player.state == State::dead && !player.respawn_held &&
        !(scratch.predicting && scratch.game != nullptr) &&
        player.state_ticks + 1 >= scratch.scene.tuning_of(player).combat.respawn.ticks) {
        respawn_player(scratch, world, index);
    }
}

}  // namespace footfall
