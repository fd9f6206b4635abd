#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "proto/recording/header.hpp"

namespace footfall::server {

/// A session whose server stopped without closing its recording.
struct Interruption {
    struct File {
        std::filesystem::path path;
        /// Those that hold the same stretch of the session, as copies do, have the same.
        std::pair<std::uint32_t, std::int64_t> rank;
    };

    std::string session;
    recording::Lineage next;  ///< For the file that goes on with it.
    std::vector<File> files;  ///< The latest first.
};

/// Among these recordings, which come oldest first, the sessions that have not ended and that no
/// server is hosting, the latest first. A folder may hold thousands, so this opens none in full.
std::vector<Interruption> find_interruptions(std::span<const std::filesystem::path> recordings);

}  // namespace footfall::server
