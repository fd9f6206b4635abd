#include "sim/math/random.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall {
namespace {

/// A slope, a step, a wall, a turning platform and a tumbling crate: some of each kind of sum.
Level fingerprint_level() {
    Level level;
    add_quad(level.mesh, {-9, -0.7F, -9}, {-9, 0.3F, 9}, {9, 0.9F, 9}, {9, -0.4F, -9});
    add_box(level.mesh, {{-3, -1, -2.1F}, {0.3F, 0.13F, -0.6F}});
    add_box(level.mesh, {{1.4F, -1, -3}, {1.7F, 3, 3}});
    level.platforms.push_back({box_mesh({2, 0.3F, 2}), {{-2, 0.3F, 2}, {-1, 0.9F, 3}}, 0.7F, 33});
    level.props.push_back({.size = {0.6F, 0.5F, 0.4F},
                           .position = {0.2F, 1, 1.2F},
                           .rotation = {0.36F, 0.48F, 0, 0.8F}});
    return level;
}

std::uint64_t play_fingerprint_match() {
    Simulator simulator{make_scene(fingerprint_level(), default_tuning(), 30).value()};
    World world = make_world(simulator.scene(), 1);
    TickInput input{
        .joins = {{1, Vec3{0, 0.2F, 0}}, {2, Vec3{-2, 0.5F, 2}}, {3, Vec3{0.9F, 0.2F, -1}}}};
    input.commands.resize(input.joins.size());
    Random random{1};
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 60; ++tick) {
        for (Command& command : input.commands) {
            command.buttons &= bit(Button::run);
            if (tick % 6 == 0) {
                command = make_command(0.3F, 0.9F, random.between(-180, 180), -10);
                command.buttons = static_cast<std::uint8_t>(1U << random.below(8));
            }
        }
        simulator.step(world, input);
        input.joins.clear();
        hash = Random{hash ^ hash_world(world)}.next();
    }
    return hash;
}

}  // namespace

std::uint64_t fingerprint() {
    static const std::uint64_t hash = play_fingerprint_match();
    return hash;
}

}  // namespace footfall
