#include "tools/lib/report/inputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tools/lib/io/files.hpp"
#include "tools/lib/io/phrases.hpp"

namespace footfall::report {
namespace {

using Paths = std::vector<std::filesystem::path>;

Result<Paths> inputs_at(const std::filesystem::path& path, std::string_view extension) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error) && !error) {
        return Paths{path};
    }
    Result<Paths> found = files_below(path, extension);
    if (found && found->empty()) {
        return fail(fmt::format("{}: the folder has no *{} file", path.string(), extension));
    }
    return found;
}

}  // namespace

Result<Paths> files_below(const std::filesystem::path& path, std::string_view extension) {
    std::error_code error;
    Paths found;
    std::filesystem::recursive_directory_iterator entry{path, error};
    for (; !error && entry != end(entry); entry.increment(error)) {
        std::error_code ignored;
        // macOS leaves a "._" file beside each that it copies to another file system.
        if (io::extension_of(entry->path()) == extension && !entry->is_directory(ignored) &&
            !entry->path().filename().string().starts_with("._")) {
            found.push_back(entry->path());
        }
    }
    if (error) {
        return fail(fmt::format("{}: cannot read it: {}{}", path.string(), error.message(),
                                io::backslash_hint(path.string())));
    }
    std::ranges::sort(found);
    return found;
}

Result<Paths> find_inputs(std::span<const std::filesystem::path> paths,
                          std::string_view extension) {
    Paths files;
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& path : paths) {
        const Result<Paths> found = inputs_at(path, extension);
        if (!found) {
            return found;
        }
        for (const std::filesystem::path& file : *found) {
            std::error_code error;
            const std::filesystem::path real = std::filesystem::canonical(file, error);
            if (seen.insert(error ? file : real).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

}  // namespace footfall::report
