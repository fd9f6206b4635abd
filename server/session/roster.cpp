#include "server/session/roster.hpp"

namespace footfall::server {

Roster::Roster(const World& world, std::span<const recording::Member> members,
               std::uint64_t wait_until) {
    for (const Player& player : world.players) {
        if (is_npc(player.id)) {
            continue;
        }
        const auto member = std::ranges::find(members, player.id, &recording::Member::player);
        const bool known = member != members.end();
        members_.push_back(known ? *member : recording::Member{.player = player.id});
        seats_.push_back({.leaves_at = known ? wait_until : 0});
    }
}

void Roster::claim(Peer& peer) {
    const auto member =
        std::ranges::find(members_, peer.identity.client_id, &recording::Member::client_id);
    if (peer.identity.role != transport::Role::player || member == members_.end()) {
        return;
    }
    if (Peer* earlier = std::exchange(seats_[member - members_.begin()].peer, &peer)) {
        earlier->closing = transport::Reason::replaced;
    }
    peer.player = member->player;
}

void Roster::release(const Peer& peer, std::uint64_t leaves_at) {
    if (const auto seat = std::ranges::find(seats_, &peer, &Seat::peer); seat != seats_.end()) {
        *seat = {.leaves_at = leaves_at};
    }
}

void Roster::stop_waiting_for(std::uint64_t client_id) {
    const auto member = std::ranges::find(members_, client_id, &recording::Member::client_id);
    if (member != members_.end()) {
        seats_[member - members_.begin()].leaves_at = 0;
    }
}

void Roster::prepare(const World& world, std::span<const std::unique_ptr<Peer>> peers,
                     TickInput& input) {
    input.leaves.clear();
    leavers_.clear();
    for (std::size_t i = 0; i < seats_.size();) {
        if (seats_[i].peer == nullptr && seats_[i].leaves_at <= world.tick) {
            input.leaves.push_back(members_[i].player);
            leavers_.push_back(std::move(members_[i]));
            members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(i));
            seats_.erase(seats_.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }

    std::erase_if(input.messages, [&](const Message& message) {
        return std::ranges::binary_search(input.leaves, message.from);
    });

    input.joins.clear();
    for (const std::unique_ptr<Peer>& peer : peers) {
        if (!peer->ready || peer->player != 0 || peer->identity.role != transport::Role::player) {
            continue;
        }
        if (seats_.size() >= snapshot::max_player_slots) {
            peer->closing = transport::Reason::session_full;
            continue;
        }
        peer->player = world.next_player_id + static_cast<PlayerId>(input.joins.size());
        input.joins.push_back({.id = peer->player, .params = peer->identity.params});
        members_.push_back({peer->player, peer->identity.client_id, peer->identity.name});
        seats_.push_back({.peer = peer.get()});
    }

    input.commands.clear();
    for (const Seat& seat : seats_) {
        input.commands.push_back(seat.peer != nullptr ? seat.peer->commands.take(world.tick)
                                                      : Command{});
    }
}

}  // namespace footfall::server
