#pragma once

#include <unordered_map>

#include "proto/transport/packet.hpp"
#include "proto/transport/replay_window.hpp"
#include "proto/transport/server.hpp"

namespace footfall::transport {

struct AddressHash {
    std::size_t operator()(const Address& address) const {
        static_assert(std::has_unique_object_representations_v<Address>);
        return std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(&address), sizeof address});
    }
};

template <class T>
using ByAddress = std::unordered_map<Address, T, AddressHash>;

/// One call of `Server::receive`.
struct Arrival {
    const Route& route;
    Time now;
    std::uint64_t unix_seconds;
    DatagramSink& out;
};

/// Nothing if the datagram was used.
using Outcome = std::optional<Drop>;

/// The receiving halves of a server's connections, from the end of each one's handshake.
class Connections {
public:
    Connections(std::uint32_t capacity, ServerEvents& events)
        : capacity_{capacity}, events_{events} {}

    bool has(const Address& address) const { return slot_by_address_.contains(address); }
    bool was_made_by(const OpenToken& token, const Route& route) const;
    /// Whether the client id or the address belongs to a connection that will not give way.
    bool is_taken(std::uint64_t client_id, const Arrival& at) const;
    /// Whether the client id has a connection that has been heard at or after that time.
    bool was_heard(std::uint64_t client_id, Time since) const;
    bool has_room_for(std::uint64_t client_id) const;

    /// Ends any other connection of that client id.
    void begin(const Identity& identity, const Terms& terms, const Arrival& at);
    /// An unknown id is ignored.
    void end(ConnectionId id, Reason reason, Time now, DatagramSink& out);

    /// A keep-alive, a payload or a disconnect.
    Outcome on_traffic(const Packet& packet, const Arrival& at);
    Outcome on_probe(const Packet& packet, const Arrival& at);
    /// For a packet that belongs to no connection.
    Outcome on_stray(const Arrival& at) const;

    void update(Time now, DatagramSink& out);
    bool idle() const { return slot_by_id_.empty() && departed_.empty(); }

    /// Numbers a packet that does not go through a `Sender`.
    std::uint64_t next_sequence(Reason reason = Reason::none) {
        return server_sequence(counter_++, reason);
    }

private:
    struct Connection {
        ConnectionId id = 0;  ///< 0 in a free slot.
        std::uint64_t client_id = 0;
        Route route;
        Key receive_key{};
        Key send_key{};
        ReplayWindow window;
        Time last_heard{};
        Time timeout{};
        std::uint64_t moves = 0;
        bool confirmed = false;
    };

    const Connection* find(std::uint64_t client_id) const;
    Connection* find(const Address& address);
    tl::expected<Bytes, Drop> open_once(Connection& connection, const Packet& packet);
    void hear(Connection& connection, Time now);
    std::array<std::uint8_t, 8> cookie(const Connection& connection, const Route& route) const;
    void send_path_challenge(const Connection& connection, const Route& route, DatagramSink& out);
    void release(Connection& connection, Reason reason, Time now);

    Body body_;
    std::uint32_t capacity_;
    ServerEvents& events_;
    Key cookie_key_ = random_key();
    std::uint64_t counter_ = first_sequence();
    ConnectionId last_id_ = 0;

    std::vector<Connection> slots_;  ///< By netcode's client index.
    ByAddress<std::uint32_t> slot_by_address_;
    /// The slot last found for each hash of an address. The map's nodes are never in the cache.
    std::vector<std::uint32_t> recent_slots_ = std::vector<std::uint32_t>(8192);
    std::unordered_map<std::uint64_t, std::uint32_t> slot_by_client_id_;
    std::unordered_map<ConnectionId, std::uint32_t> slot_by_id_;
    ByAddress<Time> departed_;  ///< Until when their packets are stragglers and not junk.
};

}  // namespace footfall::transport
