#pragma once

// Knowing which files something was made from, and whether they have changed since.

#include <cstdint>
#include <filesystem>
#include <map>

namespace footfall::io {

/// It changes whenever the file is written, or another takes its name. Links are followed.
struct FileStamp {
    bool is_pipe = false;  ///< The rest is then zero, as it is for a file that is missing.
    std::uint64_t inode = 0;
    std::int64_t bytes = 0;
    std::int64_t written_ns = 0;
    std::int64_t changed_ns = 0;  ///< No program can set this one back.

    bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::map<std::filesystem::path, FileStamp>;

FileStamp stamp_of(const std::filesystem::path& path);

/// The same files as they are now.
FileStamps restamped(FileStamps files);

/// While it lives, it notes each file that its thread gives to `read_file`, whether or not that can
/// be read. So whatever a loader follows, such as `require` or a glTF's buffer, is found. Of
/// several, only the newest notes a file.
class ReadLog {
public:
    ReadLog();
    ~ReadLog();
    ReadLog(const ReadLog&) = delete;
    ReadLog& operator=(const ReadLog&) = delete;

    /// Call before reading, so that a write during the read shows as a change.
    static void note(const std::filesystem::path& path);

    const FileStamps& files() const { return files_; }

private:
    ReadLog* outer_;
    FileStamps files_;
};

}  // namespace footfall::io
