#include "server/archive/file_writer.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "server/archive/new_file.hpp"

namespace footfall::archive {

/// Chunks that wait for the disk. Two of these change places, so neither allocates once grown.
struct Queue {
    struct Entry {
        std::size_t size;
        bool is_keyframe;
    };

    std::vector<std::uint8_t> bytes;
    std::vector<Entry> entries;
    bool overflowed = false;

    Queue() {
        bytes.reserve(64U << 10U);
        entries.reserve(64);
    }

    void clear() {
        bytes.clear();
        entries.clear();
        overflowed = false;
    }
};

struct Destination {
    std::filesystem::path wanted;
    FileWriter::FileHook on_created;

    // Set by the sink, under the worker's mutex. The first two are set once, before any chunk.
    std::vector<std::uint8_t> header;
    recording::SharedBytes level;
    Queue waiting;
    bool sink_is_dropping = false;
    bool sink_is_gone = false;

    std::atomic<bool> was_created = false;

    // The worker's own.
    Queue taken;
    NewFile file;
    std::vector<std::uint8_t> first_keyframe;
    bool disk_is_dropping = false;
};

class FileWriter::Worker {
public:
    class QueueSink final : public recording::Sink {
    public:
        QueueSink(Worker& worker, Destination& destination)
            : worker_{worker}, destination_{destination} {}
        QueueSink(const QueueSink&) = delete;
        QueueSink& operator=(const QueueSink&) = delete;

        ~QueueSink() override {
            worker_.request([&] { destination_.sink_is_gone = true; });
        }

        void begin(std::span<const std::uint8_t> header,
                   const recording::SharedBytes& level) override {
            worker_.request([&] {
                destination_.header.assign(header.begin(), header.end());
                destination_.level = level;
            });
        }

        void write(std::span<const std::uint8_t> chunk, bool is_keyframe) override {
            worker_.request([&] {
                Queue& queue = destination_.waiting;
                bool& dropping = destination_.sink_is_dropping;
                const bool fits =
                    queue.bytes.empty() || queue.bytes.size() + chunk.size() <= max_queued_bytes;
                queue.overflowed = queue.overflowed || (!fits && !dropping);
                dropping = !fits || (dropping && !is_keyframe);
                if (dropping) {
                    ++worker_.chunks_dropped_;
                    return;
                }
                queue.bytes.insert(queue.bytes.end(), chunk.begin(), chunk.end());
                queue.entries.push_back({chunk.size(), is_keyframe});
            });
        }

        bool is_established() const override { return destination_.was_created; }

    private:
        Worker& worker_;
        Destination& destination_;
    };

    explicit Worker(Callbacks callbacks)
        : callbacks_{std::move(callbacks)}, thread_{[this] { run(); }} {}

    ~Worker() {
        request([&] { stopping_ = true; });
        thread_.join();
    }

    std::unique_ptr<recording::Sink> create(std::filesystem::path file, FileHook on_created) {
        const std::scoped_lock lock{mutex_};
        Destination& destination = destinations_.emplace_back();
        destination.wanted = std::move(file);
        destination.on_created = std::move(on_created);
        return std::make_unique<QueueSink>(*this, destination);
    }

    void flush() {
        std::unique_lock lock{mutex_};
        served_signal_.wait(lock, [&, target = requests_] { return served_ >= target; });
    }

    WriterCounts counts() const { return {bytes_written_, errors_, chunks_dropped_}; }

private:
    template <class Change>
    void request(Change change) {
        const std::scoped_lock lock{mutex_};
        change();
        ++requests_;
        request_signal_.notify_one();
    }

    void run() {
        // A limit on file size is then an error like a full disk, and does not end the process.
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, SIGXFSZ);
        pthread_sigmask(SIG_BLOCK, &signals, nullptr);

