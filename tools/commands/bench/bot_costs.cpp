#include "tools/commands/bench/bot_costs.hpp"

#include "tools/bots/crew.hpp"
#include "tools/commands/bench/race/race.hpp"
#include "tools/commands/bench/timed_server.hpp"

namespace footfall::bench {
namespace {

/// A crew of `bot`'s own and a server, over loopback on a virtual clock. Only the crew is timed.
class BotTrial {
public:
    BotTrial(const ServerLoad& load, const server::BoundSocket& socket)
        : load_{load},
          server_{load, socket},
          options_{.server = socket.address,
                   .key = transport::development_key(),
                   .count = load.players(),
                   .sessions = load.sessions,
                   .session = "bench",
                   .first_client_id = 1,
                   .bots = {.behavior = load.behavior, .predict = false}},
          crew_{options_, bots::deal_seats(options_, 1).front(), [this] { return now_; }} {}

    Result<BotCost> run(Floor& floor, std::size_t ticks) {
        Result<> played;
        while (played && crew_.is_joining()) {
            played = play(1, nullptr);
        }
        played = played.and_then([&] { return play(load_.scene.tick_rate, nullptr); });
        seconds_ = 0;
        played = played.and_then([&] { return play(ticks, &floor); });
        if (played && crew_.present() != load_.players()) {
            return fail("the benchmark's bots could not all play over loopback");
        }
        const double each = 1e6 / static_cast<double>(ticks * load_.players());
        return played.and_then([&] { return floor.times(); }).map([&](FloorTimes times) {
            return BotCost{bots::behavior_names.at(static_cast<std::size_t>(load_.behavior)),
                           load_.players(), each * seconds_, each * times.clients};
        });
    }

private:
    /// The sessions' ticks are spread over the tick, with the crew's steps among them.
    Result<> play(std::size_t ticks, Floor* floor) {
        const std::uint64_t turns_in_a_second = load_.scene.tick_rate * load_.sessions;
        for (const std::uint64_t end = turns_ + ticks * load_.sessions; turns_ < end; ++turns_) {
            const transport::Time due{turns_ * 1'000'000 / turns_in_a_second};
            while (now_ + bots::swarm_step <= due) {
                now_ += bots::swarm_step;
                const double start = processor_seconds();
                if (Result<> stepped = crew_.step(); !stepped) {
                    return stepped;
                }
                seconds_ += processor_seconds() - start;
            }
            const std::string session = session_name(turns_ % load_.sessions);
            const Exchange& exchange =
                server_.take_turn(due, &session, turns_ % (turns_in_a_second / 10) == 0);
            if (floor != nullptr) {
                floor->carry(exchange);
            }
        }
        return {};
    }

    const ServerLoad& load_;
    TimedServer server_;
    bots::SwarmOptions options_;
    transport::Time now_{};
    bots::Crew crew_;
    std::uint64_t turns_ = 0;
    double seconds_ = 0;
};

Result<BotCost> cost_of_bots(const ServerLoad& load, std::size_t ticks) {
    boost::asio::io_context io;
    return bots::allow_open_files(2 * load.players())
        .and_then([&] { return server::Port::open(io, transport::Address::v4({127, 0, 0, 1}, 0)); })
        .and_then([&](const std::unique_ptr<server::Port>& port) {
            return Floor::open(load.players()).and_then([&](const std::unique_ptr<Floor>& floor) {
                return std::make_unique<BotTrial>(load, port->socket())->run(*floor, ticks);
            });
        });
}

}  // namespace

Result<std::vector<BotCost>> measure_bots(const Scene& scene, std::uint32_t sessions,
                                          std::size_t ticks) {
    std::vector<BotCost> costs;
    for (const bots::Behavior behavior : {bots::Behavior::wander, bots::Behavior::mixed}) {
        const Result<BotCost> cost =
            cost_of_bots({.scene = scene, .sessions = sessions, .behavior = behavior}, ticks);
        if (!cost) {
            return fail(cost.error());
        }
        costs.push_back(*cost);
    }
    return costs;
}

}  // namespace footfall::bench
