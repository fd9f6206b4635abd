#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>

namespace footfall::archive {

/// The most names that `NewFile::create` tries.
inline constexpr int max_name_attempts = 1000;

/// A file that did not exist before, and that grows only by whole pieces.
class NewFile {
public:
    NewFile() = default;
    ~NewFile();
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;

    /// If the name is taken, "-2", "-3" and so on go before its extension.
    std::error_code create(const std::filesystem::path& wanted);

    bool is_open() const { return descriptor_ >= 0; }
    const std::filesystem::path& path() const { return path_; }

    /// On a failure, the file is as it was.
    std::error_code append(std::span<const std::uint8_t> bytes);

    std::error_code close();

    /// Closes the file and deletes it.
    void discard();

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
    std::int64_t size_ = 0;
};

/// Whether a `NewFile`, of any process, has this file open.
bool is_being_written(const std::filesystem::path& file);

}  // namespace footfall::archive
