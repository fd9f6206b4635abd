#include "tools/lib/cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::cli {
namespace {

constexpr std::chrono::milliseconds first_draw_delay{300};
constexpr std::chrono::milliseconds draw_interval{100};
constexpr std::size_t bar_cells = 30;

std::size_t terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string label, std::uint64_t total)
    : label_{std::move(label)},
      total_{std::max<std::uint64_t>(total, 1)},
      next_draw_{std::chrono::steady_clock::now() + first_draw_delay},
      on_terminal_{isatty(STDERR_FILENO) != 0} {}

Progress::~Progress() {
    if (drawn_) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void Progress::advance(std::uint64_t steps) {
    if (on_terminal_) {
        const std::scoped_lock lock{mutex_};
        done_ += steps;
        draw();
    }
}

void Progress::set(std::uint64_t done) {
    if (on_terminal_) {
        const std::scoped_lock lock{mutex_};
        done_ = done;
        draw();
    }
}

void Progress::draw() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) {
        return;
    }
    next_draw_ = now + draw_interval;
    drawn_ = true;
    const double fraction = std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
    const std::string filled(static_cast<std::size_t>(fraction * bar_cells), '#');
    const std::string line = fmt::format("[{:-<{}}] {:3.0f}% {}", filled, bar_cells, fraction * 100,
                                         io::printable(label_));
    // A line that wrapped could not be wiped.
    std::fputs(fmt::format("\r{:.{}}\x1b[K", line, terminal_columns() - 1).c_str(), stderr);
}

}  // namespace footfall::cli
