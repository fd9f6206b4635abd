#pragma once

#include <cstddef>
#include <string_view>

namespace footfall {

/// How many bytes must be added, dropped, changed or swapped with a neighbour to turn one name
/// into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace footfall
