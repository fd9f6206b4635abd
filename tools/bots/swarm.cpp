#include "tools/bots/swarm.hpp"

#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "tools/lib/cli/interrupt.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::bots {
namespace {

using transport::Time;

/// The swarm sleeps and then asks which sockets have something. Were it to wait on them instead, a
/// server on the same machine would pay for waking it with every datagram that it sent.
constexpr Time swarm_step{2'000};
/// Joining in turn spreads the bots' packets over the tick, as real players' are.
constexpr std::size_t joins_in_a_step = 2;

Time steady_time() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

Time time_of(double seconds) {
    return std::chrono::duration_cast<Time>(std::chrono::duration<double>{seconds});
}

Result<> allow_open_files(std::uint32_t sockets) {
    const rlim_t needed = sockets + 64;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    if (limit.rlim_max < needed) {
        return fail(
            fmt::format("{} need {} open files, and the limit is {}; raise it with ulimit -n",
                        io::counted(sockets, "bot"), needed, limit.rlim_max));
    }
    setrlimit(RLIMIT_NOFILE, &limit);
    return {};
}

class Swarm {
public:
    explicit Swarm(const SwarmOptions& options)
        : options_{options},
          // Below 2^52, so that every JSON reader holds the ids exactly.
          first_id_{options.first_client_id.value_or(transport::random_u64() >> 12U)},
          random_{options.bots.seed},
          ready_(options.count) {}
    ~Swarm() { close(epoll_); }
    Swarm(const Swarm&) = delete;
    Swarm& operator=(const Swarm&) = delete;

    Result<SwarmReport> run() {
        if (const Result<> joined = join_all(); !joined) {
            return fail(joined.error());
        }
        const Time start = steady_time();
        const Time length = time_of(options_.seconds.value_or(max_swarm_seconds));
        const std::string playing = io::counted(present_, "bot") + " playing";
        if (present_ > 0) {
            cli::log_info("{}{}", playing, options_.seconds ? "" : "; Ctrl+C ends the run");
        }
        std::optional<cli::Progress> progress;
        if (options_.seconds) {
            progress.emplace(playing, length.count());
        }
        while (steady_time() - start < length && present_ > 0 && !cli::interrupted()) {
            step();
            if (const Result<> replaced = replace_leavers(); !replaced) {
                return fail(replaced.error());
            }
            if (progress) {
                progress->set((steady_time() - start).count());
            }
        }
        report_.seconds = std::chrono::duration<double>{steady_time() - start}.count();
        for (Seat& seat : seats_) {
            vacate(seat);
        }
        return report_;
    }

private:
    struct Seat {
        std::unique_ptr<RemoteBot> bot;
        Time leaves_at = Time::max();
    };

    /// One bot goes ahead, so that the level is downloaded once and a missing server costs one
    /// wait.
    Result<> join_all() {
        const auto joining = [](const Seat& seat) { return seat.bot && !seat.bot->has_played(); };
        while (!cli::interrupted() &&
               (seats_.size() < options_.count || std::ranges::any_of(seats_, joining))) {
            const bool scouting = report_.connected == 0;
            if (scouting && present_ == 0 && unanswered_) {
                report_.problems.begin()->second += options_.count - seats_.size();
                report_.failed = options_.count;
                return {};
            }
            std::size_t joins = scouting ? 1 - present_ : joins_in_a_step;
            for (; joins > 0 && seats_.size() < options_.count; --joins) {
                seats_.emplace_back();
                if (Result<> seated = fill(seats_.size() - 1); !seated) {
                    return seated;
                }
            }
            step();
        }
        return {};
    }

    Result<transport::ConnectToken> token_for(std::size_t seat) const {
        if (!options_.tokens.empty()) {
            return options_.tokens.at(seat);
        }
        const std::string session =
            options_.sessions == 1
                ? options_.session
                : fmt::format("{}-{}", options_.session, seat % options_.sessions + 1);
        const auto unix_time = std::chrono::system_clock::now().time_since_epoch();
        return transport::mint_token(
            {.identity = {first_id_ + joined_, session, fmt::format("bot {}", joined_ + 1)},
             .servers = {options_.server},
             .unix_seconds = static_cast<std::uint64_t>(unix_time / std::chrono::seconds{1})},
            options_.key);
    }

    Result<> fill(std::size_t index) {
        Result<transport::ConnectToken> token = token_for(index);
        if (!token) {
            return fail(token.error());
        }
        Result<client::UdpSocket> socket = client::UdpSocket::open();
        if (!socket) {
            return fail(socket.error());
        }
        epoll_event wanted{.events = EPOLLIN, .data = {.u64 = index}};
        if (epoll_ctl(epoll_, EPOLL_CTL_ADD, static_cast<int>(socket->handle()), &wanted) != 0) {
            return fail("cannot watch a socket: " + std::generic_category().message(errno));
        }
        BotOptions bot = options_.bots;
        bot.seed = Random{bot.seed, 0, joined_++}.next();
        const Time now = steady_time();
        Seat& seat = seats_[index];
        seat.bot = std::make_unique<RemoteBot>(std::move(*socket), std::move(*token), bot,
                                               options_.scenes, report_, now);
        if (options_.churn_seconds) {
            seat.leaves_at = now + time_of(*options_.churn_seconds * random_.between(0.5F, 1.5F));
        }
        ++present_;
        return {};
    }

    void vacate(Seat& seat) {
        if (seat.bot) {
            const client::Client& client = seat.bot->client();
            unanswered_ = seat.bot->ended() && client.reason() == transport::Reason::none;
            if (!client.warning().empty() && !std::exchange(warned_, true)) {
                cli::log_warning("{}", client.warning());
            }
            seat.bot->leave(steady_time());
            seat.bot.reset();
            --present_;
        }
    }

    /// The bound on rounds keeps a flood from holding up the bots' own sending.
    void receive_all() {
        for (int round = 0; round < 64; ++round) {
            const int count = epoll_wait(epoll_, ready_.data(), static_cast<int>(ready_.size()), 0);
            if (count <= 0) {
                return;
            }
            const Time now = steady_time();
            for (const epoll_event& event : std::span{ready_}.first(count)) {
                seats_[event.data.u64].bot->receive(now);
            }
        }
    }

    void step() {
        std::this_thread::sleep_for(last_step_ + swarm_step - steady_time());
        last_step_ = steady_time();
        receive_all();
        Time now{};
        for (std::size_t index = 0; index < seats_.size(); ++index) {
            now = index % 32 == 0 ? steady_time() : now;
            if (Seat& seat = seats_[index]; seat.bot) {
                seat.bot->update(now);
                if (seat.bot->ended()) {
                    vacate(seat);
                }
            }
        }
    }

    Result<> replace_leavers() {
        for (std::size_t index = 0; options_.churn_seconds && index < seats_.size(); ++index) {
            Seat& seat = seats_[index];
            if (seat.bot && seat.bot->has_played() && last_step_ >= seat.leaves_at) {
                vacate(seat);
                if (Result<> seated = fill(index); !seated) {
                    return seated;
                }
            }
        }
        return {};
    }

    const SwarmOptions& options_;
    SwarmReport report_;
    std::uint64_t first_id_;
    Random random_;
    int epoll_ = epoll_create1(EPOLL_CLOEXEC);
    std::vector<epoll_event> ready_;
    std::vector<Seat> seats_;
    std::uint64_t joined_ = 0;
    std::size_t present_ = 0;
    Time last_step_{};
    bool unanswered_ = false;  ///< The last bot to go was given no reason by any server.
    bool warned_ = false;
};

}  // namespace

void BotFlags::add_to(std::vector<cli::Flag>& flags) {
    flags.insert(flags.end(),
                 {{"--behavior mixed|wander|fight|idle|game", behavior,
                   "mixed, the default, uses every move and weapon; wander is always moving; "
                   "game follows the script's bots.think, as `demo` does if there is one"},
                  {"--seed N", seed, "Bots with the same seed make the same choices (default: 1)"},
                  {"--no-predict", no_predict,
                   "Leave out the client's prediction, which makes a bot cheaper"},
                  {"--latency MS",
                   faults.latency_ms,
                   "Add this to the round trip, half each way",
                   {0, 5000}},
                  {"--jitter MS",
                   faults.jitter_ms,
                   "Vary each datagram's delay over a range this wide",
                   {0, 5000}},
                  {"--loss PERCENT",
                   faults.loss_percent,
                   "Lose this share of the datagrams, each way",
                   {0, 100}}});
}

BotOptions BotFlags::options() const {
    return {behavior_named(behavior.value_or("mixed")).value(), seed.value_or(BotOptions{}.seed),
            !no_predict, faults};
}

Result<SwarmReport> run_swarm(const SwarmOptions& options) {
    if (const Result<> allowed = allow_open_files(options.count); !allowed) {
        return fail(allowed.error());
    }
    return Swarm{options}.run();
}

}  // namespace footfall::bots
