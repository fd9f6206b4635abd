#pragma once

#include <mutex>
#include <set>
#include <string>

#include "tools/lib/cli/log.hpp"

namespace footfall::bots {

/// Logs a warning for the first of a swarm's bots that has it, on whichever thread.
class OnceLog {
public:
    void warn(const std::string& key, std::string_view message) {
        const std::scoped_lock lock{mutex_};
        if (keys_.insert(key).second) {
            cli::log_warning("{}", message);
        }
    }

private:
    std::mutex mutex_;
    std::set<std::string> keys_;
};

}  // namespace footfall::bots
