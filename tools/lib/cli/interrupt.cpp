#include "tools/lib/cli/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace footfall::cli {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupt_seen{false};

void note_interrupt(int /*signal*/) {
    interrupt_seen = true;
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
}

bool interrupted() {
    return interrupt_seen;
}

}  // namespace footfall::cli
