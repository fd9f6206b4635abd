#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/bots/behavior/bot.hpp"
#include "tools/lib/scenario/expectation.hpp"
#include "tools/lib/scenario/stage.hpp"

namespace footfall::scenario {

/// Raised when a key changes its meaning. A file without a `version` key is version 1.
inline constexpr std::int64_t format_version = 1;
/// A day at the highest tick rate.
inline constexpr std::uint64_t max_ticks = 86400ULL * max_tick_rate;
/// So that every tick fits a script's integer.
inline constexpr std::uint64_t max_first_tick = 2'000'000'000;

/// What changes in a player's input at one tick. Buttons are bits, as in `Command`.
struct InputChange {
    std::uint64_t tick = 0;
    std::optional<std::array<float, 2>> move;
    std::optional<std::array<float, 2>> look;
    std::optional<std::uint32_t> hold;
    std::uint32_t press = 0;
    std::optional<std::uint8_t> rewind;

    bool operator==(const InputChange&) const = default;
};

/// One `[[player]]`, which stands for `count` players with consecutive ids.
struct Part {
    PlayerId id = 1;  ///< The first of them. Ids rise from part to part.
    std::uint32_t count = 1;
    std::optional<Place> position;
    std::optional<float> yaw;
    std::uint64_t join = 0;
    std::optional<std::uint64_t> leave;
    std::optional<bots::Behavior> bot;
    std::vector<InputChange> input;  ///< By tick.
    Table params;

    bool is_present(std::uint64_t tick) const {
        return join <= tick && tick < leave.value_or(UINT64_MAX);
    }
};

struct TimedMessage {
    std::uint64_t tick = 0;
    Message message;
};

/// Where one of the level's props is when the scenario begins.
struct PropPose {
    std::uint32_t prop = 0;  ///< Its id.
    Place position;
    Quat rotation;
};

struct Scenario {
    std::filesystem::path file;
    Stage stage;
    std::uint64_t first_tick = 0;  ///< Every other tick here is by the world's count too.
    std::uint64_t ticks = 0;
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> secret_seed;  ///< Otherwise it follows from `seed`.
    Table params;
    bool npcs_think = true;  ///< Otherwise they stand still.
    std::vector<PropPose> poses;
    std::vector<Part> parts;
    std::vector<TimedMessage> messages;  ///< By tick.
    std::vector<Expectation> expectations;

    std::uint64_t end_tick() const { return first_tick + ticks; }
    std::size_t player_count() const;
    /// 0 with no players.
    PlayerId last_player_id() const;
    /// Null if there is no such player.
    const Part* part_of(PlayerId player) const;
    Part* part_of(PlayerId player);
};

/// Also loads its game and its level. An error names the file, the line, the column and the cause.
Result<Scenario> read_scenario(const std::filesystem::path& file, const Overrides& overrides = {});

using StageLoader = std::function<Result<Stage>(const StagePlan&)>;

/// The same, for text as `io::read_text` gives it. Only `load` reads files.
Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file,
                                const StageLoader& load);

/// The `[[expect]]` tables of a file that has nothing else, or of another scenario, about the
/// script, the level, the players and the ticks of `match`.
Result<std::vector<Expectation>> parse_expectations(std::string_view text,
                                                    const std::filesystem::path& file,
                                                    const Scenario& match);

}  // namespace footfall::scenario
