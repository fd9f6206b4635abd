#pragma once

#include <chrono>
#include <functional>

#include "sim/tick/simulator.hpp"
#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

inline constexpr std::array tick_rates{20U, 30U, 60U, 144U, 240U};

using TuningValues = std::vector<std::pair<std::string_view, double>>;

struct YardOptions {
    std::uint32_t rate = default_tick_rate;
    TuningValues keys;
    std::string_view preset = "default";
    std::uint64_t seed = 1;
    Rules rules{};
    std::vector<TuningValues> classes;  ///< Each on top of `keys`.
};

class Yard;

/// A player in a yard, and its controls. Time passes for the whole yard.
class Actor {
public:
    Actor(Yard& yard, PlayerId id) : yard_{&yard}, id_{id} {}

    PlayerId id() const { return id_; }
    const Player* operator->() const;
    const Player& operator*() const { return *operator->(); }
    /// For the fields that a game sets.
    Player& edit();

    /// These four hold until they are changed.
    Actor& move(float right, float forward);
    Actor& look(float yaw, float pitch = 0);
    Actor& run(bool held = true);
    Actor& hold(Button button, bool held = true);
    Actor& rewind(std::uint32_t ticks);

    /// Presses a button and plays that tick.
    Actor& press(Button button);
    /// Presses a button in the next tick, whoever plays it.
    Actor& prime(Button button);
    Actor& wait(Seconds time);
    /// Presses a weapon's button and waits until it is held.
    Actor& equip(Button weapon);

private:
    Command& command();

    Yard* yard_;
    PlayerId id_;
};

/// A small world that a test tells a story in.
class Yard {
public:
    explicit Yard(const Mesh& mesh = flat_floor(), const YardOptions& options = {});
    explicit Yard(Level level, const YardOptions& options = {});

    /// Adds a player and plays that tick. It looks the way it faces.
    Actor spawn(std::optional<Vec3> position = Vec3{}, float yaw = 0);
    void remove(const Actor& actor);

    void set_game(Game* game) { simulator_.set_game(game); }
    /// They hold until they are changed.
    void command_npcs(std::vector<NpcCommand> commands) {
        input_.npc_commands = std::move(commands);
    }

    /// Calls `deed(scratch, world, arguments...)` as a game would at the end of the last tick.
    void act(const auto& deed, const auto&... arguments) {
        end_tick_again([&] { deed(simulator_.scratch(), world_, arguments...); });
    }

    void tick();
    /// Calls `watch` after each tick.
    void play(Seconds time, const std::function<void()>& watch = {});
    /// The seconds that pass until `done`, or infinity if it takes over a minute.
    double time_until(const std::function<bool()>& done);

    const World& world() const { return world_; }
    const Scene& scene() const { return simulator_.scene(); }
    double dt() const { return 1.0 / scene().tick_rate; }
    /// All of a type so far.
    std::vector<Event> events(EventType type) const;

    /// The stated tolerance of a time: 2 % or one tick.
    bool about(double seconds, double expected) const;

private:
    friend class Actor;

    void end_tick_again(const std::function<void()>& deed);

    Simulator simulator_;
    World world_;
    TickInput input_;
    std::vector<Event> events_;
};

}  // namespace footfall::test
