#pragma once

#include <sys/epoll.h>

#include <functional>
#include <map>

#include "tools/bots/swarm.hpp"

namespace footfall::bots {

/// A swarm sleeps for this long and then asks which sockets have something. Were it to wait on them
/// instead, a server on the same machine would pay for waking it with every datagram that it sent.
inline constexpr transport::Time swarm_step{2'000};

/// The seats of a swarm that each of so many crews has. A session's bots stay together where they
/// can, since they then share one lookout.
std::vector<std::vector<std::uint32_t>> deal_seats(const SwarmOptions& options, std::size_t crews);

/// The bots that one thread plays. It never sleeps, and shares nothing that changes with another.
class Crew {
public:
    using Clock = std::function<transport::Time()>;

    /// The options must outlive it, and have a `first_client_id`. Joining begins with the first
    /// `step`, and its limit counts from now.
    Crew(const SwarmOptions& options, std::span<const std::uint32_t> seats, Clock clock);
    ~Crew();
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    /// Lets more bots join, takes what has arrived, and updates the bots that are due.
    Result<> step();

    /// One bot goes ahead, so that the level is downloaded once and a missing server costs one
    /// wait.
    bool is_scouting() const { return scouting_ && is_joining(); }
    /// In place of scouting, takes what another crew's scout found: the level, or no server.
    void learn_from(const Crew& other);

    /// Whether any seat's first bot has yet to play or fail.
    bool is_joining() const { return unsettled_ > 0; }
    std::size_t present() const { return present_; }

    /// Ends every bot's connection.
    SwarmReport finish();

private:
    struct Seat {
        std::uint32_t index = 0;  ///< In the whole swarm.
        std::uint32_t turns = 0;  ///< How many bots have had it.
        bool is_settled = false;  ///< Its first bot has played or failed.
        bool is_playing = false;
        std::unique_ptr<RemoteBot> bot;
        int socket = -1;
        std::optional<transport::Time> arrived;  ///< The newest of its unread datagrams.
        transport::Time due{};
        transport::Time joins_by{};
        transport::Time leaves_at = transport::Time::max();
    };

    Result<transport::ConnectToken> token_for(const Seat& seat, std::uint64_t number) const;
    Berth berth_for(const Seat& seat, std::uint64_t number);
    Result<> admit(transport::Time now);
    Result<> fill(Seat& seat, transport::Time now);
    void note_arrivals();
    static void receive(Seat& seat);
    Result<> update(Seat& seat, transport::Time now);
    void settle(Seat& seat);
    void vacate(Seat& seat, transport::Time now);
    void time_out(Seat& seat, transport::Time now);
    void fail_the_rest(const std::string& cause);

    const SwarmOptions& options_;
    Clock clock_;
    transport::Time joins_by_;
    SwarmReport report_;
    std::shared_ptr<client::SceneCache> scenes_;
    std::map<std::uint32_t, std::shared_ptr<Sightings>> sightings_;  ///< By session.
    int epoll_ = epoll_create1(EPOLL_CLOEXEC);
    std::vector<epoll_event> ready_;
    std::vector<Seat> seats_;
    std::size_t admitted_ = 0;
    std::size_t unsettled_;
    std::size_t present_ = 0;
    double join_credit_ = 0;
    bool scouting_ = true;
    std::string no_server_;  ///< Why a scout failed, if no server gave it a reason.
};

}  // namespace footfall::bots
