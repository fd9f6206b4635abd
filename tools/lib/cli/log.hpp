#pragma once

// Logs go to standard error through spdlog's default logger, which the program sets up from
// --log-level and --log-format. It escapes each message, so no text can break or forge a line.
// Code that logs through spdlog itself gets the same treatment.

#include <cstdint>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace footfall::cli {

enum class LogLevel : std::uint8_t { debug, info, warning, error, off };
enum class LogFormat : std::uint8_t { text, json };

void set_up_logs(LogLevel level, LogFormat format);

/// Hides the messages below `level`, unless the debug level was asked for.
void quieten_logs(LogLevel level);

void log_message(LogLevel level, std::string_view message);

template <class... Args>
void log_info(fmt::format_string<Args...> format, Args&&... args) {
    log_message(LogLevel::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void log_warning(fmt::format_string<Args...> format, Args&&... args) {
    log_message(LogLevel::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void log_error(fmt::format_string<Args...> format, Args&&... args) {
    log_message(LogLevel::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace footfall::cli
