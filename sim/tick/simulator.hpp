#pragma once

#include <memory>
#include <span>

#include "sim/script/output.hpp"
#include "sim/tick/scene.hpp"

namespace footfall {

class Game;
struct TickScratch;

/// The tick function. It owns only caches and working space, which change speed and never a
/// result: any simulator of a scene takes any world of that scene to the same next world.
class Simulator {
public:
    explicit Simulator(Scene scene);
    ~Simulator();
    Simulator(Simulator&&) noexcept;
    Simulator& operator=(Simulator&&) noexcept;

    const Scene& scene() const;

    /// For a game that is written in C++, whose hooks act through `scratch`. Null is no game.
    void set_game(Game* game);
    TickScratch& scratch();

    /// Plays tick `world.tick`, leaves its events in `world.events`, and counts it.
    void step(World& world, const TickInput& input);

    /// Plays a tick as `step` does, for a client that knows one player's command. The other
    /// players need only their avatars: they block and can be locked on to, but they neither move
    /// nor take damage. Projectiles and props go on. `world.trails` is not used.
    ///
    /// `leads` may say, for each player, how far it has probably gone from its position. It blocks
    /// and is faced there, but attacks meet it at its position, as they meet it in the past.
    void predict(World& world, PlayerId player, const Command& command,
                 std::span<const Vec3> leads = {});

    /// Runs the script's `bots.think` for a bot or an NPC, between two ticks. The world may be
    /// what a client sees of it. It does nothing if there is no such hook or player.
    void think(const World& world, PlayerId bot, BotMind& mind);

    /// The script's failures and printed lines in the last `step`, `predict` or `think`.
    const ScriptOutput& script_output() const;

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

}  // namespace footfall
