#include "sim/script/output_filter.hpp"

#include <algorithm>

#include "sim/text/utf8.hpp"

namespace footfall {

std::string fit_for_a_log(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string fit;
    while (!text.empty()) {
        const utf8::Character first = utf8::first_character(text);
        text.remove_prefix(first.bytes.size());
        if (first.valid && !utf8::is_control(first.code)) {
            fit += first.bytes;
            continue;
        }
        for (const char letter : first.bytes) {
            const auto byte = static_cast<std::uint8_t>(letter);
            fit += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        }
    }
    return fit;
}

std::vector<OutputFilter::Line> OutputFilter::lines_of(const ScriptOutput& output,
                                                       std::uint64_t tick) {
    if (std::exchange(second_, tick / tick_rate_) != tick / tick_rate_) {
        printed_in_second_ = 0;
    }
    std::vector<Line> lines;
    for (const std::string_view printed : output.printed) {
        if (++printed_in_second_ <= max_printed_lines_per_second) {
            lines.push_back({false, fit_for_a_log(printed.substr(0, max_logged_bytes))});
        }
    }
    for (ScriptFailure failure : output.failures) {
        if (failed_places_.size() < max_logged_places &&
            failed_places_.emplace(failure.line, failure.file).second) {
            failure.message.resize(std::min(failure.message.size(), max_logged_bytes));
            lines.push_back({true, fit_for_a_log(to_string(failure))});
        }
    }
    return lines;
}

}  // namespace footfall
