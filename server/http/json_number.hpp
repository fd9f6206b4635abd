#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

namespace footfall::http {

/// Throws unless `json` is an integer from 0 to `most`. The library's own conversion is a bare
/// cast, which wraps a large integer around, and is undefined for a large real number.
template <std::integral Integer>
Integer natural_in(const nlohmann::json& json, Integer most = std::numeric_limits<Integer>::max()) {
    if (!json.is_number_unsigned() || std::cmp_greater(json.get<std::uint64_t>(), most)) {
        throw std::out_of_range{"expected an integer from 0 to " + std::to_string(most)};
    }
    return json.get<Integer>();
}

}  // namespace footfall::http
