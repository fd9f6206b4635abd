#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "server/archive/file_writer.hpp"
#include "server/hub/room.hpp"

namespace footfall::server {

/// "lobby-20261225T081500Z-3fa9c1.ffr". Whatever the session is called, this is a plain file name.
std::string recording_name(std::string_view session, std::int64_t unix_seconds, std::uint64_t salt);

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
    std::vector<RoomPlan> interrupted_sessions(const Venue& usual, std::size_t most);

    /// Deletes the oldest recordings until the rest fit the limit. It spares those that are being
    /// written, and those of a resumed session until that has a new one.
    void prune();

    void flush() { writer_.flush(); }
    archive::WriterCounts counts() const { return writer_.counts(); }

private:
    RecordFolder(std::filesystem::path folder, std::uint64_t limit_bytes);
    void release(std::uint64_t lineage);
    bool is_needed(const std::filesystem::path& file);

    std::filesystem::path folder_;
    std::uint64_t limit_bytes_;
    std::mutex mutex_;
    /// The files of resumed sessions that have no new one yet, with their lineages.
    std::map<std::filesystem::path, std::uint64_t> needed_;
    archive::FileWriter writer_;  ///< Last, because its thread uses the rest.
};

}  // namespace footfall::server
