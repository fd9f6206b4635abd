#pragma once

#include <memory>

#include "sim/rules/game/game.hpp"
#include "sim/script/output.hpp"

namespace footfall::script {

struct Runtime;
class Runner;

/// The scene's script as a `Game`: it turns each of the rules' calls into the script's hooks.
class ScriptGame final : public Game {
public:
    /// The scratch must outlive it, and its scene must have a script.
    explicit ScriptGame(TickScratch& scratch);
    ~ScriptGame() override;

    void think(const World& world, PlayerId bot, BotMind& mind);
    const ScriptOutput& output() const;

    void begin_tick(World& world) override;
    void on_message(const Message& message) override;
    void on_tick() override;
    void end_tick() override;

    void before_move(PlayerId player, const Command& command) override;
    bool may_attack(PlayerId player) override;
    std::optional<State> starting_move(const Player& player, const TickContext& tick) override;
    std::optional<State> run_move(State move, MoveStep step, const Player& player,
                                  const TickContext& tick) override;

    void on_join(PlayerId player, const Table& params) override;
    void on_leave(PlayerId player) override;
    std::optional<Spawn> on_spawn(PlayerId player) override;
    std::optional<float> on_damage(const Damage& damage) override;
    void on_impact(const WeaponImpact& impact) override;
    void on_death(PlayerId victim, PlayerId killer) override;
    void on_land(PlayerId player, float downward_speed) override;
    void on_enter(PlayerId player, std::uint32_t volume) override;
    void on_exit(PlayerId player, std::uint32_t volume) override;

private:
    std::unique_ptr<Runner> runner_;
    Runtime& runtime_;
};

}  // namespace footfall::script
