#include "server/host/interruptions.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <spdlog/spdlog.h>

#include "proto/scene/codec.hpp"
#include "server/archive/file_lock.hpp"
#include "server/archive/recording_file.hpp"

namespace footfall::server {
namespace {

struct OutlinedFile : Interruption::File {
    recording::Outline outline;
    std::size_t age_order = 0;
};

/// The first release wrote no lineage. There, a resumed session keeps its name and its seed.
std::uint64_t lineage_of(const recording::Outline& outline) {
    const recording::Description& about = outline.description;
    const std::span name{reinterpret_cast<const std::uint8_t*>(about.session.data()),
                         about.session.size()};
    return about.lineage.id != 0 ? about.lineage.id : (codec::hash_bytes(name) ^ outline.seed) | 1U;
}

/// `files` are one session's, the latest first.
bool has_ended(const std::vector<OutlinedFile>& files) {
    auto latest = files | std::views::take_while([&](const OutlinedFile& file) {
                      return file.rank == files.front().rank;
                  });
    // An open one may be a copy that was made during the match. But without a lineage, a closed one
    // may be a trimmed copy.
    const auto is_closed = [](const OutlinedFile& file) { return file.outline.closed; };
    return files.front().outline.description.lineage.id != 0
               ? std::ranges::any_of(latest, is_closed)
               : std::ranges::all_of(latest, is_closed);
}

}  // namespace

std::vector<Interruption> find_interruptions(std::span<const std::filesystem::path> recordings) {
    std::map<std::uint64_t, std::vector<OutlinedFile>> sessions;
    for (std::size_t i = 0; i < recordings.size(); ++i) {
        const auto outline = archive::outline_recording(recordings[i]);
        if (!outline) {
            spdlog::warn("cannot resume from {}", outline.error().message);
        } else if (const recording::Description& about = outline->description;
                   !about.session.empty()) {
            sessions[lineage_of(*outline)].push_back(
                {{recordings[i], {about.lineage.part, about.started_at}}, *outline, i});
        }
    }
    // A copied folder has lost its files' times, so they only break ties.
    std::map<std::pair<std::int64_t, std::size_t>, Interruption, std::greater<>> found;
    for (auto& [id, files] : sessions) {
        std::ranges::stable_sort(files, std::greater{}, &OutlinedFile::rank);
        if (has_ended(files) ||
            std::ranges::any_of(files, archive::is_being_written, &OutlinedFile::path)) {
            continue;
        }
        const recording::Description& latest = files.front().outline.description;
        found[{latest.started_at, files.front().age_order}] = {
            latest.session, {id, latest.lineage.part + 1}, {files.begin(), files.end()}};
    }
    std::vector<Interruption> latest_first;
    latest_first.reserve(found.size());
    for (auto& [order, interruption] : found) {
        latest_first.push_back(std::move(interruption));
    }
    return latest_first;
}

}  // namespace footfall::server
