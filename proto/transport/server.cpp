#include "proto/transport/server.hpp"

#include <utility>

#include "proto/transport/connections.hpp"
#include "proto/transport/crypto.hpp"
#include "proto/transport/token_history.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

/// A handshake may take the token's timeout, but no more than this.
constexpr Time longest_handshake = std::chrono::seconds{30};
/// A client that has just crashed may have datagrams on their way for this long.
constexpr Time longest_flight = std::chrono::milliseconds{500};
/// A request that waits for its client id is forgotten after this silence.
constexpr Time rival_memory = std::chrono::seconds{2};

bool is_footfall(std::uint64_t protocol) {
    return protocol == protocol_id(static_cast<std::uint16_t>(protocol));
}

}  // namespace

/// Runs the handshakes, and passes all other packets to the connections that they make.
struct Server::Machine {
    /// A client that has been sent a challenge.
    struct Handshake {
        Identity identity;
        Terms terms;
        TokenHistory::Id token;
        Time deadline{};
    };

    /// A client that asks for a client id which is in use.
    struct Rival {
        Key client_to_server{};  ///< Tells its token from the next one at that address.
        Time first_asked{};
        Time last_asked{};
    };

    Machine(ServerOptions server_options, ServerEvents& server_events)
        : options{std::move(server_options)}, events{server_events} {}

    Body body;
    ServerOptions options;
    ServerEvents& events;
    Key challenge_key = random_key();
    Connections connections{options.max_clients, events};
    ByAddress<Handshake> handshakes;
    ByAddress<Rival> rivals;
    TokenHistory tokens{max_remembered_tokens};
    Time latest{};

    Outcome on_datagram(Bytes datagram, const Arrival& at) {
        if (const auto token = read_request(datagram)) {
            return on_request(*token, at);
        }
        const auto packet = read_packet(datagram);
        switch (packet ? packet->type : PacketType::request) {
            case PacketType::response:
                return on_response(*packet, at);
            case PacketType::path_probe:
                return connections.on_probe(*packet, at);
            case PacketType::keep_alive:
            case PacketType::payload:
            case PacketType::disconnect:
                return connections.on_traffic(*packet, at);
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
        if (connections.was_made_by(*token, at.route)) {
            return {};  // A late copy of the request that made this connection.
        }
        if (!tokens.claim(TokenHistory::id_of(sealed), at.route.remote)) {
            return Drop::token_reused;
        }
        if (connections.is_taken(token->client_id, at)) {
            return on_rival(token->client_id, token->terms, sealed.protocol_id, at);
        }
        return answer_request(sealed, *token, at);
    }

    /// It may be the same player, back from a crash, so it is denied only once the other connection
    /// has shown that it lives on. Until then it gets no answer, and asks again.
    Outcome on_rival(std::uint64_t client_id, const Terms& terms, std::uint64_t protocol,
                     const Arrival& at) {
        if (rivals.size() >= max_pending_handshakes && !rivals.contains(at.route.remote)) {
            return Drop::too_many_handshakes;
        }
        Rival& rival = rivals[at.route.remote];
        if (rival.client_to_server != terms.client_to_server) {
            rival = {terms.client_to_server, at.now};
        }
        rival.last_asked = at.now;
        if (!connections.was_heard(client_id, rival.first_asked + longest_flight)) {
            return Drop::already_connected;
        }
        deny(Reason::already_connected, terms, protocol, at);
        return {};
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
        const std::uint64_t sequence = connections.next_sequence();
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
            return connections.has(at.route.remote) ? Outcome{} : connections.on_stray(at);
        }
        const Handshake& handshake = found->second;
        const auto response = open_packet(packet, handshake.terms.client_to_server, body);
        if (!response || !is_own_challenge(*response, handshake.identity.client_id)) {
            return Drop::undecryptable;
        }
        if (connections.is_taken(handshake.identity.client_id, at)) {
            return on_rival(handshake.identity.client_id, handshake.terms,
                            protocol_id(protocol_version), at);
        }
        if (const Reason reason = admission(handshake.identity); reason != Reason::none) {
            deny(reason, handshake.terms, protocol_id(protocol_version), at);
            return {};
        }
        tokens.spend(handshake.token);
        connections.begin(handshake.identity, handshake.terms, at);
        handshakes.erase(found);
        return {};
    }

    bool names_this_server(const Terms& terms, const Route& route) const {
        const auto& own = options.public_addresses;
        return std::any_of(terms.servers.begin(), terms.servers.end(), [&](const Address& server) {
            return server == route.local || std::find(own.begin(), own.end(), server) != own.end();
        });
    }

    Reason admission(const Identity& identity) {
        const Reason reason = events.admit(identity);
        const bool full = !connections.has_room_for(identity.client_id);
        return reason == Reason::none && full ? Reason::server_full : reason;
    }

    void deny(Reason reason, const Terms& terms, std::uint64_t protocol, const Arrival& at) {
        send_packet({.type = PacketType::denied,
                     .sequence = connections.next_sequence(reason),
                     .protocol = protocol},
                    terms.server_to_client, at.route, at.out);
        events.refused(at.route.remote, reason);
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
    machine.connections.update(now, out);
    std::erase_if(machine.handshakes,
                  [&](const auto& entry) { return entry.second.deadline < now; });
    std::erase_if(machine.rivals,
                  [&](const auto& entry) { return entry.second.last_asked + rival_memory < now; });
    machine.tokens.forget_expired(unix_seconds);
}

void Server::disconnect(ConnectionId id, Reason reason, DatagramSink& out) {
    machine_->connections.end(id, reason, machine_->latest, out);
}

void Server::set_public_addresses(std::vector<Address> addresses) {
    machine_->options.public_addresses = std::move(addresses);
}

bool Server::idle() const {
    return machine_->connections.idle() && machine_->handshakes.empty() && machine_->rivals.empty();
}

}  // namespace footfall::transport
