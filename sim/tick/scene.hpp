#pragma once

#include <memory>

#include "sim/collision/level_tree.hpp"
#include "sim/state/declarations.hpp"
#include "sim/state/level.hpp"
#include "sim/state/tuning.hpp"
#include "sim/state/world.hpp"

namespace footfall {

/// Everything about a match that never changes. Copies share one level, across threads too.
struct Scene {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const LevelTree> tree;  ///< Of `level->mesh`.
    Tuning tuning{};
    std::uint32_t tick_rate = default_tick_rate;
    /// Rules 1 with nothing new turned on. The first release can play, predict and replay such a
    /// match, and what it cannot say in a command has no effect in it.
    bool as_first_release = false;
    /// Each is `at_tick_rate`, with the rules of `tuning` and as many weapons.
    std::vector<Tuning> classes;
    /// Null with none. `tuning` and `classes` have its weapons and moves.
    std::shared_ptr<const Script> script;

    /// Empty with no script.
    const Declarations& declared() const;

    /// Class n is `classes[n - 1]`. Class 0, like any unknown one, has the scene's own tuning.
    const Tuning& tuning_of(std::uint8_t player_class) const {
        return player_class == 0 || player_class > classes.size() ? tuning
                                                                  : classes[player_class - 1];
    }
    const Tuning& tuning_of(const Avatar& player) const { return tuning_of(player.player_class); }

    float tick_seconds() const { return 1.0F / static_cast<float>(tick_rate); }
    /// Lag compensation reaches 250 ms back.
    std::uint32_t max_rewind_ticks() const { return tick_rate / 4; }
    std::uint32_t trail_ticks() const { return max_rewind_ticks() + 2; }
};

/// Checks its arguments, and builds the level's tree unless the caller already has it.
Result<Scene> make_scene(Level level, const Tuning& tuning,
                         std::uint32_t tick_rate = default_tick_rate,
                         std::shared_ptr<const LevelTree> tree = nullptr);

/// The same level and script under another tuning.
Result<Scene> retuned(const Scene& scene, const Tuning& tuning, std::uint32_t tick_rate);

/// The same level and tuning with this script in place of any other, or with no files none. The
/// error of a script that does not load begins with its file and line. `open` is asked for each
/// required file that `files` lacks, and the scene's script keeps what it gives.
Result<Scene> with_script(const Scene& scene, ScriptFiles files, const ScriptOpener& open = {});

/// Before tick 0: no players, and the props where the level has them. The last two are for a
/// script: the seed of the hooks that only the server runs, and the argument of `on.start`.
World make_world(const Scene& scene, std::uint64_t seed, std::uint64_t secret_seed = 0,
                 Table params = {});

/// Makes a world that fits one scene's script fit another's, by the names of what they declare.
void carry_over(World& world, const Scene& from, const Scene& to);

/// Refuses a loaded player that cannot be played in this scene.
Result<> check_player(const Player& player, const Scene& scene);

/// Refuses a loaded world that cannot be played in this scene.
Result<> check_world(const World& world, const Scene& scene);

/// Refuses input that `Simulator::step` would assert on, for input that comes from a file.
Result<> check_input(const TickInput& input, const World& world);

}  // namespace footfall
