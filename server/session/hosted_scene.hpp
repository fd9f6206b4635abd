#pragma once

#include <cstdint>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::server {

struct HostedScene {
    Scene scene;
    std::vector<std::uint8_t> bytes;  ///< The tuning and then the level, each compressed.
    std::uint32_t tuning_bytes = 0;
    std::uint64_t tuning_hash = 0;  ///< Before compression, as is the level's.
    std::uint64_t level_hash = 0;
    std::uint64_t fingerprint = 0;
};

}  // namespace footfall::server
