#pragma once

#include "client/core/client.hpp"
#include "client/socket/udp_socket.hpp"
#include "nav/navigators.hpp"
#include "sim/bots/pilot.hpp"
#include "tools/bots/bad_link.hpp"
#include "tools/bots/behavior/bot.hpp"
#include "tools/bots/inputs.hpp"
#include "tools/bots/once_log.hpp"
#include "tools/bots/report.hpp"
#include "tools/bots/sight.hpp"

namespace footfall::bots {

struct BotOptions {
    Behavior behavior = Behavior::mixed;
    std::uint64_t seed = 1;
    bool predict = true;
    LinkFaults faults;
    std::shared_ptr<const RecordedInputs> inputs;  ///< If any, in place of the behaviour.
    std::shared_ptr<OnceLog> log = std::make_shared<OnceLog>();
    std::shared_ptr<nav::MeshCache> navmeshes = nav::make_mesh_cache();  ///< Copies share them.
};

/// Which of a swarm's bots one is, and what it shares with the others of its thread.
struct Berth {
    std::uint64_t number = 0;
    std::shared_ptr<client::SceneCache> scenes;
    std::shared_ptr<Sightings> sightings;  ///< Of its session. With none, it decodes everything.
    bool exact_own = false;
};

/// A bot that plays on a server, through its own socket and the client that games use.
/// The options and the report must outlive it.
class RemoteBot final : private transport::DatagramSink {
public:
    RemoteBot(client::UdpSocket socket, transport::ConnectToken token, const BotOptions& options,
              const Berth& berth, SwarmReport& report, transport::Time now);
    RemoteBot(const RemoteBot&) = delete;
    RemoteBot& operator=(const RemoteBot&) = delete;

    /// Takes one datagram from the socket.
    void receive(transport::Time now);

    /// Does whatever is due, and returns when it next has anything to do.
    transport::Time update(transport::Time now);

    /// Says goodbye if still connected, and completes its part of the report.
    void leave(transport::Time now);

    bool has_played() const { return began_playing_.has_value(); }
    bool ended() const { return phase_ == client::ClientPhase::ended; }
    const client::Client& client() const { return client_; }

private:
    void send(const transport::Route& route, transport::Bytes datagram) override;
    Command control(const Scene& scene, const World& world, PlayerId self);
    Command follow_script(const Scene& scene, const World& world, PlayerId self);
    void count_state(const Scene& scene, State state);
    transport::Time update_interval() const;
    void take_stock();

    client::UdpSocket socket_;
    Bot bot_;
    std::optional<Pilot> pilot_;          ///< For the behaviour `game`.
    std::optional<Simulator> simulator_;  ///< In which the pilot thinks.
    std::optional<TrackPlayer> track_;
    Sight sight_;
    client::Client client_;
    OnceLog& log_;
    SwarmReport& report_;
    bool predicts_;
    bool faulty_;
    BadLink up_;
    BadLink down_;
    transport::Time now_;
    transport::Time next_update_;
    client::ClientPhase phase_ = client::ClientPhase::connecting;
    std::optional<transport::Time> began_playing_;
    client::ClientStats at_start_;
    State state_ = State::idle;
    std::uint8_t player_class_ = 0;
    Vec3 last_footing_;
};

}  // namespace footfall::bots
