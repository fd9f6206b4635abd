#include "server/host/catalogue.hpp"

#include <algorithm>
#include <cassert>
#include <filesystem>
#include <utility>

#include "proto/recording/recorder.hpp"

namespace footfall::server {

Catalogue::Catalogue(std::vector<Level> levels)
    : levels_{std::move(levels)}, slots_(levels_.size()) {}

Result<std::shared_ptr<const Catalogue>> Catalogue::open(std::vector<Level> levels) {
    assert(!levels.empty());
    std::shared_ptr<const Catalogue> catalogue{new Catalogue{std::move(levels)}};
    return catalogue->venue(catalogue->usual()).map([&](const Venue&) { return catalogue; });
}

std::shared_ptr<const Catalogue> Catalogue::of(Scene scene, const std::string& file_name) {
    const auto load = [scene = std::move(scene)] { return Result<Scene>{scene}; };
    return open({{level_name_of(file_name), file_name, load}}).value();
}

const Catalogue::Level* Catalogue::find(std::string_view name) const {
    auto found = std::ranges::find(levels_, name, &Level::name);
    found = found != levels_.end() ? found : std::ranges::find(levels_, name, &Level::file_name);
    return found != levels_.end() ? &*found : nullptr;
}

Result<Venue> Catalogue::venue(const Level& level) const {
    Slot& slot = slots_.at(&level - levels_.data());
    const std::scoped_lock only_loader{slot.loading};
    if (slot.venue) {
        return *slot.venue;
    }
    return level.load().map([&](const Scene& scene) {
        Venue made{scene, host_scene(scene), recording::level_chunk(*scene.level)};
        const std::scoped_lock lock{mutex_};
        return slot.venue.emplace(std::move(made));
    });
}

std::optional<Venue> Catalogue::loaded(const Level& level) const {
    const std::scoped_lock lock{mutex_};
    return slots_.at(&level - levels_.data()).venue;
}

std::string level_name_of(const std::string& file_name) {
    return std::filesystem::path{file_name}.stem().string();
}

}  // namespace footfall::server
