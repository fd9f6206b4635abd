#include "tools/bots/crew.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace footfall::bots {
namespace {

using transport::Time;

/// Of the whole swarm. Joining in turn spreads the bots' packets over the tick, as real players'
/// are.
constexpr double joins_in_a_step = 2;
constexpr int max_datagrams_in_an_update = 256;

Time time_of(double seconds) {
    return std::chrono::duration_cast<Time>(std::chrono::duration<double>{seconds});
}

std::string too_slow(const SwarmOptions& options, std::string_view stage) {
    return fmt::format("still {} after {:g} s; --join-timeout allows longer", stage,
                       options.join_seconds);
}

}  // namespace

std::vector<std::vector<std::uint32_t>> deal_seats(const SwarmOptions& options, std::size_t crews) {
    std::vector<std::vector<std::uint32_t>> dealt(crews);
    std::size_t rank = 0;
    for (std::uint32_t session = 0; session < options.sessions; ++session) {
        for (std::uint32_t seat = session; seat < options.count; seat += options.sessions) {
            dealt[rank++ * crews / options.count].push_back(seat);
        }
    }
    for (std::vector<std::uint32_t>& seats : dealt) {
        std::ranges::sort(seats);
    }
    return dealt;
}

Crew::Crew(const SwarmOptions& options, std::span<const std::uint32_t> seats, Clock clock)
    : options_{options},
      clock_{std::move(clock)},
      joins_by_{clock_() + time_of(options.join_seconds)},
      report_{.threads = 1},
      scenes_{std::make_shared<client::SceneCache>()},
      ready_(seats.size()),
      unsettled_{seats.size()} {
    for (const std::uint32_t index : seats) {
        seats_.push_back({index});
    }
}

Crew::~Crew() {
    close(epoll_);
}

void Crew::learn_from(const Crew& other) {
    *scenes_ = *other.scenes_;
    scouting_ = other.scouting_;
    no_server_ = other.no_server_;
}

Result<transport::ConnectToken> Crew::token_for(const Seat& seat, std::uint64_t number) const {
    if (!options_.tokens.empty()) {
        return options_.tokens.at(seat.index);
    }
    const std::string session =
        options_.sessions == 1
            ? options_.session
            : fmt::format("{}-{}", options_.session, seat.index % options_.sessions + 1);
    const auto unix_time = std::chrono::system_clock::now().time_since_epoch();
    return transport::mint_token(
        {.identity = {*options_.first_client_id + number, session,
                      fmt::format("bot {}", number + 1)},
         .servers = {options_.server},
         .unix_seconds = static_cast<std::uint64_t>(unix_time / std::chrono::seconds{1})},
        options_.key);
}

Berth Crew::berth_for(const Seat& seat, std::uint64_t number) {
    // A script's thoughts read the whole world, and a backend's token does not show its session.
    if (options_.bots.predict || options_.bots.behavior == Behavior::game ||
        !options_.tokens.empty()) {
        return {number, scenes_};
    }
    std::shared_ptr<Sightings>& shared = sightings_[seat.index % options_.sessions];
    if (!shared) {
        shared = std::make_shared<Sightings>();
    }
    return {number, scenes_, shared, options_.count > most_bots_for_a_lookout * options_.sessions};
}

Result<> Crew::fill(Seat& seat, Time now) {
    const std::uint64_t number = std::uint64_t{seat.turns++} * options_.count + seat.index;
    Result<transport::ConnectToken> token = token_for(seat, number);
    if (!token) {
        return fail(token.error());
    }
    Result<client::UdpSocket> socket = client::UdpSocket::open();
    if (!socket) {
        return fail(socket.error());
    }
    epoll_event wanted{.events = EPOLLIN | EPOLLET, .data = {.ptr = &seat}};
    if (epoll_ctl(epoll_, EPOLL_CTL_ADD, static_cast<int>(socket->handle()), &wanted) != 0) {
        return fail("cannot watch a socket: " + std::generic_category().message(errno));
    }
    BotOptions bot = options_.bots;
    Random random{bot.seed, 0, number};
    bot.seed = random.next();
    seat.socket = static_cast<int>(socket->handle());
    seat.arrived.reset();
    seat.bot = std::make_unique<RemoteBot>(std::move(*socket), std::move(*token), bot,
                                           berth_for(seat, number), report_, now);
    seat.is_playing = false;
    seat.due = now;
    seat.joins_by = seat.is_settled ? now + time_of(options_.join_seconds) : joins_by_;
    if (options_.churn_seconds) {
        seat.leaves_at = now + time_of(*options_.churn_seconds * random.between(0.5F, 1.5F));
    }
    ++present_;
    return {};
}

