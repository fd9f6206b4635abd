#include "tools/lib/io/file_stamps.hpp"

#include <sys/stat.h>

#include <utility>

namespace footfall::io {
namespace {

thread_local ReadLog* newest_log = nullptr;

std::int64_t nanoseconds_of(const timespec& time) {
    constexpr std::int64_t per_second = 1'000'000'000;
    // A file may claim any date. Only a change matters, so that of a distant one may wrap round.
    return time.tv_sec % (INT64_MAX / per_second) * per_second + time.tv_nsec;
}

}  // namespace

FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return {.is_pipe = S_ISFIFO(status.st_mode)};
    }
    return {.inode = status.st_ino,
            .bytes = status.st_size,
            .written_ns = nanoseconds_of(status.st_mtim),
            .changed_ns = nanoseconds_of(status.st_ctim)};
}

FileStamps restamped(FileStamps files) {
    for (auto& [path, stamp] : files) {
        stamp = stamp_of(path);
    }
    return files;
}

ReadLog::ReadLog() : outer_{std::exchange(newest_log, this)} {}

ReadLog::~ReadLog() {
    newest_log = outer_;
}

void ReadLog::note(const std::filesystem::path& path) {
    if (newest_log != nullptr) {
        newest_log->files_.emplace(path, stamp_of(path));
    }
}

}  // namespace footfall::io
