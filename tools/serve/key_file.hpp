#pragma once

#include <filesystem>

#include "proto/transport/key.hpp"
#include "tools/io/files.hpp"
#include "tools/io/text.hpp"

namespace footfall {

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
    const auto key = transport::parse_key(*bytes);
    if (key) {
        return *key;
    }
    // PowerShell's `>` writes UTF-16.
    const auto decoded = io::decode_text(*bytes).and_then(transport::parse_key);
    return decoded ? decoded : fail(file.string() + ": " + key.error().message);
}

}  // namespace footfall