Result<> Crew::admit(Time now) {
    if (admitted_ == seats_.size() || (scouting_ && present_ > 0)) {
        return {};
    }
    if (!no_server_.empty() || now >= joins_by_) {
        fail_the_rest(no_server_.empty() ? too_slow(options_, "waiting to connect") : no_server_);
        return {};
    }
    join_credit_ = scouting_ ? 1
                             : join_credit_ + joins_in_a_step * static_cast<double>(seats_.size()) /
                                                  options_.count;
    for (; join_credit_ >= 1 && admitted_ < seats_.size(); --join_credit_) {
        if (Result<> filled = fill(seats_[admitted_++], now); !filled) {
            return filled;
        }
    }
    return {};
}

void Crew::fail_the_rest(const std::string& cause) {
    for (; admitted_ < seats_.size(); ++admitted_) {
        ++report_.failed;
        ++report_.problems[cause];
        settle(seats_[admitted_]);
    }
}

void Crew::settle(Seat& seat) {
    unsettled_ -= std::exchange(seat.is_settled, true) ? 0 : 1;
}

void Crew::vacate(Seat& seat, Time now) {
    seat.bot->leave(now);
    seat.bot.reset();
    --present_;
    settle(seat);
}

void Crew::time_out(Seat& seat, Time now) {
    const bool is_loading = seat.bot->client().phase() == client::ClientPhase::loading;
    const std::string cause = too_slow(options_, is_loading ? "loading the level" : "connecting");
    no_server_ = scouting_ ? cause : "";
    ++report_.failed;
    ++report_.problems[cause];
    vacate(seat, now);
}

/// Only the time is noted. Reading waits for the bot's update, which then finds its memory and its
/// socket in the cache, and which would be the first to act on the datagram anyway.
void Crew::note_arrivals() {
    const int count = epoll_wait(epoll_, ready_.data(), static_cast<int>(ready_.size()), 0);
    const Time now = clock_();
    for (const epoll_event& event : std::span{ready_}.first(std::max(count, 0))) {
        static_cast<Seat*>(event.data.ptr)->arrived = now;
    }
}

/// The bound keeps a flood from holding up the bots' own sending.
void Crew::receive(Seat& seat) {
    for (int taken = 0; seat.arrived && taken < max_datagrams_in_an_update; ++taken) {
        seat.bot->receive(*seat.arrived);
        if (int next_bytes = 0; ioctl(seat.socket, FIONREAD, &next_bytes) != 0 || next_bytes == 0) {
            seat.arrived.reset();
        }
    }
}

Result<> Crew::update(Seat& seat, Time now) {
    receive(seat);
    seat.due = seat.bot->update(now);
    if (!seat.is_playing && seat.bot->has_played()) {
        seat.is_playing = true;
        scouting_ = false;
        settle(seat);
    }
    if (seat.bot->ended()) {
        const client::Client& client = seat.bot->client();
        if (scouting_ && client.reason() == transport::Reason::none) {
            no_server_ = client.explanation();
        }
        vacate(seat, now);
    } else if (!seat.is_playing && now >= seat.joins_by) {
        time_out(seat, now);
    } else if (seat.is_playing && now >= seat.leaves_at && !is_joining()) {
        vacate(seat, now);
        return fill(seat, now);
    }
    return {};
}

Result<> Crew::step() {
    Time now = clock_();
    if (Result<> admitted = admit(now); !admitted) {
        return admitted;
    }
    note_arrivals();
    now = clock_();
    std::size_t updates = 0;
    for (Seat& seat : seats_) {
        if (seat.bot && seat.due <= now) {
            if (Result<> updated = update(seat, now); !updated) {
                return updated;
            }
            now = ++updates % 32 == 0 ? clock_() : now;
        }
    }
    return {};
}

SwarmReport Crew::finish() {
    for (Seat& seat : seats_) {
        if (seat.bot) {
            vacate(seat, clock_());
        }
    }
    return report_;
}

}  // namespace footfall::bots