        std::unique_lock lock{mutex_};
        while (!stopping_ || served_ < requests_) {
            request_signal_.wait(lock, [&] { return served_ < requests_; });
            const std::uint64_t serving = requests_;
            for (auto next = destinations_.begin(); next != destinations_.end();) {
                const bool is_last_turn = next->sink_is_gone;
                if (is_last_turn || !next->waiting.entries.empty()) {
                    std::swap(next->waiting, next->taken);
                    lock.unlock();
                    write_taken(*next);
                    if (is_last_turn) {
                        close(*next);
                    }
                    lock.lock();
                }
                next = is_last_turn ? destinations_.erase(next) : std::next(next);
            }
            served_ = serving;
            served_signal_.notify_all();
        }
    }

    void write_taken(Destination& destination) {
        std::span<const std::uint8_t> rest = destination.taken.bytes;
        for (const auto [size, is_keyframe] : destination.taken.entries) {
            if (!destination.disk_is_dropping || is_keyframe) {
                destination.disk_is_dropping =
                    !write_chunk(destination, rest.first(size), is_keyframe);
            }
            chunks_dropped_ += destination.disk_is_dropping ? 1 : 0;
            rest = rest.subspan(size);
        }
        if (destination.taken.overflowed) {
            ++errors_;
            report(destination, "the disk is too slow");
        }
        destination.taken.clear();
    }

    /// False if the chunk is lost.
    bool write_chunk(Destination& destination, NewFile::Bytes chunk, bool is_keyframe) {
        NewFile& file = destination.file;
        const bool was_open = file.is_open();
        const std::error_code error =
            was_open ? file.append(chunk) : start_file(destination, chunk);
        if (!error) {
            bytes_written_ += chunk.size();
            return true;
        }
        ++errors_;
        const bool is_gone = was_open && error == std::errc::no_such_file_or_directory;
        if (is_gone) {
            report(destination, "someone has deleted or shortened it; a new file will follow");
        } else if (!destination.disk_is_dropping) {
            report(destination, error.message());
        }
        return is_gone && is_keyframe && write_chunk(destination, chunk, true);
    }

    std::error_code start_file(Destination& destination, NewFile::Bytes keyframe) {
        const NewFile::Bytes earlier = destination.first_keyframe;
        const std::error_code error = destination.file.create(
            destination.wanted, {destination.header, *destination.level, earlier, keyframe});
        if (earlier.empty()) {
            destination.first_keyframe.assign(keyframe.begin(), keyframe.end());
        }
        if (!error) {
            bytes_written_ +=
                destination.header.size() + destination.level->size() + earlier.size();
            destination.was_created = true;
            if (const auto on_created = std::exchange(destination.on_created, {})) {
                on_created(destination.file.path());
            }
        }
        return error;
    }

    void close(Destination& destination) {
        if (!destination.file.is_open()) {
            return;
        }
        if (const std::error_code error = destination.file.close()) {
            ++errors_;
            report(destination, error.message());
        }
        if (callbacks_.on_closed) {
            callbacks_.on_closed(destination.file.path());
        }
    }

    void report(const Destination& destination, const std::string& cause) const {
        if (callbacks_.on_error) {
            callbacks_.on_error(destination.file.path().string() + ": cannot record: " + cause);
        }
    }

    Callbacks callbacks_;
    std::atomic<std::uint64_t> bytes_written_ = 0;
    std::atomic<std::uint64_t> errors_ = 0;
    std::atomic<std::uint64_t> chunks_dropped_ = 0;

    std::mutex mutex_;
    std::condition_variable request_signal_;
    std::condition_variable served_signal_;
    std::list<Destination> destinations_;
    std::uint64_t requests_ = 0;
    std::uint64_t served_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

FileWriter::FileWriter(Callbacks callbacks)
    : worker_{std::make_unique<Worker>(std::move(callbacks))} {}

FileWriter::~FileWriter() = default;

std::unique_ptr<recording::Sink> FileWriter::create(std::filesystem::path file,
                                                    FileHook on_created) {
    return worker_->create(std::move(file), std::move(on_created));
}

void FileWriter::flush() {
    worker_->flush();
}

WriterCounts FileWriter::counts() const {
    return worker_->counts();
}

}  // namespace footfall::archive
