#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "server/archive/file_writer.hpp"
#include "server/hub/room.hpp"

namespace footfall::server {

/// "lobby-20261225T081500Z-3fa9c1.ffr". Whatever the session is called, this is a plain file name.
std::string recording_name(std::string_view session, std::int64_t unix_seconds, std::uint64_t salt);

struct StoredFile {
    std::filesystem::file_time_type modified;
    std::filesystem::path path;
    std::uint64_t bytes = 0;
};

/// The ordinary files with that extension, the oldest first.
std::vector<StoredFile> files_in(const std::filesystem::path& folder, std::string_view extension);

/// The folder in which a server keeps its recordings.
class RecordFolder {
public:
    /// Makes the folder, and checks that it takes files. A limit of 0 keeps every recording.
    static Result<std::unique_ptr<RecordFolder>> open(const std::filesystem::path& folder,
                                                      std::uint64_t limit_bytes);

    /// A sink for a new recording. It does not wait for the disk.
    std::unique_ptr<recording::Sink> create(const recording::Description& description);

    /// How to go on with each session whose latest recording was never closed, the latest first.
    /// Those on `usual`'s level share it. A file that cannot be read is logged and passed over.
    /// `has_ended` is asked of each lineage, in case its last file has been taken away.
    std::vector<RoomPlan> interrupted_sessions(
        const Venue& usual, std::size_t most,
        const std::function<bool(std::uint64_t)>& has_ended = {});

    /// From now on, keeps the names of each session's files until `forget`.
    void remember_files() { remembers_ = true; }
    /// The oldest first.
    std::vector<std::filesystem::path> files_of(std::uint64_t lineage);
    void forget(std::uint64_t lineage);

    /// Deletes the oldest recordings until the rest fit the limit. It spares those that are being
    /// written, and those of a resumed session until that has a new one.
    void prune();

    const std::filesystem::path& path() const { return folder_; }
    bool has_limit() const { return limit_bytes_ != 0; }
    void flush() { writer_.flush(); }
    archive::WriterCounts counts() const { return writer_.counts(); }

private:
    RecordFolder(std::filesystem::path folder, std::uint64_t limit_bytes);
    void remember(std::uint64_t lineage, const std::filesystem::path& file);
    void release(std::uint64_t lineage);
    bool is_needed(const std::filesystem::path& file);

    std::filesystem::path folder_;
    std::uint64_t limit_bytes_;
    bool remembers_ = false;
    std::mutex mutex_;
    std::map<std::uint64_t, std::vector<std::filesystem::path>> files_;
    /// The files of resumed sessions that have no new one yet, with their lineages.
    std::map<std::filesystem::path, std::uint64_t> needed_;
    archive::FileWriter writer_;  ///< Last, because its thread uses the rest.
};

}  // namespace footfall::server
