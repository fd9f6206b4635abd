#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/core/scene_cache.hpp"
#include "proto/snapshot/dialect.hpp"
#include "proto/transport/datagram.hpp"

namespace footfall::client {

/// What a server's welcome says of its session.
struct SessionTerms {
    std::uint32_t tick_rate = 0;
    std::uint32_t interval = 0;  ///< The ticks from one snapshot to the next.
    std::uint64_t seed = 0;
    std::uint64_t fingerprint = 0;
    std::uint32_t tuning_bytes = 0;
    std::uint64_t tuning_hash = 0;
    std::uint32_t level_bytes = 0;
    std::uint64_t level_hash = 0;
    std::uint32_t script_bytes = 0;
    std::uint64_t script_hash = 0;
    std::uint32_t generation = 0;
    snapshot::Dialect dialect = snapshot::latest_dialect;
};

/// Refuses terms that no server would offer.
Result<> check_terms(const SessionTerms& terms);

/// Fetches a session's tuning and script, and its level unless the cache has it.
class Download {
public:
    /// The terms have passed `check_terms`. The cache may be null. `known` is a scene that has
    /// their level, as the one before a reload often does.
    Download(const SessionTerms& terms, std::shared_ptr<SceneCache> cache,
             const Scene* known = nullptr);

    /// Adds the chunks to ask for now: new ones, and those that have not come within `patience`.
    void add_wanted(transport::Time now, transport::Time patience,
                    std::vector<std::uint32_t>& wanted);

    /// False if the chunk has the wrong size.
    bool receive(std::uint32_t index, transport::Bytes chunk);

    /// Once complete, does one update's work on the level. True when `finish` may follow.
    bool load_level();

    std::size_t needed_bytes() const { return needed_scene_bytes() + terms_.script_bytes; }
    std::size_t received_bytes() const { return std::min(received_, needed_bytes()); }
    bool complete() const;

    /// Once complete, checks the hashes, builds the scene and loads its script.
    Result<Scene> finish();

private:
    struct Request {
        std::uint32_t index = 0;
        transport::Time asked_at{};
    };

    Result<Scene> unscripted_scene();
    const Scene* cached() const;
    std::size_t needed_scene_bytes() const;
    std::size_t total_bytes() const {
        return std::size_t{terms_.tuning_bytes} + terms_.level_bytes;
    }

    SessionTerms terms_;
    std::shared_ptr<SceneCache> cache_;
    std::optional<Scene> known_;        ///< With only its level and tree.
    std::vector<std::uint8_t> bytes_;   ///< Grows with what is asked for, not with what is claimed.
    std::vector<std::uint8_t> script_;  ///< Likewise.
    std::vector<Request> requests_;     ///< Unanswered.
    std::size_t received_ = 0;
    std::shared_ptr<LevelLoader> loader_;
};

}  // namespace footfall::client
