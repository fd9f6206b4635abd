#pragma once

#include <filesystem>

#include "proto/transport/key.hpp"
#include "tools/lib/io/files.hpp"

namespace footfall::hosting {

constexpr std::uint64_t max_key_file_bytes = 4096;

/// What `--key-file FILE` means. An empty path is the development key.
inline Result<transport::Key> load_key(const std::filesystem::path& file) {
    if (file.empty()) {
        return transport::development_key();
    }
    const auto bytes = io::read_file(file, max_key_file_bytes);
    if (!bytes) {
        return fail(bytes.error());
    }
    return transport::parse_key(*bytes).map_error(
        [&](const Error& error) { return Error{file.string() + ": " + error.message}; });
}

}  // namespace footfall::hosting
