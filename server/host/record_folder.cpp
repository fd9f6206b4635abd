#include "server/host/record_folder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <tuple>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "server/archive/file_lock.hpp"
#include "server/archive/recording_file.hpp"
#include "server/host/resume.hpp"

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
    return writer_.create(file, [this, lineage = description.lineage.id] { release(lineage); });
}

std::vector<RoomPlan> RecordFolder::interrupted_sessions(const Venue& usual, std::size_t most) {
    std::vector<fs::path> paths;
    for (StoredFile& file : recordings_in(folder_)) {
        paths.push_back(std::move(file.path));
    }
    const std::vector<Interruption> interruptions = find_interruptions(paths);
    std::vector<RoomPlan> plans = plans_to_resume(interruptions, usual, most);
    const std::scoped_lock lock{mutex_};
    for (const RoomPlan& plan : plans) {
        const std::uint64_t lineage = plan.description.lineage.id;
        const auto resumed = std::ranges::find(interruptions, lineage,
                                               [](const Interruption& one) { return one.next.id; });
        for (const Interruption::File& file : resumed->files) {
            needed_[file.path] = lineage;
        }
    }
    return plans;
}

void RecordFolder::release(std::uint64_t lineage) {
    std::unique_lock lock{mutex_};
    const bool was_the_last =
        std::erase_if(needed_, [&](const auto& file) { return file.second == lineage; }) > 0 &&
        needed_.empty();
    lock.unlock();
    if (was_the_last) {
        prune();
    }
}

bool RecordFolder::is_needed(const fs::path& file) {
    const std::scoped_lock lock{mutex_};
    return needed_.contains(file);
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
        if (!is_needed(file->path) && !archive::is_being_written(file->path) &&
            fs::remove(file->path, error)) {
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
