#include "proto/transport/server.hpp"

#include <utility>

#include <sodium.h>

#include "proto/transport/connection.hpp"
#include "proto/transport/crypto.hpp"
#include "proto/transport/packet.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

/// A handshake may take the token's timeout, but no more than this.
constexpr Time longest_handshake = std::chrono::seconds{30};
/// A connection this silent gives way to a new token with its client id.
constexpr Time abandoned_silence = std::chrono::seconds{1};
/// For this long after a connection ends, its packets are stragglers and not junk.
constexpr Time straggler_time = std::chrono::seconds{2};

/// One call of `receive`.
struct Arrival {
    const Route& route;
    Time now;
    std::uint64_t unix_seconds;
    DatagramSink& out;
};

/// Nothing if the datagram was used.
using Outcome = std::optional<Drop>;

bool is_footfall(std::uint64_t protocol) {
    return protocol == protocol_id(static_cast<std::uint16_t>(protocol));
}

}  // namespace

struct Server::Machine {
    Machine(ServerOptions server_options, ServerEvents& server_events)
        : options{std::move(server_options)}, events{server_events} {}

    Body body;
    ServerOptions options;
    ServerEvents& events;
    Key challenge_key = random_key();
    Key cookie_key = random_key();
    /// Starts at random, because other servers and earlier runs may have seen the same tokens.
    std::uint64_t counter = random_u64() >> 9;
    ConnectionId last_id = 0;
    Time latest{};

    std::vector<Connection> slots;  ///< By netcode's client index.
    ByAddress<std::uint32_t> slot_by_address;
    std::unordered_map<std::uint64_t, std::uint32_t> slot_by_client_id;
    std::unordered_map<ConnectionId, std::uint32_t> slot_by_id;
    ByAddress<Handshake> handshakes;
    ByAddress<Time> departed;
    TokenHistory tokens{max_remembered_tokens};

    Outcome on_datagram(Bytes datagram, const Arrival& at) {
        if (const auto token = read_request(datagram)) {
            return on_request(*token, at);
        }
        const auto packet = read_packet(datagram);
        switch (packet ? packet->type : PacketType::request) {
            case PacketType::response:
                return on_response(*packet, at);
            case PacketType::path_probe:
                return on_probe(*packet, at);
            case PacketType::keep_alive:
            case PacketType::payload:
            case PacketType::disconnect:
                return on_traffic(*packet, at);
            default:
                return Drop::malformed;
        }
    }

    Outcome on_request(const SealedToken& sealed, const Arrival& at) {
        if (!is_footfall(sealed.protocol_id)) {
            return Drop::other_protocol;
        }
        if (sealed.expires_at <= at.unix_seconds) {
            return Drop::token_expired;
        }
        const auto token = open_token(sealed, options.private_key);
        if (!token) {
            return Drop::token_other_key;
        }
        if (!names_this_server(token->terms, at.route)) {
            return Drop::token_other_server;
        }
        const Connection* twin = connection_of(token->client_id);
        if (twin != nullptr && twin->route == at.route &&
            twin->send_key == token->terms.server_to_client) {
            return {};  // A late copy of the request that made this connection.
        }
        if (!tokens.claim(TokenHistory::id_of(sealed), at.route.remote)) {
            return Drop::token_reused;
        }
        if (is_taken(token->client_id, at)) {
            return Drop::already_connected;
        }
        return answer_request(sealed, *token, at);
    }

    Outcome answer_request(const SealedToken& sealed, const OpenToken& token, const Arrival& at) {
        const auto identity = read_user_data(token.client_id, token.user_data);
        const Reason reason = sealed.protocol_id != protocol_id(protocol_version)
                                  ? Reason::other_version
                              : identity ? admission(*identity)
                                         : Reason::bad_identity;
        if (reason != Reason::none) {
            deny(reason, token.terms, sealed.protocol_id, at);
            return {};
        }
        if (handshakes.size() >= max_pending_handshakes && !handshakes.contains(at.route.remote)) {
            return Drop::too_many_handshakes;
        }
        handshakes[at.route.remote] = {
            *identity, token.terms, TokenHistory::id_of(sealed),
            at.now + std::min(silence_limit(token.terms), longest_handshake)};
        send_challenge(token, at);
        return {};
    }

    void send_challenge(const OpenToken& token, const Arrival& at) {
        std::array<std::uint8_t, challenge_body_bytes - 8 - tag_bytes> plain{};
        WireWriter writer{plain};
        writer.number(token.client_id);
        writer.bytes(token.user_data);
        std::array<std::uint8_t, challenge_body_bytes> challenge{};
        const std::uint64_t sequence = server_sequence(counter++, Reason::none);
        WireWriter{challenge}.number(sequence);
        encrypt(std::span{challenge}.subspan(8), plain, {}, sequence, challenge_key);
        send_packet({PacketType::challenge, sequence, challenge}, token.terms.server_to_client,
                    at.route, at.out);
    }

