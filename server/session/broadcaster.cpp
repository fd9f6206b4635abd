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
/// Few enough that the threads end together, and that a helper is soon free for a tick of its own.
constexpr std::size_t peers_per_step = 16;

}  // namespace

Broadcaster::Broadcaster(const HostedScene& hosted, const SessionOptions& options,
                         std::uint32_t interval, SessionStats& stats)
    : hosted_{&hosted}, options_{options}, interval_{interval}, stats_{stats} {
    use(hosted);
}

void Broadcaster::use(const HostedScene& hosted) {
    hosted_ = &hosted;
    channels_ = {};
    warned_ = {};
    rule_ = options_.interest.make_rule ? options_.interest.make_rule(hosted.scene) : nullptr;
    lanes_.clear();
    lanes_.push_back(std::make_unique<Lane>(hosted, options_.generation));
}

void Broadcaster::follow_events(Peer& peer) {
    std::unique_ptr<Channel>& channel = channels_[static_cast<std::size_t>(peer.dialect)];
    if (!channel) {
        channel = std::make_unique<Channel>(hosted_->scene, interval_, peer.dialect);
        if (options_.interest.limits_views()) {
            channel->index.emplace(channel->cache, options_.interest.view_distance, rule_.get());
        }
    }
    peer.events.start_at(channel->cache.event_count());
}

