#include "server/session/broadcaster.hpp"

#include <algorithm>
#include <utility>

#include "server/session/stage_timer.hpp"

namespace footfall::server {
namespace {

/// A client that has not acknowledged this many events is disconnected.
constexpr std::size_t max_event_backlog = 65536;
/// What a session sends of its scene in a second, to one client and to all of them.
constexpr std::uint32_t max_peer_chunk_rate = 2048;
constexpr std::uint32_t max_session_chunk_rate = 8192;

}  // namespace

Broadcaster::Broadcaster(const HostedScene& hosted, const SessionOptions& options,
                         std::uint32_t interval, SessionStats& stats)
    : hosted_{&hosted},
      options_{options},
      interval_{interval},
      stats_{stats},
      filter_{options.interest},
      packer_{hosted, options.generation} {}

void Broadcaster::use(const HostedScene& hosted) {
    hosted_ = &hosted;
    caches_ = {};
    warned_ = {};
    packer_.use(hosted, options_.generation);
}

void Broadcaster::follow_events(Peer& peer) {
    std::unique_ptr<SnapshotCache>& cache = caches_[static_cast<std::size_t>(peer.dialect)];
    if (!cache) {
        cache = std::make_unique<SnapshotCache>(hosted_->scene, interval_, peer.dialect);
    }
    peer.events.start_at(cache->event_count());
}

void Broadcaster::send_due(const Turn& turn) {
    const auto sending = stats_.stages.send;
    timed(options_, stats_.stages.encode, [&] {
        serve_newcomers(turn);
        for (std::unique_ptr<SnapshotCache>& cache : caches_) {
            if (cache) {
                add_events(turn, *cache);
            }
            if (cache && turn.world.tick % interval_ == 0 && send_snapshots(turn, *cache) == 0) {
                cache.reset();
            }
        }
    });
    stats_.stages.encode -= stats_.stages.send - sending;
}

void Broadcaster::send(const Turn& turn, const Peer& peer, transport::Bytes payload) {
    timed(options_, stats_.stages.send, [&] { turn.out.send(peer.id, payload); });
}

/// Peers take turns to go first, since there may not be enough chunks for all in one tick.
void Broadcaster::serve_newcomers(const Turn& turn) {
    const std::uint32_t tick_rate = hosted_->scene.tick_rate;
    const std::size_t peers = turn.peers.size();
    std::size_t allowance = max_session_chunk_rate / tick_rate;
    const std::size_t first = peers == 0 ? 0 : next_served_ % peers;
    for (std::size_t place = first; place < first + peers; ++place) {
        Peer& peer = *turn.peers[place < peers ? place : place - peers];
        if (const auto echo = std::exchange(peer.hello_echo, std::nullopt)) {
            send(turn, peer, packer_.welcome(peer.dialect, turn.world.seed, interval_, *echo));
            peer.welcomed = true;
        }
        std::vector<std::uint32_t>& wanted = peer.wanted_chunks;
        if (wanted.empty() || allowance == 0) {
            continue;
        }
        const std::size_t count =
            std::min({wanted.size(), allowance, std::size_t{max_peer_chunk_rate / tick_rate}});
        for (const std::uint32_t index : std::span{wanted}.first(count)) {
            send(turn, peer, packer_.chunk(peer.dialect, index));
        }
        wanted.erase(wanted.begin(), wanted.begin() + static_cast<std::ptrdiff_t>(count));
        allowance -= count;
        next_served_ = place + 1;
    }
}

/// An event for a team goes to those who were in it in that tick, and not at the next snapshot.
void Broadcaster::add_events(const Turn& turn, SnapshotCache& cache) {
    cache.add_events(turn.world);
    if (std::ranges::none_of(turn.world.events, [](const Event& event) {
            return is_scripted(event.type) && event.amount != 0;
        })) {
        return;
    }
    for (const std::unique_ptr<Peer>& peer : turn.peers) {
        if (peer->entered && peer->dialect == cache.dialect()) {
            filter_.offer_events(cache, *peer, find_player(turn.world, peer->player));
        }
    }
}

/// Returns to how many clients.
std::size_t Broadcaster::send_snapshots(const Turn& turn, SnapshotCache& cache) {
    cache.capture(turn.world, turn.members);
    std::uint64_t needed_from = cache.event_count();
    std::size_t count = 0;
    for (const std::unique_ptr<Peer>& peer : turn.peers) {
        if (!peer->entered || peer->dialect != cache.dialect()) {
            continue;
        }
        if (peer->ready) {
            send_snapshot(turn, cache, *peer);
        } else {
            offer_scene(turn, cache, *peer);
        }
        ++count;
        const std::uint64_t oldest = peer->events.oldest_index();
        needed_from = std::min(needed_from, oldest);
        if (cache.event_count() - oldest > max_event_backlog) {
            peer->closing = transport::Reason::timed_out;
        }
    }
    cache.forget_events_before(needed_from);
    return count;
}

/// In place of a snapshot, while the peer has the scene from before a reload. Its events wait.
void Broadcaster::offer_scene(const Turn& turn, const SnapshotCache& cache, Peer& peer) {
    filter_.offer_events(cache, peer, find_player(turn.world, peer.player));
    send(turn, peer, packer_.welcome(peer.dialect, turn.world.seed, interval_, 0));
}

void Broadcaster::warn_unless_predicting(const Turn& turn, const Peer& peer) {
    if (peer.wants_to_predict && peer.packed && !peer.exact && peer.player != 0 &&
        !std::exchange(warned_[static_cast<std::size_t>(peer.dialect)], true)) {
        turn.out.log({LogNote::Kind::warning, hosted_->why_unpredicted(peer.dialect)});
    }
}

void Broadcaster::send_snapshot(const Turn& turn, SnapshotCache& cache, Peer& peer) {
    if (peer.first_snapshot == 0) {
        peer.first_snapshot = cache.number();
        warn_unless_predicting(turn, peer);
    }
    const Player* own = find_player(turn.world, peer.player);
    peer.messages.forget_before(peer.delivery.messages().acked);
    filter_.apply(cache, peer, own);
    const std::size_t parts = packer_.plan_snapshot(cache, peer, own);
    for (std::size_t part = 0; part < parts; ++part) {
        send(turn, peer, packer_.snapshot_part(cache, peer, part, turn.now));
    }
    ++stats_.snapshots;
    if (!peer.packed) {
        return;
    }
    const Pick* previous = nullptr;
    for (const Pick& pick : packer_.planned()) {
        if (pick.header.kind == snapshot::Kind::player) {
            stats_.packed_players += pick.count;
            stats_.packed_player_bits += bits_of(pick, previous);
        }
        previous = &pick;
    }
}

}  // namespace footfall::server
