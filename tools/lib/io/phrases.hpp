#pragma once

// Parts of messages that several commands need.

#include <string>
#include <string_view>

namespace footfall::io {

/// A field of "player 1" or "the match" as a noun: "player 1's position", "the presence of prop 1",
/// or for a name that is not a noun, `the field "grounded" of player 1`.
std::string field_phrase(std::string_view subject, std::string_view field);

/// "; ..." for a path that was not found and seems to be written for Windows, and else nothing.
std::string backslash_hint(std::string_view path);

}  // namespace footfall::io
