#pragma once

#include <span>

#include "tools/importer/model.hpp"

namespace footfall::importer {

inline constexpr std::size_t max_face_corners = 16384;
/// Corner tests for all of one file's concave faces: a few seconds' worth.
inline constexpr std::uint64_t max_splitting_work = 1'000'000'000;

/// Splits faces into triangles by clipping ears. A face may be concave, slightly bent, or joined
/// to its holes by doubled edges.
class FaceSplitter {
public:
    /// Adds two triangles fewer than there are corners. False if the outline crosses itself, which
    /// leaves its inside a guess.
    bool split(std::span<const std::uint32_t> face, std::span<const Place> vertices,
               std::vector<Corners>& triangles);

private:
    struct Corner {
        double u = 0;
        double v = 0;
        std::size_t previous = 0;
        std::size_t next = 0;
        bool clipped = false;
    };

    void flatten(std::span<const std::uint32_t> face, std::span<const Place> vertices);
    double turn_at(std::size_t corner) const;
    bool is_ear(std::size_t corner);

    std::vector<Corner> ring_;  ///< Anticlockwise.
    std::vector<std::size_t> dents_;
    std::uint64_t work_ = 0;
};

}  // namespace footfall::importer