    bool is_own_challenge(Bytes response, std::uint64_t client_id) const {
        std::array<std::uint8_t, challenge_body_bytes> plain{};
        WireReader in{response};
        const auto sequence = in.number<std::uint64_t>();
        return decrypt(plain, in.rest(), {}, sequence, challenge_key) &&
               WireReader{plain}.number<std::uint64_t>() == client_id;
    }

    Outcome on_response(const Packet& packet, const Arrival& at) {
        const auto found = handshakes.find(at.route.remote);
        if (found == handshakes.end()) {
            // A client repeats its response until it hears that it is connected.
            return slot_by_address.contains(at.route.remote) ? Outcome{} : stranger(at);
        }
        const Handshake& handshake = found->second;
        const auto response = open_packet(packet, handshake.terms.client_to_server, body);
        if (!response || !is_own_challenge(*response, handshake.identity.client_id)) {
            return Drop::undecryptable;
        }
        if (is_taken(handshake.identity.client_id, at)) {
            return Drop::already_connected;
        }
        if (const Reason reason = admission(handshake.identity); reason != Reason::none) {
            deny(reason, handshake.terms, protocol_id(protocol_version), at);
            return {};
        }
        if (Connection* twin = connection_of(handshake.identity.client_id)) {
            end(*twin, Reason::replaced, at.out);
        }
        begin(handshake, at);
        handshakes.erase(found);
        return {};
    }

    Outcome on_traffic(const Packet& packet, const Arrival& at) {
        const auto slot = slot_by_address.find(at.route.remote);
        if (slot == slot_by_address.end()) {
            return stranger(at);
        }
        Connection& connection = slots[slot->second];
        const auto content = open_once(connection, packet);
        if (!content) {
            return content.error();
        }
        if (packet.type == PacketType::disconnect) {
            release(connection, Reason::left);
            return {};
        }
        hear(connection, at.now);
        if (packet.type == PacketType::payload) {
            events.received(connection.id, *content);
        }
        return {};
    }

    /// A connection moves only when its client repeats a cookie that was sent to the new address,
    /// so a copy of a genuine packet cannot move it, even one that outruns the original.
    Outcome on_probe(const Packet& packet, const Arrival& at) {
        if (packet.client_index >= slots.size() || slots[packet.client_index].id == 0) {
            return stranger(at);
        }
        Connection& connection = slots[packet.client_index];
        const auto content = open_once(connection, packet);
        if (!content) {
            return content.error();
        }
        if (connection.route != at.route) {
            if (connection.route.remote != at.route.remote &&
                slot_by_address.contains(at.route.remote)) {
                return Drop::already_connected;
            }
            if (!WireReader{*content}.expect(cookie(connection, at.route))) {
                send_path_challenge(connection, at.route, at.out);
                return {};
            }
            slot_by_address.erase(connection.route.remote);
            slot_by_address.emplace(at.route.remote, packet.client_index);
            connection.route = at.route;
            ++connection.moves;
            events.moved(connection.id, at.route);
        }
        hear(connection, at.now);
        return {};
    }

    std::array<std::uint8_t, 8> cookie(const Connection& connection, const Route& route) const {
        std::array<std::uint8_t, 34> subject{};
        WireWriter writer{subject};
        writer.number(connection.id);
        writer.number(connection.moves);
        writer.bytes(route.remote.ip);
        writer.number(route.remote.port);
        std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
        crypto_shorthash(hash.data(), subject.data(), subject.size(), cookie_key.data());
        return hash;
    }

    void send_path_challenge(const Connection& connection, const Route& route, DatagramSink& out) {
        send_packet({PacketType::path_challenge, server_sequence(counter++, Reason::none),
                     cookie(connection, route)},
                    connection.send_key, route, out);
    }

    tl::expected<Bytes, Drop> open_once(Connection& connection, const Packet& packet) {
        if (connection.window.seen(packet.sequence)) {
            return tl::unexpected{Drop::replayed};
        }
        const auto content = open_packet(packet, connection.receive_key, body);
        if (!content) {
            return tl::unexpected{Drop::undecryptable};
        }
        connection.window.mark(packet.sequence);
        return *content;
    }

    void hear(Connection& connection, Time now) {
        connection.last_heard = now;
        if (!std::exchange(connection.confirmed, true)) {
            events.confirmed(connection.id);
        }
    }

    Outcome stranger(const Arrival& at) const {
        return departed.contains(at.route.remote) ? Outcome{} : Drop::unknown_address;
    }

    bool names_this_server(const Terms& terms, const Route& route) const {
        const auto& own = options.public_addresses;
        return std::any_of(terms.servers.begin(), terms.servers.end(), [&](const Address& server) {
            return server == route.local || std::find(own.begin(), own.end(), server) != own.end();
        });
    }

    Connection* connection_of(std::uint64_t client_id) {
        const auto slot = slot_by_client_id.find(client_id);
        return slot == slot_by_client_id.end() ? nullptr : &slots[slot->second];
    }

