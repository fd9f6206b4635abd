#pragma once

// The world as JSON, in the level file's coordinates.

#include <span>
#include <string>

#include "sim/state/fields.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::report {

/// One number of a field as users see it; `words` are the field's own.
double shown_number(const Field& field, std::span<const std::uint32_t> words, std::size_t index,
                    const Level& level);

/// Whether a trace shows the field as a name: a choice, or a player's class.
bool is_named(const Field& field);

/// The name of such a field's word, which may be one of the script's. Empty for none.
std::string_view shown_name(const Field& field, std::uint32_t word, const Declarations& declared);

/// A field's value as JSON. A real has the fewest digits that tell it from every other.
std::string value_json(const Field& field, std::span<const std::uint32_t> words,
                       const Scene& scene);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// The trace's line for the tick that `world` has just played, with its newline.
std::string trace_line(const World& world, const Scene& scene);

/// The same with only `tick` and `events`.
std::string events_line(const World& world, const Scene& scene);

/// All that went into a tick. `people` has the id for each of `input.commands`.
std::string commands_line(std::uint64_t tick, const TickInput& input,
                          std::span<const PlayerId> people, const Scene& scene);

}  // namespace footfall::report
