#include "server/archive/recording_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace footfall::archive {
namespace {

struct Mapping {
    std::span<const std::uint8_t> bytes;
    std::shared_ptr<const void> owner;
};

tl::unexpected<Error> unreadable() {
    return fail("cannot read it: " + std::generic_category().message(errno));
}

Result<Mapping> map_descriptor(int descriptor) {
    struct stat status{};
    if (::fstat(descriptor, &status) != 0) {
        return unreadable();
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(S_ISDIR(status.st_mode) ? "this is a folder, not a recording"
                                            : "a recording must be an ordinary file");
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) {
        return Mapping{};
    }
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED) {
        return unreadable();
    }
    return Mapping{{static_cast<const std::uint8_t*>(start), size},
                   {start, [size](void* mapped) { ::munmap(mapped, size); }}};
}

Result<Mapping> map_file(const std::filesystem::path& file) {
    // Without O_NONBLOCK, a named pipe would keep this waiting for a writer.
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return unreadable();
    }
    auto mapping = map_descriptor(descriptor);
    ::close(descriptor);
    return mapping;
}

}  // namespace

Result<recording::Recording> open_recording(const std::filesystem::path& file) {
    return map_file(file)
        .and_then(
            [](const Mapping& map) { return recording::Recording::open(map.bytes, map.owner); })
        .map_error(in_file(file));
}

Result<recording::Recording> salvage_recording(const std::filesystem::path& file) {
    return map_file(file)
        .and_then([](const Mapping& map) {
            const auto sound = map.bytes.first(recording::undamaged_bytes(map.bytes));
            return recording::Recording::open(sound, map.owner);
        })
        .map_error(in_file(file));
}

Result<recording::Outline> outline_recording(const std::filesystem::path& file) {
    return map_file(file)
        .and_then([](const Mapping& map) { return recording::read_outline(map.bytes); })
        .map_error(in_file(file));
}

}  // namespace footfall::archive
