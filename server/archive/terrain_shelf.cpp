#include "server/archive/terrain_shelf.hpp"

#include <algorithm>

#include "proto/recording/chunk.hpp"

namespace footfall::archive {

void TerrainShelf::add(const recording::Terrain& terrain, std::span<const std::uint8_t> chunk) {
    const std::scoped_lock lock{mutex_};
    entries_.push_front({chunk.empty() ? 0 : recording::payload_checksum_of(chunk), terrain});
}

recording::TerrainFinder TerrainShelf::finder() {
    return [this](std::uint64_t checksum, const auto& read) { return find(checksum, read); };
}

Result<recording::Terrain> TerrainShelf::find(std::uint64_t checksum,
                                              const std::function<Result<Level>()>& read) {
    const std::scoped_lock lock{mutex_};
    if (const auto known = std::ranges::find(entries_, checksum, &Entry::checksum);
        known != entries_.end()) {
        std::rotate(entries_.begin(), known, known + 1);
        return entries_.front().terrain;
    }
    return recording::level_alone(checksum, read).map([&](recording::Terrain terrain) {
        // Another build may have compressed the same level to other bytes.
        const auto same = std::ranges::find_if(
            entries_, [&](const Entry& entry) { return *entry.terrain.level == *terrain.level; });
        if (same != entries_.end()) {
            terrain = same->terrain;
        } else {
            terrain.tree = std::make_shared<const LevelTree>(terrain.level->mesh);
        }
        entries_.push_front({checksum, terrain});
        entries_.resize(std::min(entries_.size(), capacity_));
        return terrain;
    });
}

}  // namespace footfall::archive
