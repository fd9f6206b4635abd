#pragma once

#include <mutex>

#include "server/replication/relevance.hpp"
#include "server/visibility/sight_table.hpp"

namespace footfall::visibility {

inline constexpr float max_camera_distance = 20;
inline constexpr float max_earshot = 1000;
/// A client that claims a longer round trip is sent no more for it.
inline constexpr float max_round_trip_ms = 400;

struct FogOptions {
    SightOptions sight;
    /// In metres. Events, projectiles and entities that are this near are sent, seen or not.
    float earshot = 12;
};

/// Withholds from each client the opponents that it cannot see, and what would give them away. One
/// serves all sessions, from any thread, and they share its tables.
class FogOfWar {
public:
    explicit FogOfWar(FogOptions options) : options_{std::move(options)} {}

    const FogOptions& options() const { return options_; }

    /// The first call for a level takes seconds, so make it where the level is loaded. The table is
    /// kept for as long as the level is.
    std::shared_ptr<const SightTable> table_for(const Scene& scene);

    /// For `Interest::make_rule`. This object must outlive it.
    server::RuleMaker rule_maker();

private:
    struct Entry {
        std::weak_ptr<const Level> level;
        Figure figure;
        std::shared_ptr<const SightTable> table;
    };

    FogOptions options_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace footfall::visibility
