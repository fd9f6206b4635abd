#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace footfall::agones {

struct Counter {
    std::uint64_t count = 0;
    std::uint64_t capacity = 0;

    bool operator==(const Counter&) const = default;
};

/// What Agones says of this server. The sidecar's copy lags, even behind the server's own changes.
struct GameServer {
    /// Names or numbers, each with the game's port.
    std::vector<std::pair<std::string, std::uint16_t>> hosts;
    /// Empty unless allocated, and different after each allocation.
    std::string allocation;
    /// It has the label `retiring: "true"`, which the Fleet gives to those that it is replacing.
    bool is_retiring = false;
    /// Each is absent unless the Fleet declares it.
    std::optional<Counter> sessions;
    std::optional<Counter> players;
};

/// Reads the answer to GET /gameserver.
std::optional<GameServer> parse_game_server(const std::string& text);

/// The bodies of a PATCH to a counter.
std::string set_to(const Counter& counter);
std::string set_capacity(std::uint64_t capacity);
std::string lower_by(std::uint64_t amount);

}  // namespace footfall::agones
