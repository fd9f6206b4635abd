#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "proto/scene/codec.hpp"

namespace footfall::codec {

/// Does `decode_level` a little at a time, for a caller that must not stall.
class LevelDecoder {
public:
    /// The bytes must outlive it.
    explicit LevelDecoder(std::span<const std::uint8_t> bytes);
    LevelDecoder(const LevelDecoder&) = delete;
    LevelDecoder& operator=(const LevelDecoder&) = delete;

    /// Copies up to `most` bytes each of the mesh's vertices and triangles, and gives nothing while
    /// more are left. Once it has given the outcome, it must not be called again.
    std::optional<Result<Level>> advance(std::size_t most);

private:
    Result<Level> read_all_but_mesh(std::span<const std::uint8_t> bytes);

    std::vector<std::uint8_t> aligned_copy_;
    std::span<const std::uint8_t> vertices_;  ///< Those yet to be copied, as are the next.
    std::span<const std::uint8_t> triangles_;
    Result<Level> level_;
};

}  // namespace footfall::codec
