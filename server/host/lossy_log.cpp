#include "server/host/lossy_log.hpp"

#include <poll.h>
#include <unistd.h>

#include <mutex>
#include <utility>

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

namespace footfall::server {
namespace {

/// spdlog's asynchronous logger would only move the wait to the end of the process.
class LossySink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit LossySink(spdlog::sink_ptr standard_error) : inner_{std::move(standard_error)} {}

private:
    /// A pipe or a socket that says so has room for a whole line.
    static bool has_room() {
        pollfd stream{STDERR_FILENO, POLLOUT, 0};
        return poll(&stream, 1, 0) == 1;
    }

    void sink_it_(const spdlog::details::log_msg& message) override {
        if (lost_ > 0 && has_room()) {
            const std::string note = fmt::format(
                "{} log lines were lost while standard error was full", std::exchange(lost_, 0));
            inner_->log({message.logger_name, spdlog::level::warn, note});
        }
        if (has_room()) {
            inner_->log(message);
        } else {
            ++lost_;
        }
    }

    void flush_() override { inner_->flush(); }

    spdlog::sink_ptr inner_;
    std::uint64_t lost_ = 0;
};

}  // namespace

void never_wait_for_logs() {
    for (spdlog::sink_ptr& sink : spdlog::default_logger_raw()->sinks()) {
        sink = std::make_shared<LossySink>(sink);
    }
}

}  // namespace footfall::server
