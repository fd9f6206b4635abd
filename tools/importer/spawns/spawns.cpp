#include "tools/importer/spawns/spawns.hpp"

#include "sim/math/angle.hpp"
#include "tools/importer/spawns/first_release.hpp"
#include "tools/importer/spawns/floors.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t most_candidates = 16384;

float reach_of(const std::vector<Vec3>& points) {
    float reach = 0;
    for (const Vec3 point : points) {
        reach = std::max(reach, length(point));
    }
    return reach;
}

/// Where a prop starts, and wherever a platform ever is.
std::vector<Box> busy_places(const Level& level) {
    std::vector<Box> boxes;
    for (const PropSpec& prop : level.props) {
        const float reach =
            prop.shape == PropShape::hull ? reach_of(prop.points) : length(prop.size) / 2;
        boxes.push_back(grown(box_around(prop.position, prop.position), reach));
    }
    for (const Platform& platform : level.platforms) {
        Box body = bounds_of(platform.mesh);
        if (platform.spin != 0) {
            const float reach = reach_of(platform.mesh.vertices);
            body = {{-reach, body.min.y, -reach}, {reach, body.max.y, reach}};
        }
        const Box path = bounds_of(Mesh{.vertices = platform.path});
        boxes.push_back({path.min + body.min, path.max + body.max});
    }
    return boxes;
}

std::vector<FloorPoint> played_points(const Level& level, const LevelTree& tree,
                                      std::span<const Box> busy, const Tuning& tuning,
                                      std::vector<std::string>& warnings) {
    std::vector<Box> deadly;
    for (const Volume& volume : level.volumes) {
        if (volume.kind == VolumeKind::kill) {
            deadly.push_back(bounds_of(volume.mesh));
        }
    }
    if (!tuning.rules.has(Correction::reachable_spawns)) {
        return legacy::played_floors(tree, tuning.capsule, deadly, busy);
    }
    PlayedFloor floor = find_played_floor(level, tree, tuning, deadly, busy);
    if (floor.doubt) {
        warnings.push_back(std::move(*floor.doubt));
    }
    return std::move(floor.points);
}

/// Toward `middle`, unless that is into a wall.
float yaw_at(const LevelTree& tree, Vec3 position, Vec3 middle, const CapsuleTuning& capsule) {
    constexpr float clear_metres = 3;
    const Vec3 eye = position + upward(0.75F * capsule.height);
    const float inward = yaw_of(horizontal(middle - position));
    for (const float turn : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F, 135.0F, -135.0F, 180.0F}) {
        if (!tree.raycast(eye, eye + heading(inward + turn, 0) * clear_metres)) {
            return wrapped(inward + turn);
        }
    }
    return inward;
}

/// Moves candidates to `chosen`, each time the farthest from all that are there.
void choose_spread(const std::vector<Vec3>& candidates, std::size_t wanted,
                   std::vector<Vec3>& chosen) {
    std::vector<float> gaps(candidates.size(), HUGE_VALF);
    for (std::size_t counted = 0; !gaps.empty() && chosen.size() < wanted;) {
        for (; counted < chosen.size(); ++counted) {
            for (std::size_t i = 0; i < gaps.size(); ++i) {
                gaps[i] = std::min(gaps[i], length_squared(candidates[i] - chosen[counted]));
            }
        }
        const auto farthest = std::ranges::max_element(gaps);
        if (*farthest == 0) {
            return;
        }
        chosen.push_back(candidates[farthest - gaps.begin()]);
    }
}

}  // namespace

Vec3 resting_place(const LevelTree& tree, Vec3 floor, const CapsuleTuning& capsule) {
    const Vec3 low = floor + upward(capsule.radius);
    const Vec3 high = low + upward(capsule.radius);
    const std::optional<Hit> hit = tree.sweep(high, low, capsule.radius);
    return floor + upward(hit && hit->fraction > 0 ? (1 - hit->fraction) * capsule.radius : 0);
}

bool player_fits(const LevelTree& tree, Vec3 position, const CapsuleTuning& capsule) {
    constexpr float slack = 0.005F;
    return !tree.touches({position + upward(slack), capsule.radius, capsule.height});
}

std::vector<Spawn> find_spawns(const Level& level, const LevelTree& tree, const Tuning& tuning,
                               std::vector<std::string>& warnings) {
    const CapsuleTuning& capsule = tuning.capsule;
    const std::vector<Box> busy = busy_places(level);
    const std::vector<FloorPoint> floor = played_points(level, tree, busy, tuning, warnings);

    std::vector<Vec3> inner;
    std::vector<Vec3> outer;
    Box bounds;
    for (std::size_t i = 0; i < floor.size(); i += 1 + floor.size() / most_candidates) {
        const Vec3 place = resting_place(tree, floor[i].position, capsule);
        const Box body = bounds_of(Capsule{place, capsule.radius, capsule.height});
        if (player_fits(tree, place, capsule) &&
            std::ranges::none_of(busy, [&](const Box& box) { return overlaps(box, body); })) {
            (floor[i].inner ? inner : outer).push_back(place);
            bounds = including(bounds, place);
        }
    }
    // A floor's rim may be a drop, so it serves only where the rest holds too few.
    std::vector<Vec3> chosen;
    choose_spread(inner, most_found_spawns, chosen);
    choose_spread(outer, most_found_spawns / 2, chosen);

    std::vector<Spawn> spawns;
    spawns.reserve(chosen.size());
    for (const Vec3 place : chosen) {
        spawns.push_back({place, yaw_at(tree, place, lerp(bounds.min, bounds.max, 0.5F), capsule)});
    }
    return spawns;
}

}  // namespace footfall::importer
