#pragma once

#include "proto/transport/key.hpp"
#include "tools/bots/remote_bot.hpp"
#include "tools/lib/cli/command.hpp"

namespace footfall::bots {

/// In one process. Each has a port of its own, and Linux hands out about 28,000.
inline constexpr std::uint32_t max_bots = 16384;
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
    /// If any, one for each bot, in place of those that it would mint.
    std::vector<transport::ConnectToken> tokens;
    BotOptions bots;
    std::shared_ptr<client::SceneCache> scenes = std::make_shared<client::SceneCache>();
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

/// Plays the bots on this thread until the time is up, none is left, or `cli::interrupted`.
Result<SwarmReport> run_swarm(const SwarmOptions& options);

}  // namespace footfall::bots
