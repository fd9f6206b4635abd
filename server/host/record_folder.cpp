#include "server/host/record_folder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <ranges>
#include <set>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "proto/recording/playback.hpp"
#include "proto/scene/codec.hpp"
#include "proto/snapshot/record.hpp"
#include "server/archive/new_file.hpp"
#include "server/archive/recording_file.hpp"

namespace footfall::server {
namespace {

namespace fs = std::filesystem;

struct StoredFile {
    fs::file_time_type modified;
    fs::path path;
    std::uint64_t bytes = 0;
};

/// The oldest first.
std::vector<StoredFile> recordings_in(const fs::path& folder) {
    std::vector<StoredFile> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != end(entry);
         entry.increment(error)) {
        std::error_code gone;
        if (entry->path().extension() == archive::recording_extension &&
            fs::is_regular_file(entry->symlink_status(gone))) {
            const std::uint64_t bytes = entry->file_size(gone);
            files.push_back({entry->last_write_time(gone), entry->path(), gone ? 0 : bytes});
        }
    }
    std::ranges::sort(files, {},
                      [](const StoredFile& file) { return std::tie(file.modified, file.path); });
    return files;
}

/// The whole recording or, as after a power cut, what comes before its first damaged chunk.
Result<recording::Recording> salvage(const fs::path& file) {
    auto whole = archive::open_recording(file);
    if (whole) {
        return whole;
    }
    auto start = archive::salvage_recording(file);
    if (!start) {
        return whole;
    }
    spdlog::warn("{}; using what comes before it", whole.error().message);
    return start;
}

Result<RoomPlan> plan_to_resume(const fs::path& file, const Venue& usual) {
    const auto stored = salvage(file);
    if (!stored) {
        return fail(stored.error());
    }
    if (stored->finished()) {
        return fail(file.string() + ": its session had ended; only stray bytes follow that");
    }
    auto state = recording::last_state(*stored);
    if (!state) {
        return fail(file.string() + ": " + state.error().message);
    }
    // A scenario's recording may have more.
    if (state->members.size() > snapshot::max_player_slots) {
        return fail(fmt::format("{}: it has {} players, and a session holds at most {}",
                                file.string(), state->members.size(), snapshot::max_player_slots));
    }
    RoomPlan plan{.venue = usual, .description = stored->description(), .seed = stored->seed()};
    Scene scene = stored->scene();
    if (*scene.level == *usual.scene.level) {
        scene.level = usual.scene.level;
        scene.tree = usual.scene.tree;
    } else {
        plan.venue.level_chunk = nullptr;
    }
    if (scene.level != usual.scene.level ||
        codec::encode_tuning(scene.tuning) != codec::encode_tuning(usual.scene.tuning) ||
        scene.tick_rate != usual.scene.tick_rate) {
        plan.venue.scene = scene;
        plan.venue.hosted = host_scene(scene);
    }
    plan.resume_from = std::move(*state);
    return plan;
}

struct Interruption {
    std::string session;
    fs::path file;
};

/// Each session whose latest recording was neither closed nor is being written, the latest first.
/// A folder may hold thousands of sessions, so this opens none of them in full.
std::vector<Interruption> interruptions_in(const fs::path& folder) {
    // A copied folder has lost its files' times, so they only break ties, by the order of
    // insertion.
    std::multimap<std::int64_t, std::pair<recording::Outline, fs::path>> by_start;
    for (const StoredFile& file : recordings_in(folder)) {
        if (const auto outline = archive::outline_recording(file.path)) {
            by_start.insert({outline->description.started_at, {*outline, file.path}});
        } else {
            spdlog::warn("cannot resume from {}", outline.error().message);
        }
    }
    std::vector<Interruption> found;
    std::set<std::string> seen;
    for (const auto& entry : std::views::reverse(by_start)) {
        const auto& [outline, file] = entry.second;
        const std::string& session = outline.description.session;
        if (!session.empty() && seen.insert(session).second && !outline.closed &&
            !archive::is_being_written(file)) {
            found.push_back({session, file});
        }
    }
    return found;
}

}  // namespace

std::string recording_name(std::string_view session, std::int64_t unix_seconds,
                           std::uint64_t salt) {
    std::string name{session};
    std::ranges::replace_if(
        name,
        [](char c) {
            return !(c >= '0' && c <= '9') && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z') &&
                   c != '-';
        },
        '_');
    // A shell's pattern would hand such a name to a command as a flag.
    if (name.starts_with('-')) {
        name.front() = '_';
    }
    return fmt::format("{}-{:%Y%m%dT%H%M%S}Z-{:06x}{}", name, fmt::gmtime(unix_seconds),
                       salt & 0xFF'FFFFU, archive::recording_extension);
}

Result<std::unique_ptr<RecordFolder>> RecordFolder::open(const fs::path& folder,
                                                         std::uint64_t limit_bytes) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && access(folder.c_str(), R_OK | W_OK | X_OK) != 0) {
        error = {errno, std::generic_category()};
    }
    if (error) {
        return fail(folder.string() + ": cannot keep recordings there: " + error.message());
    }
    return std::unique_ptr<RecordFolder>{new RecordFolder{folder, limit_bytes}};
}

RecordFolder::RecordFolder(fs::path folder, std::uint64_t limit_bytes)
    : folder_{std::move(folder)},
      limit_bytes_{limit_bytes},
      writer_{{.on_error = [](const std::string& message) { spdlog::error("{}", message); },
               .on_closed = [this](const fs::path&) { prune(); }}} {}

std::unique_ptr<recording::Sink> RecordFolder::create(const recording::Description& description) {
    const fs::path file = folder_ / recording_name(description.session, description.started_at,
                                                   transport::random_u64());
    return writer_.create(file);
}

std::vector<RoomPlan> RecordFolder::interrupted_sessions(const Venue& usual,
                                                         std::size_t most) const {
    std::vector<RoomPlan> plans;
    for (const auto& [session, file] : interruptions_in(folder_)) {
        if (plans.size() >= most) {
            spdlog::warn("not resuming session {:?} from {}: that would pass --max-sessions",
                         session, file.string());
        } else if (auto plan = plan_to_resume(file, usual)) {
            const recording::Keyframe& state = *plan->resume_from;
            spdlog::info("resuming session {:?} at tick {} with {} players, from {}", session,
                         state.world.tick, state.members.size(), file.string());
            plans.push_back(std::move(*plan));
        } else {
            spdlog::error("cannot resume from {}", plan.error().message);
        }
    }
    return plans;
}

void RecordFolder::prune() {
    if (limit_bytes_ == 0) {
        return;
    }
    const std::vector<StoredFile> files = recordings_in(folder_);
    std::uint64_t total = 0;
    for (const StoredFile& file : files) {
        total += file.bytes;
    }
    std::size_t deleted = 0;
    for (auto file = files.begin(); file != files.end() && total > limit_bytes_; ++file) {
        std::error_code error;
        if (!archive::is_being_written(file->path) && fs::remove(file->path, error)) {
            spdlog::debug("deleted {}", file->path.string());
            total -= file->bytes;
            ++deleted;
        }
    }
    if (deleted > 0) {
        spdlog::info("deleted the {} oldest recordings to keep {} within its limit", deleted,
                     folder_.string());
    }
}

}  // namespace footfall::server
