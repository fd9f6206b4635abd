#pragma once

#include <vector>

#include "server/replication/peer.hpp"
#include "server/session/hosted_scene.hpp"

namespace footfall::wire {
struct Hello;
}

namespace footfall::server {

/// Reads clients' payloads into their peers, trusting nothing in them.
class Intake {
public:
    /// When a payload arrived, and where its session then stood.
    struct Moment {
        transport::Time arrived{};
        transport::Time last_tick_at{};
        std::uint64_t next_tick = 0;
        std::uint64_t next_event = 0;
    };

    /// The scene must outlive it. `down_kbit_s` is the most that a client may ask for.
    Intake(const HostedScene& hosted, std::uint32_t interval, std::uint32_t down_kbit_s);

    /// False, with the peer unchanged, if the payload is malformed.
    bool read(Peer& peer, transport::Bytes payload, const Moment& moment);

private:
    void greet(Peer& peer, const wire::Hello& hello, std::uint64_t next_event) const;
    void want_chunk(Peer& peer, std::uint32_t index) const;

    const HostedScene& hosted_;
    std::uint32_t interval_;
    std::uint32_t down_kbit_s_;
    std::vector<link::TimedCommand> commands_;
};

}  // namespace footfall::server
