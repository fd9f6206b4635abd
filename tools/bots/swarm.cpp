#include "tools/bots/swarm.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "tools/bots/crew.hpp"
#include "tools/lib/cli/interrupt.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/progress.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::bots {
namespace {

using transport::Time;
using Seconds = std::chrono::duration<double>;

Time steady_time() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

Seconds processor_time_of_this_thread() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

std::uint32_t threads_for(const SwarmOptions& options) {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const std::uint32_t enough = (options.count + bots_for_a_thread - 1) / bots_for_a_thread;
    return std::min(options.threads.value_or(std::min(enough, static_cast<std::uint32_t>(cores))),
                    options.count);
}

/// The calling thread plays the first crew, and keeps the time for all.
class Swarm {
public:
    Swarm(SwarmOptions options, std::uint32_t threads) : options_{std::move(options)} {
        if (!options_.first_client_id) {
            // Below 2^52, so that every JSON reader holds the ids exactly.
            options_.first_client_id = transport::random_u64() >> 12U;
        }
        for (const std::vector<std::uint32_t>& seats : deal_seats(options_, threads)) {
            workers_.emplace_back(options_, seats);
        }
    }

    Result<SwarmReport> run() {
        Worker& own = workers_.front();
        play_while(own, [&] { return own.crew.is_scouting(); });
        std::vector<std::future<void>> others;
        // However this ends, the other threads stop before their futures wait for them.
        const std::unique_ptr<Swarm, void (*)(Swarm*)> stopper{
            this, [](Swarm* swarm) { swarm->stopping_ = true; }};
        for (auto worker = workers_.begin() + 1; worker != workers_.end(); ++worker) {
            worker->crew.learn_from(own.crew);
            others.push_back(std::async(std::launch::async, [this, worker] {
                play_while(*worker, [] { return true; });
                finish(*worker);
            }));
        }
        play_while(own, [&] {
            return std::ranges::any_of(workers_, [](const Worker& one) { return !one.has_joined; });
        });
        const Seconds played = play_the_match();
        stopping_ = true;
        finish(own);
        for (std::future<void>& other : others) {
            other.get();
        }
        SwarmReport sum{.seconds = played.count()};
        for (const Worker& worker : workers_) {
            if (!worker.outcome) {
                return fail(worker.outcome.error());
            }
            sum += worker.report;
        }
        return sum;
    }

private:
    struct Worker {
        Worker(const SwarmOptions& options, std::span<const std::uint32_t> seats)
            : crew{options, seats, steady_time} {}

        Crew crew;
        Time last_step{};
        /// The time, and the thread's processor time, when all of the swarm had joined.
        std::optional<std::pair<Time, Seconds>> at_start;
        Result<> outcome;
        SwarmReport report;
        // Another thread reads only these while this one runs.
        std::atomic<bool> has_joined = false;
        std::atomic<std::size_t> present = 0;
    };

    void play_while(Worker& worker, const auto& goes_on) {
        while (!stopping_ && !cli::interrupted() && goes_on()) {
            if (started_ && !worker.at_start) {
                worker.at_start.emplace(steady_time(), processor_time_of_this_thread());
            }
            std::this_thread::sleep_for(worker.last_step + swarm_step - steady_time());
            worker.last_step = steady_time();
            if (worker.outcome = worker.crew.step(); !worker.outcome) {
                stopping_ = true;
            }
            worker.present = worker.crew.present();
            worker.has_joined = !worker.crew.is_joining();
        }
    }

    static void finish(Worker& worker) {
        const auto [began, used] = worker.at_start.value_or(std::pair{Time{}, Seconds{}});
        const double share = (processor_time_of_this_thread() - used) / (steady_time() - began);
        worker.report = worker.crew.finish();
        worker.report.busiest_thread = worker.at_start ? share : 0;
    }

    std::size_t present() const {
        std::size_t sum = 0;
        for (const Worker& worker : workers_) {
            sum += worker.present;
        }
        return sum;
    }

    Seconds play_the_match() {
        const Time start = steady_time();
        const auto length =
            std::chrono::duration_cast<Time>(Seconds{options_.seconds.value_or(max_swarm_seconds)});
        const std::string playing = io::counted(present(), "bot") + " playing";
        if (present() > 0) {
            cli::log_info("{}{}", playing, options_.seconds ? "" : "; Ctrl+C ends the run");
        }
        std::optional<cli::Progress> progress;
        if (options_.seconds) {
            progress.emplace(playing, length.count());
        }
        started_ = true;
        play_while(workers_.front(), [&] {
            if (progress) {
                progress->set((steady_time() - start).count());
            }
            return steady_time() - start < length && present() > 0;
        });
        return steady_time() - start;
    }

    SwarmOptions options_;
    std::deque<Worker> workers_;
    std::atomic<bool> started_ = false;
    std::atomic<bool> stopping_ = false;
};

}  // namespace

void BotFlags::add_to(std::vector<cli::Flag>& flags) {
    flags.insert(flags.end(),
                 {{"--behavior mixed|wander|fight|idle|game", behavior,
                   "mixed, the default, uses every move and weapon; wander is always moving; "
                   "game follows the script's bots.think, as `demo` does if there is one"},
                  {"--seed N", seed, "Bots with the same seed make the same choices (default: 1)"},
                  {"--no-predict", no_predict,
                   "Leave out the client's prediction, which makes a bot far cheaper"},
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

Result<SwarmReport> run_swarm(const SwarmOptions& options) {
    if (const Result<> allowed = allow_open_files(options.count); !allowed) {
        return fail(allowed.error());
    }
    return Swarm{options, threads_for(options)}.run();
}

}  // namespace footfall::bots
