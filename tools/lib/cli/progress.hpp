#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace footfall::cli {

/// A bar on standard error, if that is a terminal, which is wiped when this object goes. Work that
/// ends quickly shows none. Any thread may advance it, as often as it likes.
class Progress {
public:
    Progress(std::string label, std::uint64_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance(std::uint64_t steps = 1);
    void set(std::uint64_t done);

private:
    void draw();

    std::mutex mutex_;
    std::string label_;
    std::uint64_t total_;
    std::uint64_t done_ = 0;
    std::chrono::steady_clock::time_point next_draw_;
    bool on_terminal_;
    bool drawn_ = false;
};

}  // namespace footfall::cli
