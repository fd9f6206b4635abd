#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/script/output.hpp"

namespace footfall {

inline constexpr std::size_t max_logged_places = 256;
inline constexpr std::size_t max_printed_lines_per_second = 256;
inline constexpr std::size_t max_logged_bytes = 1024;

/// As UTF-8, with any other byte and each control character written as "\x0a".
std::string fit_for_a_log(std::string_view text);

/// Decides what of a script's output is fit for a log: each place at which it fails once, and what
/// it prints up to a rate.
class OutputFilter {
public:
    struct Line {
        bool is_error = false;
        std::string text;  ///< From `fit_for_a_log`.
    };

    explicit OutputFilter(std::uint32_t tick_rate) : tick_rate_{tick_rate} {}

    std::vector<Line> lines_of(const ScriptOutput& output, std::uint64_t tick);

private:
    std::uint32_t tick_rate_;
    std::set<std::pair<int, std::string>> failed_places_;
    std::uint64_t second_ = 0;
    std::size_t printed_in_second_ = 0;
};

}  // namespace footfall
