#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/replication/packer.hpp"
#include "server/session/session.hpp"

namespace footfall::server {

/// A thread helps to pack a session's snapshots for each so many of its clients.
inline constexpr std::size_t clients_per_lane = 64;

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
    /// What the clients of one dialect are sent.
    struct Channel {
        Channel(const Scene& scene, std::uint32_t interval, snapshot::Dialect dialect)
            : cache{scene, interval, dialect} {}

        SnapshotCache cache;
        std::optional<InterestIndex> index;  ///< If views are limited.

        const InterestIndex* index_if_any() const { return index ? &*index : nullptr; }
    };

    /// All that one thread changes as it packs, beside its peers.
    struct Lane {
        Lane(const HostedScene& hosted, std::uint32_t generation) : packer{hosted, generation} {}

        InterestFilter filter;
        Packer packer;
        bool started = false;  ///< On this snapshot.
        SessionStats stats;    ///< Of this snapshot.
    };

    /// One snapshot's packing, which threads share.
    struct Round {
        const Channel& channel;
        transport::Time now;
        std::atomic<std::size_t> next_peer = 0;
    };

    Packer& packer() { return lanes_[0]->packer; }
    void send(const Turn& turn, const Peer& peer, transport::Bytes payload);
    void serve_newcomers(const Turn& turn);
    static void add_events(const Turn& turn, SnapshotCache& cache);
    std::size_t send_snapshots(const Turn& turn, Channel& channel);
    void offer_scene(const Turn& turn, const Channel& channel, Peer& peer);
    void warn_unless_predicting(const Turn& turn, const Peer& peer);
    void pack_all(const Turn& turn, const Channel& channel);
    bool pack_some(Round& round, Lane& lane, PayloadSink& out) const;
    void pack(const Round& round, Lane& lane, Peer& peer, PayloadSink& out) const;

    const HostedScene* hosted_;
    const SessionOptions& options_;
    std::uint32_t interval_;
    SessionStats& stats_;
    std::unique_ptr<RelevanceRule> rule_;
    /// By dialect. Each lasts for as long as it has clients.
    std::array<std::unique_ptr<Channel>, snapshot::dialect_count> channels_;
    std::array<bool, snapshot::dialect_count> warned_{};
    std::vector<std::unique_ptr<Lane>> lanes_;
    std::vector<Peer*> recipients_;  ///< Of the snapshot being packed.
    std::size_t next_served_ = 0;
};

}  // namespace footfall::server
