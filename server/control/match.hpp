#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/session/scoreboard.hpp"

namespace footfall::server {

/// Past this, a session's result forgets the player who left the longest ago.
constexpr std::size_t max_departed_players = 4096;

/// What a backend asked for, beside the level.
struct MatchOrder {
    Table params;
    std::uint32_t max_players = 0;
    std::optional<std::uint64_t> seed;

    bool operator==(const MatchOrder&) const = default;
};

/// Which session something is about. This never changes.
struct Match {
    std::string name;
    std::uint64_t id = 0;  ///< Its recordings' lineage. A name may be used again, and this is not.
    std::string level;
    std::int64_t created_at = 0;
    std::optional<MatchOrder> order;  ///< Absent if a client's token started the session.
};

/// What a session's result needs, and its world does not hold.
struct MatchHistory {
    std::set<std::uint64_t> kicked;
    std::vector<Standing> departed;  ///< The latest for each client id, as they left.

    void add(Standing standing) {
        std::erase_if(departed, [&](const Standing& earlier) {
            return earlier.member.client_id == standing.member.client_id;
        });
        if (departed.size() == max_departed_players) {
            departed.erase(departed.begin());
        }
        departed.push_back(std::move(standing));
    }
};

}  // namespace footfall::server
