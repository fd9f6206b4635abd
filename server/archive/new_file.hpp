#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string_view>
#include <system_error>

#include "server/archive/file_lock.hpp"

namespace footfall::archive {

/// The most names that `NewFile::create` tries.
inline constexpr int max_name_attempts = 1000;

/// How many of the process's descriptors are left for its sockets, however many files it writes.
inline constexpr int reserved_descriptors = 128;

/// A file that did not exist before, and that grows only by whole pieces. It is locked until it is
/// closed. Where descriptors are short, it holds one only during a call.
class NewFile {
public:
    using Bytes = std::span<const std::uint8_t>;

    NewFile() = default;
    ~NewFile();
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;

    /// Makes the folder if it is missing. The file appears with all of `start`, so that a killed
    /// process leaves no stub; that needs a file system with unnamed files, as Linux's own have. If
    /// the name is taken, "-2", "-3" and so on go before its extension.
    std::error_code create(const std::filesystem::path& wanted, std::initializer_list<Bytes> start);

    bool is_open() const { return descriptor_ >= 0 || hold_ != nullptr; }
    const std::filesystem::path& path() const { return path_; }

    /// On a failure, the file is as it was. If someone has deleted or shortened it, the error is
    /// `no_such_file_or_directory`, and it is closed.
    std::error_code append(Bytes bytes);

    std::error_code close();

private:
    std::error_code write_start(std::initializer_list<Bytes> start);
    std::error_code write(Bytes bytes);
    std::error_code take_descriptor();
    void spare_descriptor();

    std::filesystem::path path_;
    int descriptor_ = -1;
    void* hold_ = nullptr;  ///< A mapping, never touched, that keeps the lock with no descriptor.
    ino_t inode_ = 0;
    std::int64_t size_ = 0;
};

inline NewFile::Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Waits until the file's contents, and its name in its folder, would survive a power cut.
std::error_code sync_to_disk(const std::filesystem::path& file);

}  // namespace footfall::archive
