#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace footfall::recording {

using SharedBytes = std::shared_ptr<const std::vector<std::uint8_t>>;

/// Where a recorder's bytes go. One thread calls it at a time.
class Sink {
public:
    virtual ~Sink() = default;

    /// The start of the file, which is of no use without it. `level` may be large.
    virtual void begin(std::span<const std::uint8_t> header, const SharedBytes& level) {
        write(header, false);
        write(*level, false);
    }

    /// One whole chunk. A sink that has to drop one must drop all that follow, up to the next
    /// keyframe; the file then has a gap, and readers say so.
    virtual void write(std::span<const std::uint8_t> chunk, bool is_keyframe) = 0;

    /// Whether a first keyframe that has been written would outlive the process.
    virtual bool is_established() const { return true; }
};

/// Keeps the whole file.
struct MemorySink final : Sink {
    std::vector<std::uint8_t> bytes;

    void write(std::span<const std::uint8_t> chunk, bool /*is_keyframe*/) override {
        bytes.insert(bytes.end(), chunk.begin(), chunk.end());
    }
};

}  // namespace footfall::recording
