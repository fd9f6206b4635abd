#pragma once

#include <string>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::generator {

/// The text with `contents` between its line that holds "generated: NAME" and the next one that
/// holds "end of generated". Both lines stay, so they can be comments of any language.
Result<std::string> with_region(std::string text, std::string_view name, std::string_view contents);

}  // namespace footfall::generator
