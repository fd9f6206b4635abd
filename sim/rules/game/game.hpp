#pragma once

// How the rules call a game, such as a script. With none, `TickScratch::game` is null.
//
// A hook may use everything in sim/rules/game, on any player. No hook runs while the rules hold a
// reference to a player, and removals wait for the end of the tick, so an id that a hook is given
// stays valid. A `Player&` does not: anything that can run a hook can add an NPC.

#include <optional>

#include "sim/state/level.hpp"
#include "sim/state/world.hpp"

namespace footfall {

struct TickContext;
struct TickScratch;

/// Health that a player is about to lose.
struct Damage {
    PlayerId victim = 0;
    PlayerId attacker = 0;  ///< May be nobody, or have left.
    float amount = 0;
    std::uint8_t weapon = 0;  ///< 0 for a punch and for `hurt`.
};

/// Where a projectile or a hitscan ended, or whom a punch or a melee sweep struck.
struct WeaponImpact {
    PlayerId attacker = 0;
    PlayerId victim = 0;      ///< 0 for a solid, and at the end of a projectile's life.
    std::uint8_t weapon = 0;  ///< 0 for a punch.
    Vec3 position;
    Vec3 normal;      ///< Zero at the end of a projectile's life.
    BodyId body = 0;  ///< The platform or prop that was struck, if any.
};

/// The functions of a game's own move, as sim/rules/moves/state_rules.hpp describes them.
enum class MoveStep : std::uint8_t { enter, update, review, leave };

class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    /// Before anything else, in a client's prediction too.
    virtual void begin_tick(World& /*world*/) {}
    /// After the joins, and before anyone moves.
    virtual void on_message(const Message& /*message*/) {}
    /// Once, when all has moved and the game has heard what happened.
    virtual void on_tick() {}
    /// After the last hook. It may change only the game's own state.
    virtual void end_tick() {}

    // A client's prediction calls these four for its own player. They may change only that player,
    // and the last two may change neither its state nor its class.
    virtual void before_move(PlayerId /*player*/, const Command& /*command*/) {}
    /// Asked as an attack is about to begin.
    virtual bool may_attack(PlayerId /*player*/) { return true; }
    /// The one of `Tuning::moves` that takes over, if any.
    virtual std::optional<State> starting_move(const Player& /*player*/,
                                               const TickContext& /*tick*/) {
        return std::nullopt;
    }
    /// Returns the next state, if the move ends.
    virtual std::optional<State> run_move(State /*move*/, MoveStep /*step*/,
                                          const Player& /*player*/, const TickContext& /*tick*/) {
        return std::nullopt;
    }

    /// The player is in the world, but has no place yet: `on_spawn` comes next.
    virtual void on_join(PlayerId /*player*/, const Table& /*params*/) {}
    /// The player is still in the world.
    virtual void on_leave(PlayerId /*player*/) {}
    /// Where a player that is already made new appears; nothing for a free spawn point. If someone
    /// stands there, it appears close by. A join's own position wins over the answer.
    virtual std::optional<Spawn> on_spawn(PlayerId /*player*/) { return std::nullopt; }
    /// The amount to take, or nothing for no hit at all.
    virtual std::optional<float> on_damage(const Damage& damage) { return damage.amount; }

    // These five are called by `tell_game`, never from inside another hook. A client's prediction
    // calls only the last three, for its own player.
    virtual void on_impact(const WeaponImpact& /*impact*/) {}
    virtual void on_death(PlayerId /*victim*/, PlayerId /*killer*/) {}
    virtual void on_land(PlayerId /*player*/, float /*downward_speed*/) {}
    /// `volume` is an index into `Level::volumes`.
    virtual void on_enter(PlayerId /*player*/, std::uint32_t /*volume*/) {}
    virtual void on_exit(PlayerId /*player*/, std::uint32_t /*volume*/) {}
};

/// How deep `add_npc`, `respawn` and `hurt` may nest through the hooks that they run. Deeper ones
/// do nothing.
inline constexpr int max_hook_depth = 8;
/// How often one `tell_game` goes on to what its own hooks caused.
inline constexpr int max_settling_rounds = 16;

/// Tells the game of the impacts, deaths and triggers that it has not yet heard of.
void tell_game(TickScratch& scratch, World& world);

/// Ends a tick's hooks: `tell_game`, and then the NPCs that were removed leave.
void settle(TickScratch& scratch, World& world);

}  // namespace footfall
