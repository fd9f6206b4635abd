#include "proto/transport/client.hpp"

#include "proto/transport/crypto.hpp"
#include "proto/transport/packet.hpp"
#include "proto/transport/replay_window.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {

struct Client::Machine {
    Body body;
    ConnectToken token;
    ClientState state = ClientState::requesting;
    Reason reason = Reason::none;
    std::size_t server_index = 0;
    Time started{};
    Time last_heard{};
    Time send_due = Time::min();
    Time probe_due = Time::min();

    /// Never restarts, because every server in the token shares one key.
    std::uint64_t sequence = first_sequence();
    ReplayWindow window;
    std::array<std::uint8_t, challenge_body_bytes> challenge{};
    std::array<std::uint8_t, 8> keep_alive{};  ///< The client's index and the server's capacity.

    std::array<std::uint8_t, probe_body_bytes> probe{};
    std::uint64_t newest_path_challenge = 0;
    bool probe_wanted = false;

    const Address& server() const { return token.terms.servers[server_index]; }

    void send(PacketType type, Bytes content, DatagramSink& out) {
        const auto index = WireReader{keep_alive}.number<std::uint32_t>();
        send_packet({type, sequence++, content, index}, token.terms.client_to_server, {server()},
                    out);
    }

    void enter(ClientState next, Time now) {
        state = next;
        last_heard = now;
        send_due = now;
    }

    void try_next_server(ClientState failure, Time now) {
        if (server_index + 1 == token.terms.servers.size()) {
            state = failure;
            return;
        }
        ++server_index;
        reason = Reason::none;
        window = {};
        enter(ClientState::requesting, now);
    }

    void on_handshake(const Packet& packet, Bytes content, Time now) {
        // A server that has admitted this client may end the connection before a keep-alive comes.
        if (packet.type == PacketType::denied ||
            (packet.type == PacketType::disconnect && state == ClientState::responding)) {
            reason = reason_in(packet.sequence);
            try_next_server(ClientState::denied, now);
        } else if (packet.type == PacketType::challenge && state == ClientState::requesting) {
            WireReader{content}.fill(challenge);
            enter(ClientState::responding, now);
        } else if (packet.type == PacketType::keep_alive && state == ClientState::responding) {
            WireReader{content}.fill(keep_alive);
            window.mark(packet.sequence);
            enter(ClientState::connected, now);
        }
    }

    Bytes on_connected(const Packet& packet, Bytes content, Time now) {
        if (packet.type == PacketType::disconnect) {
            reason = reason_in(packet.sequence);
            state = ClientState::disconnected;
        } else if (packet.type == PacketType::path_challenge) {
            if (packet.sequence > newest_path_challenge) {
                newest_path_challenge = packet.sequence;
                WireWriter{probe}.bytes(content);
                probe_wanted = true;
            }
        } else if (packet.type == PacketType::payload || packet.type == PacketType::keep_alive) {
            window.mark(packet.sequence);
            last_heard = now;
        }
        return packet.type == PacketType::payload ? content : Bytes{};
    }

    void check_clocks(Time now) {
        const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(now - started);
        const std::uint64_t lifetime = token.sealed.expires_at - token.created_at;
        const bool silent = now - last_heard > silence_limit(token.terms);
        if (state == ClientState::connected) {
            state = silent ? ClientState::timed_out : state;
        } else if (elapsed.count() >= 0 &&
                   static_cast<std::uint64_t>(elapsed.count()) >= lifetime) {
            state = ClientState::token_expired;
        } else if (silent) {
            try_next_server(state == ClientState::requesting ? ClientState::request_timed_out
                                                             : ClientState::response_timed_out,
                            now);
        }
    }

    void send_what_is_due(Time now, DatagramSink& out) {
        const bool lost = now - last_heard >= suspicious_silence && now >= probe_due;
        if (state == ClientState::connected && (lost || probe_wanted)) {
            send(PacketType::path_probe, probe, out);
            probe_wanted = false;
            probe_due = now + send_interval;
        }
        if (now < send_due) {
            return;
        }
        send_due = now + send_interval;
        if (state == ClientState::requesting) {
            out.send({server()}, write_request(token.sealed));
        } else if (state == ClientState::responding) {
            send(PacketType::response, challenge, out);
        } else if (state == ClientState::connected) {
            send(PacketType::keep_alive, keep_alive, out);
        }
    }
};

Client::Client(ConnectToken token, Time now) : machine_{std::make_unique<Machine>()} {
    assert(!token.terms.servers.empty());
    start_sodium();
    const bool same_version = token.sealed.protocol_id == protocol_id(protocol_version);
    machine_->token = std::move(token);
    machine_->started = now;
    machine_->enter(same_version ? ClientState::requesting : ClientState::token_for_other_version,
                    now);
}

Client::~Client() = default;
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

Bytes Client::receive(const Address& from, Bytes datagram, Time now) {
    const auto packet = read_packet(datagram);
    if (ended() || from != server() || !packet || machine_->window.seen(packet->sequence)) {
        return {};
    }
    const auto content =
        open_packet(*packet, machine_->token.terms.server_to_client, machine_->body);
    if (!content) {
        return {};
    }
    if (connected()) {
        return machine_->on_connected(*packet, *content, now);
    }
    machine_->on_handshake(*packet, *content, now);
    return {};
}

void Client::update(Time now, DatagramSink& out) {
    if (!ended()) {
        machine_->check_clocks(now);
        machine_->send_what_is_due(now, out);
    }
}

void Client::send(Bytes payload, Time now, DatagramSink& out) {
    if (connected()) {
        machine_->send(PacketType::payload, payload, out);
        machine_->send_due = now + send_interval;
    }
}

void Client::disconnect(DatagramSink& out) {
    if (ended()) {
        return;
    }
    // Once a response has gone, the server may already count this client as connected.
    for (int i = 0; i < disconnect_copies && state() != ClientState::requesting; ++i) {
        machine_->send(PacketType::disconnect, {}, out);
    }
    machine_->state = ClientState::disconnected;
    machine_->reason = Reason::left;
}

ClientState Client::state() const {
    return machine_->state;
}

Reason Client::reason() const {
    return machine_->reason;
}

const Address& Client::server() const {
    return machine_->server();
}

std::string Client::explanation() const {
    const std::string where = to_string(server());
    const std::string why{describe(reason())};
    switch (state()) {
        case ClientState::disconnected:
            return "disconnected from " + where + ": " + why;
        case ClientState::denied:
            return where + " refused: " + why;
        case ClientState::request_timed_out:
            return "no answer from " + where +
                   ": no server is there, or it ignores the token (another key, another address, "
                   "expired or already used; its log says which)";
        case ClientState::response_timed_out:
            return where + " stopped answering during the handshake";
        case ClientState::timed_out:
            return "the connection to " + where + " timed out";
        case ClientState::token_expired:
            return "the connect token expired before " + where + " answered";
        case ClientState::token_for_other_version:
            return "the connect token is for a different protocol version or another game; this "
                   "client speaks version " +
                   std::to_string(protocol_version);
        default:
            return {};
    }
}

}  // namespace footfall::transport
