#pragma once

#include <array>
#include <memory>
#include <span>

#include "server/replication/packer.hpp"
#include "server/session/session.hpp"

namespace footfall::server {

/// Sends a session's peers what is due after each tick: the scene to those that lack it, and
/// snapshots to the rest.
class Broadcaster {
public:
    /// A tick that has just been played.
    struct Turn {
        const World& world;
        std::span<const Member> members;
        std::span<const std::unique_ptr<Peer>> peers;
        transport::Time now;
        PayloadSink& out;
    };

    /// All that it is given must outlive it. Snapshots are `interval` ticks apart.
    Broadcaster(const HostedScene& hosted, const SessionOptions& options, std::uint32_t interval,
                SessionStats& stats);

    /// Turns to the scene of a reload, and the generation that the options now have.
    void use(const HostedScene& hosted);

    /// Starts a peer's events from the next tick's.
    void follow_events(Peer& peer);

    void send_due(const Turn& turn);

private:
    void send(const Turn& turn, const Peer& peer, transport::Bytes payload);
    void serve_newcomers(const Turn& turn);
    void add_events(const Turn& turn, SnapshotCache& cache);
    std::size_t send_snapshots(const Turn& turn, SnapshotCache& cache);
    void offer_scene(const Turn& turn, const SnapshotCache& cache, Peer& peer);
    void warn_unless_predicting(const Turn& turn, const Peer& peer);
    void send_snapshot(const Turn& turn, SnapshotCache& cache, Peer& peer);

    const HostedScene* hosted_;
    const SessionOptions& options_;
    std::uint32_t interval_;
    SessionStats& stats_;
    /// By dialect. Each lasts for as long as it has clients.
    std::array<std::unique_ptr<SnapshotCache>, snapshot::dialect_count> caches_;
    std::array<bool, snapshot::dialect_count> warned_{};
    InterestFilter filter_;
    Packer packer_;
    std::size_t next_served_ = 0;
};

}  // namespace footfall::server
