// Finding players. An iterator is given the item before, so it keeps nothing, and players that
// come or go during a loop cannot upset it.

#include <algorithm>

#include "sim/rules/combat/targets.hpp"
#include "sim/rules/game/queries.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/runtime.hpp"

namespace footfall::script {
namespace {

/// Stands for all teams.
constexpr int any_team = -1;

int team_argument(Runtime& runtime, Value value) {
    return value.is_nil() ? any_team : to_team(runtime.vm, value);
}

bool is_in_team(const Player& player, std::int64_t team) {
    return team == any_team || player.team == team;
}

/// A loop ends at the newest player that there was when it began.
Value newest_player(const Runtime& runtime) {
    return runtime.world->players.empty() ? 0 : runtime.world->players.back().id;
}

/// The next player that `accepts` takes. The iterator's first bound value is `newest_player`.
Value next_player(Runtime& runtime, const Call& call, auto accepts) {
    const PlayerId after = call[1].is_handle() ? call[1].handle().id : 0;
    const std::int64_t newest = call.bound(0).integer();
    const std::vector<Player>& players = runtime.world->players;
    for (auto player = std::ranges::upper_bound(players, after, {}, &Player::id);
         player != players.end() && player->id <= newest; ++player) {
        runtime.vm.charge(1);
        if (accepts(*player)) {
            return Handle{runtime.types.player, 0, player->id};
        }
    }
    return {};
}

Value next_near(Runtime& runtime, const Call& call) {
    const Sphere sphere{call.bound(1).vec3(), static_cast<float>(call.bound(2).number()),
                        static_cast<PlayerId>(call.bound(3).integer())};
    const PlayerId after = call[1].is_handle() ? call[1].handle().id : 0;
    const PlayerId id = next_player_in(*runtime.scratch, *runtime.world, sphere, after);
    const std::vector<Player>& players = runtime.world->players;
    const auto past = [&](PlayerId last) {
        return std::ranges::upper_bound(players, last, {}, &Player::id);
    };
    runtime.vm.charge(8 * ((id == 0 ? players.end() : past(id)) - past(after)));
    return id == 0 || id > call.bound(0).integer() ? Value{} : Handle{runtime.types.player, 0, id};
}

/// Several volumes may have one name.
bool is_in_volumes(Runtime& runtime, const Player& player, std::span<const std::uint32_t> volumes) {
    const Capsule capsule = capsule_of(player, runtime.scene.tuning_of(player));
    return std::ranges::any_of(volumes, [&](std::uint32_t volume) {
        runtime.vm.charge(2);
        if (!overlaps(bounds_of(capsule), runtime.scratch->volumes[volume].bounds())) {
            return false;
        }
        charge_for_volume(runtime, volume);
        return is_inside(*runtime.scratch, player, volume);
    });
}

}  // namespace

void add_player_iterators(Runtime& runtime) {
    Vm& vm = runtime.vm;
    runtime.iterators.players = vm.function("players.all", [&runtime](Call& call) {
        const std::int64_t team = call.bound(1).integer();
        return next_player(runtime, call,
                           [&](const Player& player) { return is_in_team(player, team); });
    });
    runtime.iterators.npcs = vm.function("npcs.all", [&runtime](Call& call) {
        return next_player(runtime, call, [](const Player& player) { return is_npc(player.id); });
    });
    runtime.iterators.players_inside = vm.function("players.inside", [&runtime](Call& call) {
        const auto volumes = volumes_named(runtime, call.bound(1).text());
        return next_player(runtime, call, [&](const Player& player) {
            return is_in_volumes(runtime, player, volumes);
        });
    });
    runtime.iterators.near_players =
        vm.function("players.near", [&runtime](Call& call) { return next_near(runtime, call); });
}

Value players_all(Runtime& runtime, Call& call) {
    return runtime.vm.bind(runtime.iterators.players,
                           {newest_player(runtime), team_argument(runtime, call[0])});
}

Value players_near(Runtime& runtime, Call& call) {
    to_place(runtime.vm, call[0], "the position of players.near");
    const float radius = to_distance(runtime.vm, call[1], "the radius of players.near");
    const PlayerId seen_by = runtime.optional_player(call[2], "the third argument of players.near");
    return runtime.vm.bind(runtime.iterators.near_players,
                           {newest_player(runtime), call[0], radius, seen_by});
}

Value players_inside(Runtime& runtime, Call& call) {
    volumes_named(runtime, call.text(0));
    return runtime.vm.bind(runtime.iterators.players_inside, {newest_player(runtime), call[0]});
}

Value players_count(Runtime& runtime, Call& call) {
    const int team = team_argument(runtime, call[0]);
    const std::vector<Player>& players = runtime.world->players;
    if (team == any_team) {
        return players.size();
    }
    runtime.vm.charge(static_cast<std::int64_t>(players.size()) / 2);
    return std::ranges::count(players, team, &Player::team);
}

Value players_count_in(Runtime& runtime, Call& call) {
    const auto volumes = volumes_named(runtime, call.text(0));
    const int team = team_argument(runtime, call[1]);
    runtime.vm.charge(static_cast<std::int64_t>(runtime.world->players.size()) / 2);
    return std::ranges::count_if(runtime.world->players, [&](const Player& player) {
        return is_in_team(player, team) && is_in_volumes(runtime, player, volumes);
    });
}

Value players_get(Runtime& runtime, Call& call) {
    const std::int64_t id = call.integer(0);
    return id > 0 && id <= UINT32_MAX ? runtime.player_value(static_cast<PlayerId>(id)) : Value{};
}

Value npcs_all(Runtime& runtime, Call& /*call*/) {
    return runtime.vm.bind(runtime.iterators.npcs, {newest_player(runtime)});
}

Value npcs_count(Runtime& runtime, Call& /*call*/) {
    return runtime.world->players.size() - count_people(*runtime.world);
}

Value player_inside(Runtime& runtime, Call& call) {
    const Player& player = runtime.player(call);
    return is_in_volumes(runtime, player, volumes_named(runtime, call.text(1)));
}

Value player_nearest_enemy(Runtime& runtime, Call& call) {
    const Player& player = runtime.player(call);
    float least = square(call[1].is_nil()
                             ? 1e9F
                             : to_distance(runtime.vm, call[1], "the distance of p:nearest_enemy"));
    runtime.vm.charge(static_cast<std::int64_t>(runtime.world->players.size()));
    PlayerId nearest = 0;
    for (const Player& other : runtime.world->players) {
        const float distance = length_squared(other.position - player.position);
        if (distance < least && other.id != player.id && pose_of(other).height > 0 &&
            !are_teammates(player, other)) {
            least = distance;
            nearest = other.id;
        }
    }
    return runtime.player_value(nearest);
}

}  // namespace footfall::script
