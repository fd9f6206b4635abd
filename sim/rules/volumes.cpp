#include "sim/rules/volumes.hpp"

namespace footfall {
namespace {

Box box_of_way(const Capsule& from, const Capsule& to) {
    const Box end = bounds_of(to);
    return including(including(bounds_of(from), end.min), end.max);
}

/// For a capsule so fast that it is on one side of a volume in a tick and past it in the next.
bool passes_through(const VolumeShape& shape, const Capsule& from, const Capsule& to) {
    return shape.cuts(from.bottom + upward(from.height / 2), to.bottom + upward(to.height / 2));
}

}  // namespace

void cross_triggers(const TickScratch& scratch, World& world, PlayerId player, const PastPose& from,
                    const PastPose& to) {
    if (scratch.volumes.empty() || from == to) {
        return;
    }
    const float radius = scratch.scene.tuning.capsule.radius;
    const Capsule before{from.position, radius, from.height};
    const Capsule after{to.position, radius, to.height};
    const Box way = box_of_way(before, after);
    for (std::uint32_t i = 0; i < scratch.volumes.size(); ++i) {
        const VolumeShape& shape = scratch.volumes[i];
        if (!overlaps(way, shape.bounds()) ||
            scratch.scene.level->volumes[i].kind != VolumeKind::trigger) {
            continue;
        }
        const bool was_in = from.height > 0 && shape.holds(before);
        const bool is_in = to.height > 0 && shape.holds(after);
        const bool passed = !was_in && !is_in && from.height > 0 && to.height > 0 &&
                            passes_through(shape, before, after);
        if (passed || (is_in && !was_in)) {
            world.events.push_back({EventType::trigger_enter, player, to.position, 0, i});
        }
        if (passed || (was_in && !is_in)) {
            world.events.push_back({EventType::trigger_leave, player, to.position, 0, i});
        }
    }
}

bool is_deadly(const TickScratch& scratch, const Capsule& capsule, std::optional<Vec3> came_from) {
    if (capsule.bottom.y <
        scratch.scene.tree->bounds().min.y - scratch.scene.tuning.combat.kill_depth) {
        return true;
    }
    const Capsule before{came_from.value_or(capsule.bottom), capsule.radius, capsule.height};
    for (std::size_t i = 0; i < scratch.volumes.size(); ++i) {
        const VolumeShape& shape = scratch.volumes[i];
        if (scratch.scene.level->volumes[i].kind == VolumeKind::kill &&
            overlaps(box_of_way(before, capsule), shape.bounds()) &&
            (shape.holds(capsule) || passes_through(shape, before, capsule))) {
            return true;
        }
    }
    return false;
}

}  // namespace footfall
