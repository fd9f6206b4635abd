#include "tools/lib/io/phrases.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::io {

std::string field_phrase(std::string_view subject, std::string_view field) {
    static constexpr auto nouns = std::to_array<std::string_view>(
        {"action", "amount",   "class",  "direction", "event",    "health", "height", "kind",
         "owner",  "position", "result", "rotation",  "spin",     "state",  "stride", "surface",
         "target", "team",     "type",   "variant",   "velocity", "weapon", "yaw"});
    if (field == "present") {
        return fmt::format("the presence of {}", subject);
    }
    if (constexpr std::string_view prefix = "match.";
        subject == "the match" && field.starts_with(prefix)) {
        field.remove_prefix(prefix.size());
    }
    return std::ranges::count(nouns, field) > 0
               ? fmt::format("{}'s {}", subject, field)
               : fmt::format("the field {} of {}", in_quotes(field), subject);
}

std::string backslash_hint(std::string_view path) {
    // These are what TOML makes of "levels\new.obj", "levels\test.obj" and the like.
    if (path.find_first_of("\b\t\n\f\r\x1b") != std::string_view::npos) {
        return "; in double quotes a backslash begins an escape, so write the path with forward "
               "slashes";
    }
    return path.find('\\') != std::string_view::npos
               ? "; write the path with forward slashes, not backslashes"
               : "";
}

}  // namespace footfall::io
