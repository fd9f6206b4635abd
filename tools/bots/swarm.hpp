#pragma once

#include "proto/transport/key.hpp"
#include "tools/bots/remote_bot.hpp"
#include "tools/lib/cli/command.hpp"

namespace footfall::bots {

/// In one process. Each has a port of its own, and Linux hands out about 28,000.
inline constexpr std::uint32_t max_bots = 16384;
inline constexpr std::uint32_t max_swarm_threads = 256;
/// Unless it is told how many threads to use, a swarm has one for so many bots.
inline constexpr std::uint32_t bots_for_a_thread = 256;
inline constexpr double max_swarm_seconds = 365.0 * 24 * 3600;

struct SwarmOptions {
    transport::Address server;
    transport::Key key{};
    std::uint32_t count = 1;
    std::uint32_t sessions = 1;
    /// With several sessions, they are named after this: "default-1", "default-2".
    std::string session{transport::default_session};
    std::optional<std::uint64_t> first_client_id;  ///< Otherwise random.
    std::optional<double> seconds;  ///< From when all have joined; otherwise until interrupted.
    std::optional<double> churn_seconds;  ///< The mean stay, after which a new bot takes the place.
    double join_seconds = 120;            ///< Bots that are not playing by then have failed.
    std::optional<std::uint32_t> threads;
    /// If any, one for each bot, in place of those that it would mint.
    std::vector<transport::ConnectToken> tokens;
    BotOptions bots;
};

/// What the flags that `bot` and `demo` share say.
struct BotFlags {
    std::optional<std::string> behavior;
    std::optional<std::uint64_t> seed;
    bool no_predict = false;
    LinkFaults faults;

    void add_to(std::vector<cli::Flag>& flags);
    BotOptions options() const;
};

/// Raises the process's limit on open files as far as it goes, which must be enough for the
/// sockets.
Result<> allow_open_files(std::uint32_t sockets);

/// Plays the bots on this thread and others until the time is up, none is left, or
/// `cli::interrupted`.
Result<SwarmReport> run_swarm(const SwarmOptions& options);

}  // namespace footfall::bots
