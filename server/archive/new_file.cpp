#include "server/archive/new_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <string>
#include <tuple>
#include <utility>

namespace footfall::archive {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

}  // namespace

NewFile::~NewFile() {
    std::ignore = close();
}

std::error_code NewFile::create(const std::filesystem::path& wanted) {
    size_ = 0;
    for (int attempt = 1; attempt <= max_name_attempts; ++attempt) {
        const std::string suffix = attempt == 1 ? "" : "-" + std::to_string(attempt);
        path_ =
            wanted.parent_path() / (wanted.stem().string() + suffix + wanted.extension().string());
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (is_open()) {
            // Tells another server that shares the folder to leave this file alone.
            ::flock(descriptor_, LOCK_EX);
            return {};
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return last_error();
}

std::error_code NewFile::append(std::span<const std::uint8_t> bytes) {
    std::int64_t end = size_;
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(descriptor_, bytes.data(), bytes.size(), end);
        if (written < 0 && errno != EINTR) {
            const std::error_code error = last_error();
            if (::ftruncate(descriptor_, size_) != 0) {
                std::ignore = close();  // Whatever followed half a piece could not be read.
            }
            return error;
        }
        if (written > 0) {
            end += written;
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        }
    }
    size_ = end;
    return {};
}

std::error_code NewFile::close() {
    return is_open() && ::close(std::exchange(descriptor_, -1)) != 0 ? last_error()
                                                                     : std::error_code{};
}

void NewFile::discard() {
    if (is_open()) {
        std::ignore = close();
        ::unlink(path_.c_str());
    }
}

bool is_being_written(const std::filesystem::path& file) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    const bool locked = ::flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    ::close(descriptor);
    return locked;
}

}  // namespace footfall::archive
