#include "sim/collision/crowd.hpp"

#include <bit>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr float cell_size = 2;
/// Players that overlap by less than this stay put.
constexpr float tolerated_overlap = 0.001F;

std::int32_t cell_along(float coordinate) {
    const float cells = std::clamp(coordinate / cell_size, -1e8F, 1e8F);
    const auto whole = static_cast<std::int32_t>(cells);
    return whole - (cells < static_cast<float>(whole) ? 1 : 0);
}

/// Opposite directions for two players at the very same place, and different ones for each pair.
Vec2 parting_direction(std::size_t own, std::size_t other) {
    const auto pair = static_cast<float>((std::min(own, other) * 7 + std::max(own, other)) % 360);
    return heading(137.5F * pair) * (own < other ? 1.0F : -1.0F);
}

}  // namespace

std::uint32_t Crowd::cell_of(std::int32_t column, std::int32_t row) const {
    const std::uint32_t mask = (1U << side_bits_) - 1;
    return (static_cast<std::uint32_t>(row) & mask) << side_bits_ |
           (static_cast<std::uint32_t>(column) & mask);
}

void Crowd::assemble(std::span<const Player> players, float radius) {
    radius_ = radius;
    side_bits_ = static_cast<std::uint32_t>(std::bit_width(players.size()) + 1) / 2;
    poses_.resize(players.size());
    entries_.resize(players.size());
    found_.reserve(players.size());
    cell_starts_.assign((std::size_t{1} << (2 * side_bits_)) + 1, 0);

    const auto cell_at = [&](Vec3 at) { return cell_of(cell_along(at.x), cell_along(at.z)); };
    for (std::size_t i = 0; i < players.size(); ++i) {
        poses_[i] = pose_of(players[i]);
        cell_starts_[cell_at(poses_[i].position)] += poses_[i].height > 0 ? 1 : 0;
    }
    for (std::size_t cell = 1; cell < cell_starts_.size(); ++cell) {
        cell_starts_[cell] += cell_starts_[cell - 1];
    }
    for (std::size_t i = 0; i < poses_.size(); ++i) {
        if (const PastPose& pose = poses_[i]; pose.height > 0) {
            entries_[--cell_starts_[cell_at(pose.position)]] = {horizontal(pose.position),
                                                                static_cast<std::uint32_t>(i)};
        }
    }
}

std::span<const std::uint32_t> Crowd::within(const Box& box) {
    found_.clear();
    const std::int32_t side = 1 << side_bits_;
    const std::int32_t first_column = cell_along(box.min.x);
    const std::int32_t first_row = cell_along(box.min.z);
    const std::int32_t last_column = std::min(cell_along(box.max.x), first_column + side - 1);
    const std::int32_t last_row = std::min(cell_along(box.max.z), first_row + side - 1);
    for (std::int32_t row = first_row; row <= last_row; ++row) {
        for (std::int32_t column = first_column; column <= last_column; ++column) {
            const std::uint32_t cell = cell_of(column, row);
            for (std::uint32_t i = cell_starts_[cell]; i < cell_starts_[cell + 1]; ++i) {
                const Vec2 axis = entries_[i].axis;
                if (std::min(axis.x - box.min.x, box.max.x - axis.x) >= 0 &&
                    std::min(axis.z - box.min.z, box.max.z - axis.z) >= 0) {
                    found_.push_back(entries_[i].index);
                }
            }
        }
    }
    // Sorted: the grid's order depends on how many players there are.
    if (found_.size() > 1) {
        std::ranges::sort(found_);
    }
    return found_;
}

Vec2 Crowd::fence_in(std::size_t index, float distance, float longest_ease,
                     std::vector<Fence>& fences) {
    const PastPose& own = poses_[index];
    const float width = 2 * radius_;
    const float range = width + 2 * (distance + longest_ease);
    Vec2 ease;
    for (const std::uint32_t other_index : within(grown({own.position, own.position}, range))) {
        const PastPose& other = poses_[other_index];
        // Where only their round ends are level with each other, two capsules can come closer.
        const float rise = other.position.y - own.position.y;
        const float apart =
            std::max({0.0F, rise - own.height + width, width - rise - other.height});
        if (other_index == index || apart >= width) {
            continue;
        }
        const Vec2 away = horizontal(own.position - other.position);
        const float between = length(away);
        const float gap = between - (apart > 0 ? std::sqrt(square(width) - square(apart)) : width);
        const Vec2 normal =
            between > 1e-6F ? away / between : parting_direction(index, other_index);
        if (gap < -tolerated_overlap) {
            ease -= normal * (gap / 2);
        }
        fences.push_back({normal, std::min(0.0F, -gap / 2)});
    }
    // Easing may press on others, who then ease in turn; otherwise a ring would hold a pile in.
    ease = shortened(ease, longest_ease);
    for (Fence& fence : fences) {
        fence.least += std::min(0.0F, dot(fence.normal, ease));
    }
    return ease;
}

}  // namespace footfall
