#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "proto/recording/sink.hpp"
#include "sim/result.hpp"

namespace footfall::archive {

/// What may wait for the disk, for each file. One chunk is taken whatever its size.
inline constexpr std::size_t max_queued_bytes = 4U << 20U;

struct WriterCounts {
    std::uint64_t bytes_written = 0;
    std::uint64_t errors = 0;          ///< Failed opens and writes, and overflows of a queue.
    std::uint64_t chunks_dropped = 0;  ///< Lost to those.
};

/// One thread that writes any number of recordings, so that no tick waits for the disk. What a full
/// or slow disk cannot take is dropped and counted; the file goes on at a later keyframe. So
/// does a file that could not be made at first, or was deleted: it is made with the match's first
/// keyframe too, so that readers see the gap.
class FileWriter {
public:
    using FileHook = std::function<void(const std::filesystem::path& file)>;

    /// Both are called on the writer's thread.
    struct Callbacks {
        /// A file has begun to lose chunks; the message names it and the cause.
        std::function<void(const std::string& message)> on_error;
        /// A file is complete and closed.
        FileHook on_closed;
    };

    explicit FileWriter(Callbacks callbacks = {});
    /// Writes all that is queued. Destroy the sinks first.
    ~FileWriter();
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;

    /// A sink for a new file, from any thread, without touching the disk. If the name is taken,
    /// "-2", "-3" and so on go before its extension. Destroying the sink closes the file.
    /// `on_created` is called once, on the writer's thread, when the file is in the folder with a
    /// keyframe.
    std::unique_ptr<recording::Sink> create(std::filesystem::path file, FileHook on_created = {});

    /// Waits until all that was queued before the call has been written or dropped.
    void flush();

    WriterCounts counts() const;

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace footfall::archive