void Broadcaster::send_due(const Turn& turn) {
    const auto sending = stats_.stages.send;
    timed(options_, stats_.stages.encode, [&] {
        serve_newcomers(turn);
        const bool is_due = turn.world.tick % interval_ == 0;
        if (is_due && rule_) {
            rule_->prepare(hosted_->scene, turn.world);
        }
        for (std::unique_ptr<Channel>& channel : channels_) {
            if (channel) {
                add_events(turn, channel->cache);
            }
            if (channel && is_due && send_snapshots(turn, *channel) == 0) {
                channel.reset();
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
            send(turn, peer, packer().welcome(peer.dialect, turn.world.seed, interval_, *echo));
            peer.welcomed = true;
        }
        std::vector<std::uint32_t>& wanted = peer.wanted_chunks;
        if (wanted.empty() || allowance == 0) {
            continue;
        }
        const std::size_t count =
            std::min({wanted.size(), allowance, std::size_t{max_peer_chunk_rate / tick_rate}});
        for (const std::uint32_t index : std::span{wanted}.first(count)) {
            send(turn, peer, packer().chunk(peer.dialect, index));
        }
        wanted.erase(wanted.begin(), wanted.begin() + static_cast<std::ptrdiff_t>(count));
        allowance -= count;
        next_served_ = place + 1;
    }
}

/// An event for a team goes to those who were in it in that tick, and not at the next snapshot.
void Broadcaster::add_events(const Turn& turn, SnapshotCache& cache) {
    const std::uint64_t first = cache.event_count();
    cache.add_events(turn.world);
    const auto is_for_team = [](const Event& event) {
        return is_scripted(event.type) && event.amount != 0;
    };
    if (std::ranges::none_of(turn.world.events, is_for_team)) {
        return;
    }
    for (const std::unique_ptr<Peer>& peer : turn.peers) {
        if (!peer->entered || peer->dialect != cache.dialect()) {
            continue;
        }
        const Allegiance viewer = allegiance_of(find_player(turn.world, peer->player));
        for (std::uint64_t index = first; index < cache.event_count(); ++index) {
            if (const Event& event = cache.event(index).event;
                is_for_team(event) && !may_see(event, viewer)) {
                peer->events.bar(index);
            }
        }
    }
}

/// Returns to how many clients.
std::size_t Broadcaster::send_snapshots(const Turn& turn, Channel& channel) {
    SnapshotCache& cache = channel.cache;
    cache.capture(turn.world, turn.members);
    if (channel.index) {
        channel.index->build(cache);
    }
    const auto listens = [&](const Peer& peer) {
        return peer.entered && peer.dialect == cache.dialect();
    };
    recipients_.clear();
    for (const std::unique_ptr<Peer>& peer : turn.peers) {
        if (listens(*peer) && !peer->ready) {
            offer_scene(turn, channel, *peer);
        } else if (listens(*peer)) {
            if (peer->first_snapshot == 0) {
                peer->first_snapshot = cache.number();
                warn_unless_predicting(turn, *peer);
            }
            recipients_.push_back(peer.get());
        }
    }
    pack_all(turn, channel);

    std::uint64_t needed_from = cache.event_count();
    std::size_t count = 0;
    for (const std::unique_ptr<Peer>& peer : turn.peers) {
        if (!listens(*peer)) {
            continue;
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
void Broadcaster::offer_scene(const Turn& turn, const Channel& channel, Peer& peer) {
    lanes_[0]->filter.offer_events(channel.cache, channel.index_if_any(), {channel.cache, peer});
    send(turn, peer, packer().welcome(peer.dialect, turn.world.seed, interval_, 0));
}

void Broadcaster::warn_unless_predicting(const Turn& turn, const Peer& peer) {
    if (peer.wants_to_predict && peer.packed && !peer.exact && peer.player != 0 &&
        !std::exchange(warned_[static_cast<std::size_t>(peer.dialect)], true)) {
        turn.out.log({LogNote::Kind::warning, hosted_->why_unpredicted(peer.dialect)});
    }
}

void Broadcaster::pack_all(const Turn& turn, const Channel& channel) {
    const std::size_t lanes =
        std::clamp<std::size_t>(recipients_.size() / clients_per_lane, 1, turn.out.lanes());
    while (lanes_.size() < lanes) {
        lanes_.push_back(std::make_unique<Lane>(*hosted_, options_.generation));
    }
    Round round{channel, turn.now};
    turn.out.share(lanes, [this, &round](std::size_t lane, PayloadSink& out) {
        return pack_some(round, *lanes_[lane], out);
    });
    // The stages are those of this thread.
    stats_.stages.send += lanes_[0]->stats.stages.send;
    stats_.snapshots += recipients_.size();
    for (const std::unique_ptr<Lane>& lane : lanes_) {
        stats_.packed_players += lane->stats.packed_players;
        stats_.packed_player_bits += lane->stats.packed_player_bits;
        lane->stats = {};
        lane->started = false;
    }
}

bool Broadcaster::pack_some(Round& round, Lane& lane, PayloadSink& out) const {
    const std::size_t first = round.next_peer.fetch_add(peers_per_step, std::memory_order_relaxed);
    if (first >= recipients_.size()) {
        return false;
    }
    if (!std::exchange(lane.started, true)) {
        lane.packer.start(round.channel.cache);
    }
    for (std::size_t i = first; i < std::min(first + peers_per_step, recipients_.size()); ++i) {
        pack(round, lane, *recipients_[i], out);
    }
    return true;
}

void Broadcaster::pack(const Round& round, Lane& lane, Peer& peer, PayloadSink& out) const {
    const Channel& channel = round.channel;
    const Audience audience{channel.cache, peer};
    peer.messages.forget_before(peer.delivery.messages().acked);
    const std::size_t parts = lane.packer.plan_snapshot(
        audience, lane.filter.apply(channel.cache, channel.index_if_any(), audience));
    std::size_t bytes = 0;
    for (std::size_t part = 0; part < parts; ++part) {
        const transport::Bytes payload = lane.packer.snapshot_part(peer, part, round.now);
        timed(options_, lane.stats.stages.send, [&] { out.send(peer.id, payload); });
        bytes += payload.size() + transport::max_datagram_bytes - transport::max_payload_bytes;
    }
    if (peer.packed) {
        peer.budget.spend(bytes, peer.delivery, round.now);
        lane.stats.packed_players += lane.packer.planned_players().count;
        lane.stats.packed_player_bits += lane.packer.planned_players().bits;
    }
}

}  // namespace footfall::server
