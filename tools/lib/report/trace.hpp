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

/// A field's value as JSON. A real has the fewest digits that tell it from every other.
std::string value_json(const Field& field, std::span<const std::uint32_t> words,
                       const Level& level);

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// The trace's line for the tick that `world` has just played, with its newline.
std::string trace_line(const World& world, const Scene& scene);

}  // namespace footfall::report
