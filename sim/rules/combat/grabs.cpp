#include "sim/rules/combat/grabs.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/combat/decks.hpp"
#include "sim/rules/combat/targets.hpp"
#include "sim/rules/moves/grab.hpp"
#include "sim/rules/moves/machine.hpp"
#include "sim/rules/moves/steering.hpp"

namespace footfall {
namespace {

/// The cosine of the widest angle from the facing that is still in front.
constexpr float in_front = 0.707F;

/// The other half of a hold, if it still takes part. A client knows only its own half.
std::optional<std::size_t> partner_of(const TickScratch& scratch, const World& world,
                                      const Player& player) {
    const Player* other = find_player(world, player.partner);
    const State expected = player.state == State::grab ? State::grabbed : State::grab;
    if (other == nullptr ||
        !(scratch.predicting || (other->state == expected && other->partner == player.id))) {
        return std::nullopt;
    }
    return index_of(world, other->id);
}

void end_hold(TickScratch& scratch, World& world, std::size_t index) {
    const TickContext tick = scratch.context_for(world, index);
    change_state(world.players[index], stand_or_crouch(world.players[index], tick), tick);
}

void throw_victim(TickScratch& scratch, World& world, std::size_t index) {
    const Player& holder = world.players[index];
    const GrabTuning& grab = scratch.scene.tuning_of(holder).grab;
    if (const std::optional<std::size_t> victim = partner_of(scratch, world, holder)) {
        scratch.blows.push_back({.victim = *victim,
                                 .attacker = holder.id,
                                 .place = chest_seen(scratch, world, *victim, 0),
                                 .direction = heading(holder.yaw),
                                 .damage = grab.damage,
                                 .knockback = grab.throw_speed,
                                 .lift = grab.throw_speed / 2});
    }
    end_hold(scratch, world, index);
}

bool can_grab(const Player& player, const Tuning& tuning) {
    return player.grounded && rules_of(player.state, tuning).free && player.attack_wait == 0 &&
           !is_forbidden(player, State::grab);
}

bool can_be_grabbed(const Scene& scene, const Player& player, const Player& by) {
    return player.id != by.id && player.state != State::roll && player.state != State::grab &&
           player.state != State::grabbed && !is_forbidden(player, State::grabbed) &&
           can_be_hurt(scene, player, spared_team(by.team, scene.tuning_of(by)));
}

/// The nearest player that the grappler saw within reach in front of it, with nothing between.
std::optional<std::size_t> victim_in_reach(TickScratch& scratch, const World& world,
                                           const Grappler& grappler) {
    const Player& player = world.players[grappler.index];
    const Tuning& tuning = scratch.scene.tuning_of(player);
    const std::uint32_t rewind = allowed_rewind(grappler.rewind, scratch.scene);
    const PastPose own = present_pose(scratch, player);
    const Vec2 facing = heading(present_yaw(scratch, player));
    std::optional<std::size_t> nearest;
    float least = tuning.grab.reach + 0.001F;
    for (const std::uint32_t other :
         players_about(scratch, world, grown({own.position, own.position}, least), rewind)) {
        const PastPose seen = pose_seen(scratch, world, other, rewind);
        const Vec3 way = seen.position - own.position;
        const float distance = length(horizontal(way));
        if (seen.height > 0 && distance < least && std::fabs(way.y) <= own.height / 2 &&
            dot(horizontal(way), facing) >= in_front * distance &&
            can_be_grabbed(scratch.scene, world.players[other], player) &&
            is_in_the_open(scratch, chest_of(own, tuning),
                           chest_seen(scratch, world, other, rewind))) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

/// Whoever is itself grabbed at fails, and so do two who grab at the same player.
bool is_contested(const TickScratch& scratch, const Grappler& grappler) {
    return std::ranges::any_of(scratch.grapplers, [&](const Grappler& other) {
        return &other != &grappler &&
               (other.victim == grappler.index || other.victim == grappler.victim);
    });
}

/// Whether a victim can be pulled from where it is to a place without passing through anything.
bool can_pull(const TickScratch& scratch, const Player& victim, const Capsule& place) {
    const float top = std::max(place.radius, victim.height - place.radius);
    return std::ranges::none_of(
        std::array{place.radius, (place.radius + top) / 2, top}, [&](float up) {
            return scratch.solids.raycast(victim.position + upward(up), place.bottom + upward(up))
                .has_value();
        });
}

void seize(TickScratch& scratch, World& world, std::size_t index, std::size_t other) {
    Player& holder = world.players[index];
    Player& victim = world.players[other];
    const CapsuleTuning& build = scratch.scene.tuning_of(victim).capsule;
    const TickContext tick = scratch.context_for(world, index);
    tick.crowd.overlook(other);
    // The holder turns only to a victim that has no room straight ahead, as in a corner.
    for (const float yaw :
         {holder.yaw, wrapped(yaw_of(horizontal(victim.position - holder.position)))}) {
        const std::optional<Capsule> place = place_for_victim(holder, yaw, build, tick);
        if (!place || !can_pull(scratch, victim, *place) ||
            !tick.crowd.has_room(index, capsule_of(holder, tick.tuning), *place)) {
            continue;
        }
        holder.yaw = yaw;
        begin_hold(holder, victim.id, build, tick);
        if (!scratch.predicting) {
            change_state(victim, State::grabbed, scratch.context_for(world, other));
            victim.partner = holder.id;
        }
        return;
    }
}

/// Returns whether the hold goes on.
bool carry_victim(TickScratch& scratch, World& world, std::size_t index) {
    const Player& holder = world.players[index];
    const std::optional<std::size_t> other = partner_of(scratch, world, holder);
    if (!other) {
        return false;
    }
    Player& victim = world.players[*other];
    const std::optional<Capsule> place =
        place_for_victim(holder, holder.yaw, scratch.scene.tuning_of(victim).capsule,
                         scratch.context_for(world, index));
    if (!place || scratch.predicting) {
        return place.has_value();
    }
    if (!can_pull(scratch, victim, *place)) {
        return false;
    }
    victim.position = place->bottom;
    victim.height = place->height;
    victim.yaw = wrapped(holder.yaw + 180);
    victim.support = holder.support == loose_wedge ? 0 : holder.support;
    scratch.drift = std::nullopt;
    return true;
}

}  // namespace

void overlook_late_victims(TickScratch& scratch, const World& world, const Player& own) {
    if (own.attack_wait == 0 || scratch.scene.tuning_of(own).grab.enabled == 0) {
        return;
    }
    for (std::size_t i = 0; i < world.players.size(); ++i) {
        const Player& other = world.players[i];
        const bool is_thrown = other.state == State::hit && !other.grounded;
        if ((other.state == State::grabbed || is_thrown) && other.id != own.id) {
            scratch.crowd.relocate(i, {other.position, 0}, other.player_class);
        }
    }
}

void seize_and_throw(TickScratch& scratch, World& world) {
    // All choose before anyone acts, so that no id has an advantage.
    for (Grappler& grappler : scratch.grapplers) {
        Player& player = world.players[grappler.index];
        if (can_grab(player, scratch.scene.tuning_of(player)) && take_press(player, Button::grab)) {
            player.attack_wait = scratch.scene.tuning_of(player).grab.cooldown.ticks + 1;
            grappler.victim = victim_in_reach(scratch, world, grappler);
        }
    }
    for (const Grappler& grappler : scratch.grapplers) {
        Player& player = world.players[grappler.index];
        if (player.state == State::grab && take_press(player, Button::attack)) {
            throw_victim(scratch, world, grappler.index);
        } else if (grappler.victim && !is_contested(scratch, grappler)) {
            seize(scratch, world, grappler.index, *grappler.victim);
        }
    }
}

void carry_victims(TickScratch& scratch, World& world) {
    for (const Grappler& grappler : scratch.grapplers) {
        if (world.players[grappler.index].state == State::grab &&
            !carry_victim(scratch, world, grappler.index)) {
            end_hold(scratch, world, grappler.index);
        }
    }
    for (const Grappler& grappler : scratch.grapplers) {
        for (const std::size_t index : {grappler.index, grappler.victim.value_or(grappler.index)}) {
            Player& player = world.players[index];
            if (player.state == State::grabbed && !scratch.predicting &&
                !partner_of(scratch, world, player)) {
                change_state(player, State::fall, scratch.context_for(world, index));
            }
        }
    }
}

}  // namespace footfall
