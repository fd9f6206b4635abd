#include "tools/lib/cli/log.hpp"

#include <unistd.h>

#include <memory>

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "tools/lib/io/text.hpp"

namespace footfall::cli {
namespace {

/// Stands in for spdlog's own "%v", the message.
class EscapedMessage : public spdlog::custom_flag_formatter {
public:
    explicit EscapedMessage(LogFormat format) : format_{format} {}

    void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
                spdlog::memory_buf_t& line) override {
        const std::string_view text{message.payload.data(), message.payload.size()};
        line.append(format_ == LogFormat::json ? io::json_string(text) : io::printable(text));
    }

    std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<EscapedMessage>(format_);
    }

private:
    LogFormat format_;
};

spdlog::level::level_enum to_spdlog(LogLevel level) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err, spdlog::level::off};
    return levels.at(static_cast<std::size_t>(level));
}

const char* log_pattern(LogFormat format) {
    if (format == LogFormat::json) {
        return R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%v})";
    }
    // On a terminal, a line first wipes any progress bar.
    return isatty(STDERR_FILENO) != 0 ? "\r\x1b[K%T.%e %^%l%$ %v" : "%Y-%m-%dT%T.%eZ %l %v";
}

}  // namespace

void set_up_logs(LogLevel level, LogFormat format) {
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<EscapedMessage>('v', format).set_pattern(log_pattern(format));
    const auto colors = std::getenv("NO_COLOR") == nullptr ? spdlog::color_mode::automatic
                                                           : spdlog::color_mode::never;
    auto logger = std::make_shared<spdlog::logger>(
        "", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(colors));
    logger->set_formatter(std::move(formatter));
    logger->set_level(to_spdlog(level));
    spdlog::set_default_logger(std::move(logger));
}

void quieten_logs(LogLevel level) {
    spdlog::logger& logger = *spdlog::default_logger_raw();
    if (logger.level() != spdlog::level::debug) {
        logger.set_level(std::max(logger.level(), to_spdlog(level)));
    }
}

void log_message(LogLevel level, std::string_view message) {
    spdlog::default_logger_raw()->log(to_spdlog(level),
                                      spdlog::string_view_t{message.data(), message.size()});
}

}  // namespace footfall::cli
