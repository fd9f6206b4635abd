#include "tools/lib/io/guard.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include <fmt/format.h>

#include "server/archive/file_lock.hpp"
#include "tools/lib/io/files.hpp"

namespace footfall::io {
namespace {

constexpr std::size_t telling_bytes = 512;

/// 32 bytes in hex or base64. The raw form cannot be told from any other file, and counts as one.
bool is_key_text(std::string_view text) {
    constexpr std::string_view padding = " \t\r\n\xEF\xBB\xBF";
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    text = text.substr(0, text.find_last_not_of(padding) + 1);
    return (text.size() == 64 && text.find_first_not_of("0123456789abcdefABCDEF") == text.npos) ||
           (text.size() == 44 && text.find_first_of("= \n") == 43);
}

/// Not ".token": files of that name hold all sorts of secrets.
FileKind kind_by_name(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".svg" || extension == ".xml" || extension == ".jsonl") {
        return FileKind::report;
    }
    if (extension == ".ffr") {
        return FileKind::recording;
    }
    return extension == ".ffl" ? FileKind::cooked_level : FileKind::other;
}

std::string_view noun_for(FileKind kind) {
    constexpr auto nouns = std::to_array<std::string_view>(
        {"a trace, plot or JUnit report", "a recording", "a cooked level", "a token", "a key",
         "a scenario that Footfall wrote"});
    return nouns.at(static_cast<std::size_t>(kind));
}

}  // namespace

FileKind kind_of(std::string_view contents) {
    const std::string_view start = contents.substr(0, telling_bytes);
    if (start.starts_with("\211FFR")) {
        return FileKind::recording;
    }
    if (start.starts_with("\211FFL")) {
        return FileKind::cooked_level;
    }
    if (start.starts_with(scenario_mark)) {
        return FileKind::scenario;
    }
    // The second is the first in base64.
    if (start.starts_with("NETCODE 1.") || start.starts_with("TkVUQ09ERSAx")) {
        return FileKind::token;
    }
    if (start.starts_with(R"({"tick": )") || start.starts_with("<svg ") ||
        (start.starts_with("<?xml ") && start.find("<testsuite") != start.npos)) {
        return FileKind::report;
    }
    return is_key_text(start) ? FileKind::key : FileKind::other;
}

Result<> check_replaceable(const std::filesystem::path& path, FileKind output) {
    // The standard streams may lead to a regular file, which the shell has open.
    if (std::error_code ignored; path == "-" || path == "/dev/stdout" || path == "/dev/stderr" ||
                                 !std::filesystem::is_regular_file(path, ignored)) {
        return {};
    }
    const auto refuse = [&](std::string_view cause) {
        return fail(fmt::format("{}: {}; choose another name", path.string(), cause));
    };
    if (archive::is_being_written(path)) {
        return refuse("a server is still writing it");
    }
    std::ifstream file{path, std::ios::binary};
    std::string start(telling_bytes, '\0');
    start.resize(static_cast<std::size_t>(file.read(start.data(), telling_bytes).gcount()));
    if (!file.is_open() || file.bad()) {
        return refuse("the file exists and cannot be read, so it is not replaced");
    }
    FileKind found = kind_of(start);
    found = found == FileKind::other ? kind_by_name(path) : found;
    if (found == FileKind::key) {
        return refuse("it holds a key, and a key is never overwritten");
    }
    if (start.empty() || found == output) {
        return {};
    }
    return refuse(
        found == FileKind::other
            ? fmt::format("the file exists and is not {}, so it is not replaced", noun_for(output))
            : fmt::format("it is {}, and an output replaces only a file of its own kind",
                          noun_for(found)));
}

}  // namespace footfall::io
