#pragma once

// Wherever a user names a tick, a time serves too.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace footfall::io {

/// For the end of a message about a value that is neither.
inline constexpr std::string_view time_examples =
    R"(a time such as "2:35", "1:02:03.5" or "12.5s")";

/// "2:35", "1:02:03.5", "12.5s" or "12.5 s". A bare number is not a time.
std::optional<double> seconds_named(std::string_view text);

/// The nearest tick.
std::uint64_t tick_at(double seconds, std::uint32_t tick_rate);

/// A tick's number, or a time.
std::optional<std::uint64_t> tick_named(std::string_view text, std::uint32_t tick_rate);

/// "2:35.02" or "1:02:03.50", with enough digits for `tick_named` to give the tick back.
std::string clock_text(std::uint64_t tick, std::uint32_t tick_rate);

}  // namespace footfall::io
