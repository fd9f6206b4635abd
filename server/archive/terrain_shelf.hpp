#pragma once

#include <cstddef>
#include <deque>
#include <mutex>

#include "proto/recording/recording.hpp"

namespace footfall::archive {

/// Lets recordings on one level share it, so that it is decoded and given a tree only once. Any
/// thread may use it.
class TerrainShelf {
public:
    /// Past `capacity` levels, it forgets the one that has been unused the longest.
    explicit TerrainShelf(std::size_t capacity) : capacity_{capacity} {}

    /// For a level that the caller already has. `chunk` is its `level_chunk`, or empty.
    void add(const recording::Terrain& terrain, std::span<const std::uint8_t> chunk);

    /// The shelf must outlive it.
    recording::TerrainFinder finder();

private:
    struct Entry {
        std::uint64_t checksum;
        recording::Terrain terrain;
    };

    Result<recording::Terrain> find(std::uint64_t checksum,
                                    const std::function<Result<Level>()>& read);

    std::size_t capacity_;
    std::mutex mutex_;  ///< Held while a level is built, so that no other thread builds it.
    std::deque<Entry> entries_;  ///< The latest used first.
};

}  // namespace footfall::archive
