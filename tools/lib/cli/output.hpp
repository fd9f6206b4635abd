#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace footfall::cli {

/// Writes one object to standard output. Bytes that are not UTF-8 become U+FFFD.
void print_json(const nlohmann::json& object);
void print_json(const nlohmann::ordered_json& object);

enum class Style : std::uint8_t { good, bad, strong, faint };

/// The text in colour if standard output is a terminal and NO_COLOR is not set, else unchanged.
std::string styled(Style style, std::string_view text);

}  // namespace footfall::cli
