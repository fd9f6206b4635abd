#pragma once

#include <span>
#include <vector>

#include "proto/schema/packets_generated.h"
#include "server/replication/plain_pages.hpp"
#include "server/replication/selection.hpp"
#include "server/session/hosted_scene.hpp"

namespace footfall::server {

struct PlayerTally {
    std::size_t count = 0;
    std::size_t bits = 0;
};

/// Makes a session's payloads. Each lasts until the next is made.
class Packer {
public:
    /// The scene must outlive it.
    Packer(const HostedScene& hosted, std::uint32_t generation);

    transport::Bytes welcome(snapshot::Dialect dialect, std::uint64_t seed, std::uint32_t interval,
                             std::uint32_t echo);

    /// The scene must have such a chunk.
    transport::Bytes chunk(snapshot::Dialect dialect, std::uint32_t index);

    /// Turns to the snapshot that the cache has just captured.
    void start(const SnapshotCache& cache) { encoder_.start(cache); }

    /// Chooses a client's records, and returns how many datagrams they need.
    std::size_t plan_snapshot(const Audience& audience, const Postponed& postponed);
    /// Of the players' records among them.
    PlayerTally planned_players() const { return players_planned_; }

    /// Makes one of those and enters it in the peer's ledger. Call for each, in order.
    transport::Bytes snapshot_part(Peer& peer, std::size_t part, transport::Time now);

private:
    template <class Item>
    using List = flatbuffers::Offset<flatbuffers::Vector<Item>>;

    struct Records {
        List<std::uint8_t> packed;
        List<const wire::Event*> events;
        List<const wire::Player*> players;
        List<flatbuffers::Offset<wire::Name>> names;
        List<const wire::Projectile*> projectiles;
        List<const wire::Prop*> props;
        List<std::uint32_t> props_left_view;
        List<flatbuffers::Offset<wire::Message>> messages;
        List<PlayerId> left_view;
        List<flatbuffers::Offset<wire::PlayerDetails>> player_details;
        List<const wire::PlatformOrder*> platform_orders;
        List<PlainPages::Offset> pages;
        List<PlainPages::Offset> event_pages;
    };

    Records packed_records(std::span<const Pick> picks);
    /// Call before the picks are entered in the peer's ledger.
    Records plain_records(const SnapshotCache& cache, const Peer& peer,
                          std::span<const Pick> picks);
    void add_plain_event(const SnapshotCache& cache, std::uint64_t index);
    template <class Item>
    auto drained(std::vector<Item>& items);
    transport::Bytes finish(flatbuffers::Offset<wire::ServerPacket> packet);

    const HostedScene* hosted_;
    std::uint32_t generation_;
    flatbuffers::FlatBufferBuilder builder_{2 * transport::max_payload_bytes};
    RecordEncoder encoder_;
    snapshot::BitWriter bits_;
    Selection selection_;
    std::vector<std::size_t> part_starts_;  ///< Among the picks, with their count last.
    CommandTiming timing_;
    PlayerTally players_planned_;

    std::vector<wire::Event> events_;
    std::vector<wire::Player> players_;
    std::vector<flatbuffers::Offset<wire::Name>> names_;
    std::vector<wire::Projectile> projectiles_;
    std::vector<wire::Prop> props_;
    std::vector<std::uint32_t> props_left_view_;
    std::vector<flatbuffers::Offset<wire::Message>> messages_;
    std::vector<PlayerId> left_view_;
    std::vector<flatbuffers::Offset<wire::PlayerDetails>> player_details_;
    std::vector<wire::PlatformOrder> platform_orders_;
    PlainPages plain_pages_{builder_};
    std::vector<PlainPages::Offset> pages_;
    std::vector<PlainPages::Offset> event_pages_;
};

}  // namespace footfall::server