    /// Whether the client id or the address belongs to a connection that will not give way.
    bool is_taken(std::uint64_t client_id, const Arrival& at) {
        const Connection* twin = connection_of(client_id);
        if (twin != nullptr && at.now - twin->last_heard < abandoned_silence) {
            return true;
        }
        const auto neighbour = slot_by_address.find(at.route.remote);
        return neighbour != slot_by_address.end() && &slots[neighbour->second] != twin;
    }

    Reason admission(const Identity& identity) {
        const Reason reason = events.admit(identity);
        const bool full = slot_by_id.size() >= options.max_clients &&
                          connection_of(identity.client_id) == nullptr;
        return reason == Reason::none && full ? Reason::server_full : reason;
    }

    void deny(Reason reason, const Terms& terms, std::uint64_t protocol, const Arrival& at) {
        send_packet({.type = PacketType::denied,
                     .sequence = server_sequence(counter++, reason),
                     .protocol = protocol},
                    terms.server_to_client, at.route, at.out);
        events.refused(at.route.remote, reason);
    }

    void begin(const Handshake& handshake, const Arrival& at) {
        const auto free = std::find_if(slots.begin(), slots.end(),
                                       [](const Connection& slot) { return slot.id == 0; });
        const auto index = static_cast<std::uint32_t>(free - slots.begin());
        slots.resize(std::max<std::size_t>(slots.size(), index + 1));
        slots[index] = {.id = ++last_id,
                        .client_id = handshake.identity.client_id,
                        .route = at.route,
                        .receive_key = handshake.terms.client_to_server,
                        .send_key = handshake.terms.server_to_client,
                        .last_heard = at.now,
                        .timeout = silence_limit(handshake.terms)};
        slot_by_address.emplace(at.route.remote, index);
        slot_by_client_id.emplace(handshake.identity.client_id, index);
        slot_by_id.emplace(last_id, index);
        tokens.spend(handshake.token);
        events.connected(last_id, handshake.identity,
                         {at.route, handshake.terms.server_to_client, index, options.max_clients});
    }

    void end(Connection& connection, Reason reason, DatagramSink& out) {
        // A client that is still in its handshake has not shown that it can be reached.
        for (int i = 0; i < (connection.confirmed ? disconnect_copies : 1); ++i) {
            send_packet({PacketType::disconnect, server_sequence(counter++, reason)},
                        connection.send_key, connection.route, out);
        }
        release(connection, reason);
    }

    void release(Connection& connection, Reason reason) {
        const ConnectionId id = connection.id;
        departed[connection.route.remote] = latest + straggler_time;
        slot_by_address.erase(connection.route.remote);
        slot_by_client_id.erase(connection.client_id);
        slot_by_id.erase(id);
        connection = {};
        events.disconnected(id, reason);
    }
};

std::string_view name_of(Drop drop) {
    constexpr std::array<std::string_view, drop_kinds> names{
        "malformed",      "unknown_address",   "undecryptable",       "replayed",
        "other_protocol", "token_expired",     "token_other_key",     "token_other_server",
        "token_reused",   "already_connected", "too_many_handshakes", "too_fast",
        "session_behind"};
    return names.at(static_cast<std::size_t>(drop));
}

Server::Server(ServerOptions options, ServerEvents& events)
    : machine_{std::make_unique<Machine>(std::move(options), events)} {}

Server::~Server() = default;

void Server::receive(const Route& route, Bytes datagram, Time now, std::uint64_t unix_seconds,
                     DatagramSink& out) {
    machine_->latest = now;
    if (const Outcome drop = machine_->on_datagram(datagram, {route, now, unix_seconds, out})) {
        machine_->events.dropped(route.remote, *drop);
    }
}

void Server::update(Time now, std::uint64_t unix_seconds, DatagramSink& out) {
    Machine& machine = *machine_;
    machine.latest = now;
    for (Connection& connection : machine.slots) {
        const Time silence = connection.id == 0 ? Time{} : now - connection.last_heard;
        if (silence > connection.timeout) {
            machine.end(connection, Reason::timed_out, out);
        } else if (silence >= suspicious_silence && connection.confirmed) {
            // A client that still receives at its old address cannot tell that it has a new one.
            machine.send_path_challenge(connection, connection.route, out);
        }
    }
    std::erase_if(machine.handshakes,
                  [&](const auto& entry) { return entry.second.deadline < now; });
    std::erase_if(machine.departed, [&](const auto& entry) { return entry.second < now; });
    machine.tokens.forget_expired(unix_seconds);
}

void Server::disconnect(ConnectionId id, Reason reason, DatagramSink& out) {
    if (const auto slot = machine_->slot_by_id.find(id); slot != machine_->slot_by_id.end()) {
        machine_->end(machine_->slots[slot->second], reason, out);
    }
}

void Server::set_public_addresses(std::vector<Address> addresses) {
    machine_->options.public_addresses = std::move(addresses);
}

bool Server::idle() const {
    return machine_->slot_by_id.empty() && machine_->handshakes.empty() &&
           machine_->departed.empty();
}

}  // namespace footfall::transport
