#pragma once

#include <unordered_map>

#include "proto/transport/replay_window.hpp"
#include "proto/transport/server.hpp"
#include "proto/transport/token_history.hpp"

namespace footfall::transport {

struct AddressHash {
    std::size_t operator()(const Address& address) const {
        static_assert(std::has_unique_object_representations_v<Address>);
        return std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(&address), sizeof address});
    }
};

template <class T>
using ByAddress = std::unordered_map<Address, T, AddressHash>;

/// A client that has been sent a challenge.
struct Handshake {
    Identity identity;
    Terms terms;
    TokenHistory::Id token;
    Time deadline{};
};

/// The receiving half of a server's connection.
struct Connection {
    ConnectionId id = 0;  ///< 0 in a free slot.
    std::uint64_t client_id = 0;
    Route route;
    Key receive_key{};
    Key send_key{};
    ReplayWindow window;
    Time last_heard{};
    Time timeout{};
    std::uint64_t moves = 0;
    bool confirmed = false;
};

}  // namespace footfall::transport
