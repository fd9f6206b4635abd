#pragma once

// A small match with a script, that a test tells a story in.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "sim/state/game_fields.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/golden/verifier/script_level.hpp"

namespace footfall::test {

Result<Scene> scene_with(std::string source, Level level = script_level());

/// The error of a script that does not load, or nothing.
std::string load_error(std::string source);

/// The message of the first failure in the first tick of a match with players 1 and 2, or nothing.
std::string first_failure(std::string source);

using Lines = std::vector<std::string>;

class Play {
public:
    explicit Play(std::string source, Table params = {});
    Play(const Scene& scene, std::uint64_t seed, std::uint64_t secret_seed, Table params = {});

    /// These three take effect in the next tick.
    PlayerId add(std::optional<Vec3> position = Vec3{}, Table params = {});
    void remove(PlayerId id);
    void send(PlayerId from, std::string name, Table fields = {});

    /// Adds a player, and plays that tick.
    PlayerId join(std::optional<Vec3> position = Vec3{}, Table params = {});
    /// Presses a button, and plays that tick.
    void press(PlayerId id, std::string_view button);
    void hold(PlayerId id, std::string_view button, bool held = true);
    void move(PlayerId id, float right, float forward, float yaw = 0);

    /// Each tick is also played by another simulator from a saved copy, which must agree. A hook
    /// that fails fails the test, unless `may_fail` is set.
    void tick(int count = 1);

    const Player& operator[](PlayerId id) const;
    const Scene& scene() const { return simulator.scene(); }
    std::string_view state_of(PlayerId id) const;
    /// What has been printed since this was last asked.
    Lines printed() { return std::exchange(printed_, {}); }
    std::size_t count(std::string_view event) const;

    Simulator simulator;
    World world;
    TickInput last_input;
    std::map<PlayerId, Command> commands;
    bool may_fail = false;
    std::vector<ScriptFailure> failures;

private:
    Simulator witness_;
    TickInput input_;
    Lines printed_;
    std::vector<Event> events_;
};

inline Value number(std::int64_t whole) {
    return {whole};
}

inline Value text(std::string words) {
    return {std::move(words)};
}

}  // namespace footfall::test

template <>
struct doctest::StringMaker<footfall::test::Lines> {
    static String convert(const footfall::test::Lines& lines) {
        std::string all;
        for (const std::string& line : lines) {
            all += "[" + line + "]";
        }
        return all.c_str();
    }
};
