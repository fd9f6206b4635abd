#include "tools/lib/io/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>

#include "tools/lib/io/file_stamps.hpp"
#include "tools/lib/io/output_file.hpp"
#include "tools/lib/io/phrases.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

tl::unexpected<Error> unreadable(const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    return fail(fmt::format("{}: cannot read it: {}{}", path.string(), cause,
                            backslash_hint(path.string())));
}

tl::unexpected<Error> too_large(const fs::path& path, std::uint64_t max_bytes) {
    return fail(
        fmt::format("{}: the file is larger than the limit of {} bytes", path.string(), max_bytes));
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::uint64_t max_bytes) {
    ReadLog::note(path);
    const File file{std::fopen(path.c_str(), "rb")};
    if (!file) {
        return unreadable(path);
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
        return unreadable(path);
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
    return OutputFile::open(path, IfExists::replace).and_then([&](const auto& file) {
        file->write(contents);
        return file->commit();
    });
}

Result<std::filesystem::path> output_folder(const std::filesystem::path& named,
                                            std::string_view command, std::string_view flag) {
    std::error_code error;
    std::string name = named.string();
    if (named.empty()) {
        name = std::filesystem::temp_directory_path(error) /
               fmt::format("footfall-{}-XXXXXX", command);
        if (error) {
            return fail(
                fmt::format("TMPDIR: {}; name another folder with {}", error.message(), flag));
        }
        if (mkdtemp(name.data()) == nullptr) {
            error.assign(errno, std::generic_category());
        }
    } else {
        create_directories(named, error);
    }
    if (error) {
        return fail(fmt::format("{}: cannot make the folder: {}; name another with {}", name,
                                error.message(), flag));
    }
    return name;
}

std::string extension_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

}  // namespace footfall::io
