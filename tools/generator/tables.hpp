#pragma once

// The docs' tables of the simulation's lists, in Markdown.

#include "tools/generator/enums.hpp"

namespace footfall::generator {

/// Each value with its meaning.
std::string meanings_table(std::string_view heading, const Enum& list);

std::string states_table();
std::string corrections_table();

}  // namespace footfall::generator
