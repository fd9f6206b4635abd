#pragma once

// Numbers as messages and reports show them.

#include <cstdint>
#include <string>
#include <string_view>

namespace footfall::io {

/// "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 bot", "2,048 bots".
std::string counted(std::uint64_t number, std::string_view noun);

/// "512 B", "1.4 MB".
std::string byte_size(std::uint64_t bytes);

}  // namespace footfall::io
