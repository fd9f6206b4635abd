#pragma once

#include <vector>

#include "proto/link/message.hpp"
#include "server/replication/peer.hpp"
#include "server/session/hosted_scene.hpp"

namespace footfall::wire {
struct ClientPacket;
struct Hello;
}  // namespace footfall::wire

namespace footfall::server {

/// Reads clients' payloads into their peers, trusting nothing in them.
class Intake {
public:
    /// When a payload arrived, and where its session then stood.
    struct Moment {
        transport::Time arrived{};
        transport::Time last_tick_at{};
        std::uint64_t next_tick = 0;
    };

    /// The scene must outlive it. `down_kbit_s` is the most that a client may ask for.
    Intake(const HostedScene& hosted, std::uint32_t generation, std::uint32_t interval,
           std::uint32_t down_kbit_s);

    /// Turns to the scene of a reload.
    void use(const HostedScene& hosted, std::uint32_t generation) {
        hosted_ = &hosted;
        generation_ = generation;
    }

    /// False if the payload is malformed, which leaves the peer unchanged, or if it held a message
    /// that is, which is taken and dropped.
    bool read(Peer& peer, transport::Bytes payload, const Moment& moment);

    /// Takes a message from the backend, or says why the game cannot.
    Result<> add_backend_message(Message message);

    /// Replaces `messages` with those that have been taken since the last call.
    void take_messages(std::vector<Message>& messages);

private:
    void make_ready(Peer& peer, const wire::Hello& hello) const;
    void take_commands(Peer& peer, bool knows_scene, const Moment& moment);
    bool read_messages(Peer& peer, const wire::ClientPacket& packet, std::uint64_t tick);
    bool accept(PlayerId from, const link::EncodedMessage& message);
    void want_chunk(Peer& peer, std::uint32_t index) const;

    const HostedScene* hosted_;
    std::uint32_t generation_;
    std::uint32_t interval_;
    std::uint32_t down_kbit_s_;
    std::vector<link::TimedCommand> commands_;
    link::MessageReader reader_;
    std::vector<Message> messages_;
};

}  // namespace footfall::server
