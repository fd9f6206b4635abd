#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/fields.hpp"
#include "tools/bots/behavior/bot.hpp"
#include "tools/importer/load.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::scenario {

/// Raised when a key changes its meaning. A file without a `version` key is version 1.
inline constexpr std::int64_t format_version = 1;
/// A day at the highest tick rate.
inline constexpr std::uint64_t max_ticks = 86400ULL * max_tick_rate;
inline constexpr double default_within = 0.01;

/// In the level file's coordinates.
struct Place {
    std::array<double, 3> at{};
    std::string source;  ///< "file:line:column", for a message.
};

/// What changes in a player's input at one tick. Buttons are bits, as in `Command`.
struct InputChange {
    std::uint64_t tick = 0;
    std::optional<std::array<float, 2>> move;
    std::optional<std::array<float, 2>> look;
    std::optional<std::uint32_t> hold;
    std::uint32_t press = 0;
    std::optional<std::uint8_t> rewind;
};

/// One `[[player]]`, which stands for `count` players with consecutive ids.
struct Part {
    std::uint32_t count = 1;
    std::optional<Place> position;
    std::optional<float> yaw;
    std::uint64_t join = 0;
    std::optional<std::uint64_t> leave;
    std::optional<bots::Behavior> bot;
    std::vector<InputChange> input;  ///< By tick.
};

struct PlacedPlatform {
    Platform platform;  ///< Without its path.
    std::vector<Place> path;
};

struct PlacedProp {
    PropSpec prop;  ///< Without its position.
    Place position;
};

/// What one field of the trace must hold.
struct FieldCheck {
    const Field* field = nullptr;
    std::vector<double> numbers;  ///< As `report::shown_number` gives them.
    std::string text;             ///< The same, as the trace would have it.
};

struct Expectation {
    std::uint32_t line = 0;
    std::uint64_t tick = 0;
    std::uint64_t until = 0;  ///< The fields must hold in every tick up to this, the event in one.
    PlayerId player = 0;
    double within = default_within;
    std::vector<FieldCheck> fields;
    std::optional<EventType> event;
};

struct Scenario {
    std::filesystem::path file;
    importer::LevelSource level;
    std::uint64_t ticks = 0;
    std::uint32_t tick_rate = default_tick_rate;
    std::uint64_t seed = 1;
    tuning::TuningChanges tuning;
    std::vector<Part> parts;
    std::vector<PlacedPlatform> platforms;
    std::vector<PlacedProp> props;
    std::vector<Expectation> expectations;

    std::size_t player_count() const;
};

/// An error names the file, the line, the column and the cause.
Result<Scenario> read_scenario(const std::filesystem::path& file);

/// The same, for text as `io::read_text` gives it. It reads no file.
Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file);

}  // namespace footfall::scenario
