#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "proto/transport/server.hpp"
#include "server/hub/room.hpp"

namespace footfall::server {

constexpr std::uint32_t max_spectators = 32;  ///< In each session.
/// What one connection may send in each second, counted in whole seconds.
constexpr std::uint32_t max_payloads_per_second = 2000;
constexpr std::size_t max_kicked_ids = 4096;  ///< In each session.

/// Why a session has ended.
enum class Ending : std::uint8_t {
    finished,
    deleted,  ///< By the backend.
    empty,
    unused,  ///< The backend created it, and nobody came.
    shutdown,
};

struct HubOptions {
    transport::Key key = transport::development_key();
    std::vector<transport::Address> public_addresses;
    std::uint32_t max_players = 64;  ///< In each session.
    std::uint32_t max_sessions = 64;
    transport::Time empty_timeout = std::chrono::seconds{10};  ///< An empty session then ends.
    /// As does one that has waited this long for its first client.
    transport::Time wait_timeout = std::chrono::minutes{2};
};

/// What a hub asks of, and tells, its owner. These calls must not call the hub back.
class HubEvents {
public:
    /// Why a token may not start this session, or `Reason::none`.
    virtual transport::Reason bars(const std::string& /*session*/) { return {}; }
    /// How to start the session that a token has named.
    virtual RoomPlan plan(const std::string& session) = 0;

    /// The owner ticks a room from here until `ended`, and then lets go of it.
    virtual void started(const std::shared_ptr<Room>& /*room*/) {}
    virtual void ended(const std::shared_ptr<Room>& /*room*/, Ending) {}
    virtual void departed(const Room&, const Standing&) {}

    virtual void joined(const transport::Identity&, const transport::Address& /*from*/) {}
    virtual void left(const transport::Identity&, transport::Reason) {}
    virtual void refused(const transport::Address& /*from*/, transport::Reason) {}
    virtual void dropped(const transport::Address& /*from*/, transport::Drop) {}
    virtual void noted(const std::string& /*session*/, const LogNote&) {}

protected:
    ~HubEvents() = default;
};

struct HubCounts {
    std::uint32_t players = 0;
    std::uint32_t spectators = 0;
    std::uint32_t peak_players = 0;
    std::uint64_t sessions_started = 0;
    std::uint64_t connections = 0;
    std::uint64_t address_changes = 0;
    std::array<std::uint64_t, transport::drop_kinds> drops{};
    std::array<std::uint64_t, transport::reason_kinds> refusals{};
    std::array<std::uint64_t, transport::reason_kinds> disconnects{};
};

/// Everything behind one UDP port, without the port: it admits clients, starts and ends the
/// sessions that their tokens name, and posts each payload to its room. It does no I/O and reads no
/// clock.
class Hub final : transport::ServerEvents {
public:
    struct Occupancy {
        std::shared_ptr<Room> room;
        std::set<std::uint64_t> players;  ///< By client id, as are the next three.
        std::set<std::uint64_t> spectators;
        std::set<std::uint64_t> kicked;
        /// Until when their places are kept, after a disconnect or a resume.
        std::map<std::uint64_t, transport::Time> awaited;
        std::uint32_t max_players = 0;
        transport::Time reconnect_time{};
        bool waiting = false;  ///< For its first client.
        bool deleted = false;
        /// Its clients are being sent away. The room may tick again, and must not see them leave.
        bool closing = false;
        transport::Time last_occupied{};
    };

    Hub(HubOptions options, HubEvents& events);

    void receive(const transport::Route& route, transport::Bytes datagram, transport::Time now,
                 std::uint64_t unix_seconds, transport::DatagramSink& out);

    /// Call 10 times a second, unless `idle`.
    void update(transport::Time now, std::uint64_t unix_seconds, transport::DatagramSink& out);

    /// Starts a session, such as a resumed one, before any token names it.
    void start(RoomPlan plan, transport::Time now);

    enum class Kick : std::uint8_t { removed, barred, too_many, too_late };

    /// Removes any player or spectator with this id, and bars the id from that session.
    Kick kick(const Room& room, std::uint64_t client_id, transport::DatagramSink& out);

    /// The session ends within an update or two; see `Session::end`.
    void end(const Room& room);

    /// From now on, admits only players who come back within their `reconnect_time`.
    void drain() { draining_ = true; }

    /// Tells every client, and ends every session.
    void shut_down(transport::DatagramSink& out);

    void set_public_addresses(std::vector<transport::Address> addresses);

    bool idle() const { return sessions_.empty() && server_.idle(); }
    bool draining() const { return draining_; }
    const HubCounts& counts() const { return counts_; }
    const std::map<std::string, Occupancy>& sessions() const { return sessions_; }

private:
    using ConnectionId = transport::ConnectionId;

    struct Guest {
        transport::Identity identity;
        transport::Address address;
        Occupancy* session = nullptr;
    };

    /// All that a payload needs of its connection.
    struct Inlet {
        ConnectionId id = 0;
        Room* room = nullptr;
        std::chrono::seconds second{};
        std::uint32_t payloads_in_second = 0;
    };

    Occupancy* occupancy_of(const Room& room);
    std::vector<Inlet>::iterator inlet_of(ConnectionId id);
    void collect_from(Room& room, transport::DatagramSink& out);
    std::optional<Ending> review(Occupancy& session, transport::DatagramSink& out);
    /// Disconnects everyone, or only that client id.
    void dismiss(Occupancy& session, std::optional<std::uint64_t> client_id,
                 transport::Reason reason, transport::DatagramSink& out);

    transport::Reason admit(const transport::Identity& identity) override;
    void connected(ConnectionId id, const transport::Identity& identity,
                   transport::Sender sender) override;
    void confirmed(ConnectionId id) override;
    void moved(ConnectionId id, const transport::Route& route) override;
    void received(ConnectionId id, transport::Bytes payload) override;
    void disconnected(ConnectionId id, transport::Reason reason) override;
    void refused(const transport::Address& from, transport::Reason reason) override;
    void dropped(const transport::Address& from, transport::Drop drop) override;

    HubOptions options_;
    HubEvents& events_;
    transport::Server server_;
    transport::Time now_{};
    bool draining_ = false;
    HubCounts counts_;
    std::map<std::string, Occupancy> sessions_;
    std::unordered_map<ConnectionId, Guest> guests_;
    /// Not a map, whose nodes would never be in the processor's cache. By rising id.
    std::vector<Inlet> inlets_;
    /// A connection whose successor is about to connect, and its room.
    std::pair<ConnectionId, Room*> replaced_{};
};

}  // namespace footfall::server
