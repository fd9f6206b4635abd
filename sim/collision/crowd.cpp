#include "sim/collision/crowd.hpp"

#include <bit>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr float cell_size = 2;
/// Players that overlap by less than this stay put.
constexpr float tolerated_overlap = 0.001F;
/// Past this share of their width, the height between two axes puts one on the other's crown.
constexpr float crown_share = 0.98F;
/// Two in the air that are this near can wedge each other.
constexpr float touching_gap = 0.01F;
/// Far more than can stand around a player without overlap.
constexpr std::ptrdiff_t max_neighbours = 64;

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

Crowd::Crowd(const Tuning& tuning, float tick_seconds, std::span<const Tuning> classes)
    : tick_seconds_{tick_seconds} {
    const auto add = [&](const Tuning& own) {
        class_builds_.push_back({own.capsule.radius, own.jump.gravity,
                                 own.crowd.separation_speed * tick_seconds,
                                 std::max(own.capsule.step_height, own.capsule.ground_probe)});
        widest_radius_ = std::max(widest_radius_, own.capsule.radius);
    };
    add(tuning);
    std::ranges::for_each(classes, add);
}

const Crowd::Build& Crowd::build_of(std::uint8_t player_class) const {
    return class_builds_[player_class < class_builds_.size() ? player_class : 0];
}

void Crowd::assemble(std::span<const Player> players, std::span<const Vec3> leads) {
    poses_.resize(players.size());
    builds_.resize(players.size());
    flights_.resize(players.size());
    for (std::size_t i = 0; i < players.size(); ++i) {
        const Player& player = players[i];
        builds_[i] = build_of(player.player_class);
        const float fall_speed = std::max(
            0.0F, builds_[i].gravity * tick_seconds_ - (player.velocity.y - player.carried_rise));
        flights_[i] = player.grounded ? Flight{} : Flight{true, fall_speed * tick_seconds_};
        poses_[i] = pose_of(player);
    }
    for (std::size_t i = 0; i < std::min(leads.size(), poses_.size()); ++i) {
        poses_[i].position += leads[i];
    }
    fill_grid();
}

void Crowd::relocate(std::size_t index, const PastPose& pose, std::uint8_t player_class) {
    poses_[index] = pose;
    builds_[index] = build_of(player_class);
    grid_is_stale_ = true;
}

