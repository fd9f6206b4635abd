#pragma once

#include <memory>
#include <span>
#include <vector>

#include "proto/recording/header.hpp"
#include "server/replication/peer.hpp"

namespace footfall::server {

/// Which connection plays each character of a world, NPCs aside. Its lists are in id order, as the
/// world's is.
class Roster {
public:
    /// The characters of `members` wait for them until the tick `wait_until`; any others leave.
    Roster(const World& world, std::span<const recording::Member> members,
           std::uint64_t wait_until);

    /// Gives the peer the character that its client id has, if there is one.
    void claim(Peer& peer);
    /// The character waits for its client id until that tick.
    void release(const Peer& peer, std::uint64_t leaves_at);
    /// A character that waits for this client id leaves in the next tick.
    void stop_waiting_for(std::uint64_t client_id);

    /// Lets characters leave and ready peers join, and takes each one's command. The messages of
    /// one that leaves are dropped, since the game would not know their sender.
    void prepare(const World& world, std::span<const std::unique_ptr<Peer>> peers,
                 TickInput& input);

    const std::vector<recording::Member>& members() const { return members_; }
    bool is_connected(std::size_t member) const { return seats_[member].peer != nullptr; }
    /// Those whom the last `prepare` let leave.
    const std::vector<recording::Member>& leavers() const { return leavers_; }

private:
    struct Seat {
        Peer* peer = nullptr;
        std::uint64_t leaves_at = 0;  ///< The tick, if it has no peer then.
    };

    std::vector<recording::Member> members_;
    std::vector<Seat> seats_;
    std::vector<recording::Member> leavers_;
};

}  // namespace footfall::server
