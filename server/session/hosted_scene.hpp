#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "nav/navigators.hpp"
#include "proto/snapshot/dialect.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::server {

struct HostedScene {
    Scene scene;
    std::vector<std::uint8_t> bytes;   ///< The tuning and then the level, each compressed.
    std::vector<std::uint8_t> script;  ///< Compressed, or empty.
    std::uint32_t tuning_bytes = 0;
    std::uint64_t tuning_hash = 0;  ///< Before compression, as are the next two.
    std::uint64_t level_hash = 0;
    std::uint64_t script_hash = 0;
    std::uint64_t fingerprint = 0;
    std::shared_ptr<nav::MeshCache> navmeshes = nav::make_mesh_cache();  ///< For all its NPCs.

    bool is_same_game(const HostedScene& other) const {
        return tuning_hash == other.tuning_hash && level_hash == other.level_hash &&
               script_hash == other.script_hash;
    }

    /// Whether a client of that dialect can be given the exact state of what it would predict.
    bool is_predictable_in(snapshot::Dialect dialect) const {
        return scene.as_first_release || dialect != snapshot::Dialect::first_release;
    }

    /// A released client waits for its exact state for as long as it sees its own fingerprint, so
    /// one that will not be given that state must never see it.
    std::uint64_t fingerprint_for(snapshot::Dialect dialect) const {
        return is_predictable_in(dialect) ? fingerprint : 0;
    }

    /// The script's chunks follow the level's last. Empty if there is no such chunk.
    std::span<const std::uint8_t> chunk(std::size_t index) const;

    /// For the log: why a client that wanted to predict cannot, and what would let it.
    std::string why_unpredicted(snapshot::Dialect dialect) const;
};

}  // namespace footfall::server
