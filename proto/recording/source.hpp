#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/result.hpp"

namespace footfall::recording {

/// Where a recording's bytes come from. Any number of threads may read it.
class Source {
public:
    virtual ~Source() = default;

    /// It never changes.
    virtual std::uint64_t size() const = 0;

    /// The range lies within `size`. The result may point into `buffer`.
    virtual Result<std::span<const std::uint8_t>> read(std::uint64_t offset, std::size_t count,
                                                       std::vector<std::uint8_t>& buffer) const = 0;
};

class MemorySource final : public Source {
public:
    /// `owner` keeps the bytes alive.
    MemorySource(std::span<const std::uint8_t> bytes, std::shared_ptr<const void> owner)
        : bytes_{bytes}, owner_{std::move(owner)} {}

    std::uint64_t size() const override { return bytes_.size(); }

    Result<std::span<const std::uint8_t>> read(
        std::uint64_t offset, std::size_t count,
        std::vector<std::uint8_t>& /*buffer*/) const override {
        return bytes_.subspan(static_cast<std::size_t>(offset), count);
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::shared_ptr<const void> owner_;
};

}  // namespace footfall::recording