void Crowd::fill_grid() {
    grid_is_stale_ = false;
    side_bits_ = static_cast<std::uint32_t>(std::bit_width(size()) + 1) / 2;
    entries_.resize(size());
    found_.resize(size() + 1);
    cell_starts_.assign((std::size_t{1} << (2 * side_bits_)) + 1, 0);

    const auto cell_at = [&](Vec3 at) { return cell_of(cell_along(at.x), cell_along(at.z)); };
    for (const PastPose& pose : poses_) {
        cell_starts_[cell_at(pose.position)] += pose.height > 0 ? 1 : 0;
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

std::span<std::uint32_t> Crowd::collect(const Box& box) {
    if (grid_is_stale_) {
        fill_grid();
    }
    const Vec2 low = horizontal(box.min);
    const Vec2 high = horizontal(box.max);
    std::size_t count = 0;
    const auto search = [&](std::uint32_t first_cell, std::uint32_t last_cell) {
        for (std::uint32_t i = cell_starts_[first_cell], end = cell_starts_[last_cell + 1]; i < end;
             ++i) {
            // Without a branch, which would be mispredicted.
            const auto [axis, index] = entries_[i];
            found_[count] = index;
            count +=
                static_cast<std::size_t>(std::min(std::min(axis.x - low.x, high.x - axis.x),
                                                  std::min(axis.z - low.z, high.z - axis.z)) >= 0);
        }
    };
    const std::int32_t side = 1 << side_bits_;
    const std::int32_t first_column = cell_along(low.x);
    const std::int32_t first_row = cell_along(low.z);
    const std::int32_t last_column = std::min(cell_along(high.x), first_column + side - 1);
    const std::int32_t last_row = std::min(cell_along(high.z), first_row + side - 1);
    for (std::int32_t row = first_row; row <= last_row && first_column <= last_column; ++row) {
        // The entries of a row's cells follow one another, except where the grid wraps around.
        std::uint32_t first = cell_of(first_column, row);
        const std::uint32_t last = cell_of(last_column, row);
        if (first > last) {
            search(first, cell_of(side - 1, row));
            first = cell_of(0, row);
        }
        search(first, last);
    }
    return {found_.data(), count};
}

std::span<const std::uint32_t> Crowd::within(const Box& box) {
    const std::span<std::uint32_t> found = collect(box);
    // Sorted: the grid's order depends on how many players there are.
    if (found.size() > 1) {
        std::ranges::sort(found);
    }
    return found;
}

std::span<const std::uint32_t> Crowd::around(Vec3 place, float range) {
    std::span<std::uint32_t> found = collect(grown({place, place}, range));
    if (overlooked_) {
        found = {found.begin(), std::remove(found.begin(), found.end(), *overlooked_)};
    }
    if (std::ssize(found) > max_neighbours) {
        const auto nearness = [&](std::uint32_t index) {
            return std::pair{length_squared(poses_[index].position - place), index};
        };
        std::ranges::nth_element(found, found.begin() + max_neighbours, {}, nearness);
        found = found.first(max_neighbours);
    }
    if (found.size() > 1) {
        std::ranges::sort(found);
    }
    return found;
}

float Crowd::height_between(std::size_t index, std::size_t other) const {
    const float width = width_between(index, other);
    const float rise = poses_[other].position.y - poses_[index].position.y;
    return std::max(
        {0.0F, rise - poses_[index].height + width, width - rise - poses_[other].height});
}

Vec2 Crowd::fence_off(std::size_t index, std::size_t other, std::vector<Fence>& fences) const {
    const float width = width_between(index, other);
    const float apart = height_between(index, other);
    const bool lower = poses_[index].position.y < poses_[other].position.y;
    const float soon_apart = std::max(0.0F, apart - flights_[lower ? other : index].fall);
    if (soon_apart >= crown_share * width) {
        return {};
    }
    const Vec2 away = horizontal(poses_[index].position - poses_[other].position);
    const float between = length(away);
    const Vec2 normal = between > 1e-6F ? away / between : parting_direction(index, other);
    // Where only their round ends are level with each other, two capsules can come closer.
    const auto gap_at = [&](float height) {
        return between - (height > 0 ? std::sqrt(square(width) - square(height)) : width);
    };
    // A step up or down takes no time, so two that walk keep room for one.
    const bool walk = !flights_[index].airborne && !flights_[other].airborne;
    const float step = std::max(builds_[index].tallest_step, builds_[other].tallest_step);
    const float nearest = walk ? apart - step : soon_apart;
    fences.push_back({normal, std::min(0.0F, -gap_at(nearest) / 2)});
    const bool overlap = square(between) + square(apart) < square(width - tolerated_overlap);
    return overlap ? normal * (-gap_at(apart) / 2) : Vec2{};
}

Neighbour Crowd::neighbour_of(std::size_t index, std::size_t other, bool rising) const {
    const PastPose& own = poses_[index];
    const PastPose& pose = poses_[other];
    // Of two that meet head to foot, the one that falls has the right of way.
    const float fall = rising ? flights_[other].fall : 0;
    const float radius = builds_[other].radius;
    const float width = width_between(index, other);
    Neighbour neighbour{pose.position + upward(radius - fall),
                        std::max(0.0F, pose.height - 2 * radius) + fall, width, true};
    if (flights_[other].airborne) {
        // It may be sliding this way, and it is no ground while it can still fall away.
        const bool level = height_between(index, other) == 0;
        const float between = length(horizontal(own.position - pose.position));
        const float gap = level ? std::max(0.0F, between - width) : 0;
        neighbour.clearance += gap / 2;
        neighbour.carries = pose.position.y >= own.position.y && gap < touching_gap;
    }
    return neighbour;
}

Vec3 Crowd::hem_in(std::size_t index, const Stance& stance, Vec3 way, Company& company) {
    const bool may_fall = !stance.footing || stance.footing->body == loose_wedge;
    const float width = builds_[index].radius + widest_radius_;
    const float longest_ease = builds_[index].longest_ease;
    // A fall can turn aside, off a head or a steep face.
    const float range =
        (may_fall ? 2 * width : width) + 2 * (length(horizontal(way)) + longest_ease);
    const Vec3 place = poses_[index].position;
    Vec2 ease;
    for (const std::uint32_t other : around(place, range)) {
        if (other == index) {
            continue;
        }
        ease += fence_off(index, other, company.fences);
        if (may_fall) {
            company.neighbours.push_back(neighbour_of(index, other, way.y > 0));
        }
    }
    if (ease == Vec2{}) {
        return way;
    }
    // Fenced first, or walking on into the other would undo the easing.
    const Vec2 own = nearest_allowed(horizontal(way), company.fences).value_or(Vec2{});
    // Easing may press on others, who then ease in turn; otherwise a ring would hold a pile in.
    ease = shortened(ease, longest_ease);
    for (Fence& fence : company.fences) {
        fence.least += std::min(0.0F, dot(fence.normal, ease));
    }
    return with_height(own + ease, way.y);
}

bool Crowd::has_room(std::size_t index, const Capsule& from, const Capsule& to) {
    return std::ranges::none_of(
        around(to.bottom, builds_[index].radius + widest_radius_), [&](std::uint32_t other) {
            const PastPose& pose = poses_[other];
            const float radius = builds_[other].radius;
            const Neighbour neighbour{pose.position + upward(radius),
                                      std::max(0.0F, pose.height - 2 * radius),
                                      width_between(index, other)};
            // With more slop than the easing's, or one that is at rest against another could not
            // rise.
            return other != index &&
                   contact_with(neighbour, from, to, 2 * tolerated_overlap).has_value();
        });
}

float Crowd::depth_in_bearers(std::size_t index) {
    const Vec3 place = poses_[index].position;
    float depth = 0;
    for (const std::uint32_t other : around(place, builds_[index].radius + widest_radius_)) {
        const float width = width_between(index, other);
        const Vec3 away = place - poses_[other].position;
        const float aside = length_squared(horizontal(away));
        // One that is more beside it than under it is eased away instead.
        if (away.y > width / 2 && aside < square(width) / 2 &&
            aside + square(height_between(index, other)) < square(width - tolerated_overlap)) {
            const float touching = std::sqrt(square(width) - aside);
            depth = std::max(depth, poses_[other].height - width + touching - away.y);
        }
    }
    return depth;
}

}  // namespace footfall
