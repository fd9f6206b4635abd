#pragma once

#include <filesystem>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::hosting {

enum class Existing : bool { refuse, replace };

/// Writes a file that only its owner can read, at no moment open to others or half written.
Result<> write_secret(const std::filesystem::path& file, std::string_view contents,
                      Existing existing);

}  // namespace footfall::hosting
