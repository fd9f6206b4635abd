#include "tools/io/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include <fmt/core.h>

#include "tools/io/text.hpp"

namespace footfall::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

tl::unexpected<Error> file_error(const fs::path& path, std::string_view verb,
                                 std::error_code cause) {
    return fail(fmt::format("{}: cannot {} it: {}", path.string(), verb, cause.message()));
}

tl::unexpected<Error> too_large(const fs::path& path, std::uint64_t max_bytes) {
    return fail(
        fmt::format("{}: the file is larger than the limit of {} bytes", path.string(), max_bytes));
}

std::error_code write_bytes(const fs::path& path, const char* mode, std::string_view contents) {
    const File file{std::fopen(path.c_str(), mode)};
    if (!file ||
        (!contents.empty() && std::fwrite(contents.data(), contents.size(), 1, file.get()) != 1) ||
        std::fflush(file.get()) != 0) {
        return last_error();
    }
    // A device or a pipe has nothing to flush to a disk, and says so with EINVAL.
    return fsync(fileno(file.get())) != 0 && errno != EINVAL ? last_error() : std::error_code{};
}

std::error_code replace_file(const fs::path& path, std::string_view contents) {
    std::error_code error;
    // Through a symbolic link to the file that it names, so that the link stays one.
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    if (!error) {
        fs::create_directories(target.parent_path(), error);
    }
    if (error) {
        return error;
    }
    const fs::path draft =
        target.parent_path() / fmt::format(".footfall-{:08x}.part", std::random_device{}());
    std::error_code ignored;
    error = write_bytes(draft, "wbx", contents);
    if (const fs::file_status old = fs::status(target, ignored); !error && fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!error) {
        fs::rename(draft, target, error);
    }
    if (error) {
        fs::remove(draft, ignored);
    }
    return error;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::uint64_t max_bytes) {
    const File file{std::fopen(path.c_str(), "rb")};
    if (!file) {
        return file_error(path, "read", last_error());
    }
    std::string bytes;
    std::error_code no_size;
    if (const std::uint64_t size = fs::file_size(path, no_size); !no_size) {
        if (size > max_bytes) {
            return too_large(path, max_bytes);
        }
        bytes.reserve(size);
    }
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > max_bytes) {
            return too_large(path, max_bytes);
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        return file_error(path, "read", last_error());
    }
    return bytes;
}

Result<std::string> read_text(const fs::path& path, std::uint64_t max_bytes) {
    Result<std::string> bytes = read_file(path, max_bytes);
    if (!bytes) {
        return bytes;
    }
    Result<std::string> text = decode_text(std::move(*bytes));
    if (!text) {
        return fail(fmt::format("{}: {}", path.string(), text.error().message));
    }
    return text;
}

Result<> write_file(const fs::path& path, std::string_view contents) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    // /dev/stdout may lead to a regular file, which the shell has open and so must not be replaced.
    const bool in_place = (fs::exists(status) && !fs::is_regular_file(status)) ||
                          path == "/dev/stdout" || path == "/dev/stderr";
    if (const std::error_code error =
            in_place ? write_bytes(path, "ab", contents) : replace_file(path, contents)) {
        return file_error(path, "write", error);
    }
    return {};
}

std::string extension_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

}  // namespace footfall::io
