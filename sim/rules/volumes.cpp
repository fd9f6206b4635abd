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

void cross_triggers(const TickScratch& scratch, World& world, PlayerId player, const Capsule& from,
                    const Capsule& to, Way way) {
    if (scratch.volumes.empty() ||
        (from.bottom == to.bottom && from.height == to.height && from.radius == to.radius)) {
        return;
    }
    const Box box = box_of_way(from, to);
    for (std::uint32_t i = 0; i < scratch.volumes.size(); ++i) {
        const VolumeShape& shape = scratch.volumes[i];
        if (!overlaps(box, shape.bounds()) ||
            scratch.scene.level->volumes[i].kind != VolumeKind::trigger) {
            continue;
        }
        const bool was_in = from.height > 0 && shape.holds(from);
        const bool is_in = to.height > 0 && shape.holds(to);
        const bool passed = !was_in && !is_in && from.height > 0 && to.height > 0 &&
                            way == Way::travelled && passes_through(shape, from, to);
        if (passed || (is_in && !was_in)) {
            world.events.push_back({EventType::trigger_enter, player, to.bottom, 0, i});
        }
        if (passed || (was_in && !is_in)) {
            world.events.push_back({EventType::trigger_leave, player, to.bottom, 0, i});
        }
    }
}

PastPose counted_pose(const TickScratch& scratch, const World& world, std::size_t index) {
    return scratch.is_in_play(index) ? scratch.crowd.pose(index) : pose_of(world.players[index]);
}

void leap(TickScratch& scratch, World& world, std::size_t index, const Capsule& from,
          const PastPose& to) {
    const Player& player = world.players[index];
    cross_triggers(scratch, world, player.id, from, capsule_of(to, scratch.scene.tuning_of(player)),
                   Way::leapt);
    if (scratch.is_in_play(index)) {
        scratch.crowd.relocate(index, to, player.player_class);
    }
}

bool is_in_the_void(const Scene& scene, const Tuning& tuning, Vec3 position) {
    return position.y < scene.tree->bounds().min.y - tuning.combat.kill_depth;
}

bool is_deadly(const TickScratch& scratch, const Tuning& tuning, const Capsule& capsule,
               std::optional<Vec3> came_from) {
    if (is_in_the_void(scratch.scene, tuning, capsule.bottom)) {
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
