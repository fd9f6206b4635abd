#pragma once

#include "client/core/client.hpp"
#include "client/socket/udp_socket.hpp"
#include "nav/navigators.hpp"
#include "sim/bots/pilot.hpp"
#include "tools/bots/bad_link.hpp"
#include "tools/bots/behavior/bot.hpp"
#include "tools/bots/report.hpp"

namespace footfall::bots {

struct BotOptions {
    Behavior behavior = Behavior::mixed;
    std::uint64_t seed = 1;
    bool predict = true;
    LinkFaults faults;
    std::shared_ptr<nav::MeshCache> navmeshes = nav::make_mesh_cache();  ///< Copies share them.
};

/// A bot that plays on a server, through its own socket and the client that games use.
class RemoteBot final : private transport::DatagramSink {
public:
    RemoteBot(client::UdpSocket socket, transport::ConnectToken token, const BotOptions& options,
              std::shared_ptr<client::SceneCache> scenes, SwarmReport& report, transport::Time now);
    RemoteBot(const RemoteBot&) = delete;
    RemoteBot& operator=(const RemoteBot&) = delete;

    /// Takes one datagram from the socket.
    void receive(transport::Time now);

    /// Does whatever is due, which in most calls is nothing.
    void update(transport::Time now);

    /// Says goodbye if still connected, and completes its part of the report.
    void leave(transport::Time now);

    bool has_played() const { return began_playing_.has_value(); }
    bool ended() const { return phase_ == client::ClientPhase::ended; }
    const client::Client& client() const { return client_; }

private:
    void send(const transport::Route& route, transport::Bytes datagram) override;
    Command control(const Scene& scene, const World& world, PlayerId self);
    Command follow_script(const Scene& scene, const World& world, PlayerId self);
    void take_stock();

    client::UdpSocket socket_;
    Bot bot_;
    std::optional<Pilot> pilot_;          ///< For the behaviour `game`.
    std::optional<Simulator> simulator_;  ///< In which the pilot thinks.
    client::Client client_;
    SwarmReport& report_;
    bool faulty_;
    BadLink up_;
    BadLink down_;
    transport::Time now_;
    transport::Time next_update_;
    client::ClientPhase phase_ = client::ClientPhase::connecting;
    std::optional<transport::Time> began_playing_;
    client::ClientStats at_start_;
    State state_ = State::idle;
};

}  // namespace footfall::bots
