#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <toml++/toml.h>

#include "sim/result.hpp"

namespace footfall::io {

inline constexpr std::uint64_t max_toml_bytes = 16'000'000;
/// Of arrays and inline tables inside one another, and of the parts of one dotted key.
inline constexpr std::size_t max_toml_depth = 32;
/// Each part of a [header], and each part of a dotted key but its last.
inline constexpr std::size_t max_toml_named_tables = 100'000;

/// An error reads "jump.toml:3:11: cause". `text` is as `decode_text` leaves it.
Result<toml::table> parse_toml(std::string_view text, std::string_view file_name);

Result<toml::table> read_toml(const std::filesystem::path& path);

/// Checks and removes the `version` key of a file's top table. A file without one is version 1.
/// Call it first: a newer file's unknown keys are not the cause to give.
Result<> take_version(toml::table& root, std::int64_t newest = 1);

/// The message, after the file, line and column of a node's or a key's `source()`.
tl::unexpected<Error> fail_at(const toml::source_region& place, std::string_view message);

/// Refuses the table's first key that is not known, and suggests the nearest that is.
Result<> check_keys(const toml::table& table, std::span<const std::string_view> known);

/// An integer or a finite real. `name` is the key, for the message.
Result<double> number_of(const toml::node& node, std::string_view name);

/// For a message: "a string", "an array".
std::string_view kind_of(const toml::node& node);

}  // namespace footfall::io
