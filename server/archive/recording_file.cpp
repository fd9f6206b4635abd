#include "server/archive/recording_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace footfall::archive {
namespace {

tl::unexpected<Error> unreadable() {
    return fail("cannot read it: " + std::generic_category().message(errno));
}

/// Not a mapping, which would end the process with SIGBUS if someone shortened the file.
class FileSource final : public recording::Source {
public:
    explicit FileSource(int descriptor) : descriptor_{descriptor} {}
    ~FileSource() override { ::close(descriptor_); }
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;

    std::uint64_t size() const override { return size_; }
    /// Only before anyone else has it.
    void end_at(std::uint64_t size) { size_ = size; }

    Result<std::span<const std::uint8_t>> read(std::uint64_t offset, std::size_t count,
                                               std::vector<std::uint8_t>& buffer) const override {
        buffer.resize(std::max(buffer.size(), count));
        for (std::size_t done = 0; done < count;) {
            const ssize_t got = ::pread(descriptor_, &buffer[done], count - done,
                                        static_cast<off_t>(offset + done));
            if (got == 0) {
                return fail("the file has become shorter since it was opened");
            }
            if (got < 0 && errno != EINTR) {
                return unreadable();
            }
            done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
        }
        return std::span<const std::uint8_t>{buffer}.first(count);
    }

private:
    int descriptor_;
    std::uint64_t size_ = 0;
};

Result<std::shared_ptr<FileSource>> open_source(const std::filesystem::path& file) {
    // Without O_NONBLOCK, a named pipe would keep this waiting for a writer.
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return unreadable();
    }
    auto source = std::make_shared<FileSource>(descriptor);
    struct stat status{};
    if (::fstat(descriptor, &status) != 0) {
        return unreadable();
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(S_ISDIR(status.st_mode) ? "this is a folder, not a recording"
                                            : "a recording must be an ordinary file");
    }
    source->end_at(static_cast<std::uint64_t>(status.st_size));
    return source;
}

}  // namespace

Result<recording::Recording> open_recording(const std::filesystem::path& file,
                                            const recording::OpenOptions& options) {
    return open_source(file)
        .and_then([&](const auto& source) { return recording::Recording::open(source, options); })
        .map_error(in_file(file));
}

Result<recording::Recording> salvage_recording(const std::filesystem::path& file,
                                               const recording::OpenOptions& options) {
    return open_source(file)
        .and_then([&](const auto& source) {
            source->end_at(recording::undamaged_bytes(*source));
            return recording::Recording::open(source, options);
        })
        .map_error(in_file(file));
}

Result<recording::Outline> outline_recording(const std::filesystem::path& file) {
    return open_source(file)
        .and_then([](const auto& source) { return recording::read_outline(*source); })
        .map_error(in_file(file));
}

}  // namespace footfall::archive
