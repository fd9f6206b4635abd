#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.hpp"

namespace footfall::test {

using Arguments = std::vector<std::string>;

struct Launch {
    /// Added to the test's own, from which the FOOTFALL_* variables are taken out.
    std::map<std::string, std::string> environment;
    std::filesystem::path folder;       ///< The working folder; the test's own if empty.
    std::chrono::seconds timeout{120};  ///< For each wait. `wait` then kills the process.
};

struct Finished {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// A child process, which never outlives this object or the test's process.
class Process {
public:
    /// A `program` without a slash is looked for on PATH; one that is missing exits with 127.
    Process(const std::filesystem::path& program, const Arguments& arguments,
            const Launch& launch = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    int id() const { return id_; }
    bool running();
    void signal(int number);
    Finished wait();

    /// What it has written so far.
    std::string out() const;
    std::string err() const;

    /// Waits for a whole line of either stream that holds `text`, and gives what follows the text
    /// on that line. Gives nothing if the process ends or the time runs out first.
    std::optional<std::string> wait_for(std::string_view text);

private:
    TempFolder streams_;
    std::chrono::seconds timeout_;
    int id_ = -1;
    std::optional<int> status_;
};

/// Starts the `footfall` program of this build.
Process start_footfall(const Arguments& arguments, const Launch& launch = {});

Finished run_footfall(const Arguments& arguments, const Launch& launch = {});

/// Polls until the condition holds. False if the time runs out first.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds timeout = std::chrono::seconds{60});

/// A port of 127.0.0.1 that was just free for both UDP and TCP, as "127.0.0.1:port". It is from
/// outside the range that the system hands out, so that no client's socket takes it meanwhile.
std::string free_address();

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace footfall::test
