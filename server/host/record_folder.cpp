#include "server/host/record_folder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ranges>
#include <tuple>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "server/archive/file_lock.hpp"
#include "server/archive/recording_file.hpp"
#include "server/host/resume.hpp"
#include "sim/text/plural.hpp"

namespace footfall::server {

namespace fs = std::filesystem;

std::vector<StoredFile> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<StoredFile> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != end(entry);
         entry.increment(error)) {
        std::error_code gone;
        if (entry->path().extension() == extension &&
            fs::is_regular_file(entry->symlink_status(gone))) {
            const std::uint64_t bytes = entry->file_size(gone);
            files.push_back({entry->last_write_time(gone), entry->path(), gone ? 0 : bytes});
        }
    }
    std::ranges::sort(files, {},
                      [](const StoredFile& file) { return std::tie(file.modified, file.path); });
    return files;
}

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
    return writer_.create(file, [this, lineage = description.lineage.id](const fs::path& made) {
        remember(lineage, made);
        release(lineage);
    });
}

void RecordFolder::remember(std::uint64_t lineage, const fs::path& file) {
    if (remembers_) {
        const std::scoped_lock lock{mutex_};
        files_[lineage].push_back(file);
    }
}

std::vector<fs::path> RecordFolder::files_of(std::uint64_t lineage) {
    const std::scoped_lock lock{mutex_};
    const auto found = files_.find(lineage);
    return found != files_.end() ? found->second : std::vector<fs::path>{};
}

void RecordFolder::forget(std::uint64_t lineage) {
    const std::scoped_lock lock{mutex_};
    files_.erase(lineage);
}

std::vector<RoomPlan> RecordFolder::interrupted_sessions(
    const Venue& usual, std::size_t most, const std::function<bool(std::uint64_t)>& has_ended) {
    std::vector<fs::path> paths;
    for (StoredFile& file : files_in(folder_, archive::recording_extension)) {
        paths.push_back(std::move(file.path));
    }
    std::vector<Interruption> interruptions = find_interruptions(paths);
    std::erase_if(interruptions,
                  [&](const Interruption& one) { return has_ended && has_ended(one.next.id); });
    for (const Interruption& interruption : interruptions) {
        for (const Interruption::File& file : interruption.files | std::views::reverse) {
            remember(interruption.next.id, file.path);
        }
    }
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
    const std::vector<StoredFile> files = files_in(folder_, archive::recording_extension);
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
        spdlog::info("deleted the oldest {} to keep {} within its limit",
                     quantity(deleted, "recording"), folder_.string());
    }
}

}  // namespace footfall::server
