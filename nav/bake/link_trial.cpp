#include "nav/bake/link_trial.hpp"

#include "nav/traversal.hpp"
#include "sim/math/angle.hpp"

namespace footfall::nav {

Scene trial_scene(const Scene& scene, std::uint8_t player_class) {
    Level level = *scene.level;
    level.platforms.clear();
    level.props.clear();
    std::erase_if(level.ladders, [](const Ladder& ladder) { return ladder.platform != 0; });
    std::erase_if(level.volumes, [](const Volume& one) { return one.kind != VolumeKind::kill; });
    Scene bare{.level = std::make_shared<const Level>(std::move(level)),
               .tree = scene.tree,
               .tuning = scene.tuning_of(player_class),
               .tick_rate = scene.tick_rate,
               .as_first_release = scene.as_first_release};
    bare.tuning.moves.clear();
    return bare;
}

std::optional<Link> LinkTrial::prove(Link link) {
    if (!play(link, {}, 0)) {
        return std::nullopt;
    }
    const Vec2 ahead = normalized(horizontal(link.to - link.from));
    for (const float side : {-0.5F, 0.5F}) {
        Link again = link;
        const Vec2 offset = (to_the_right(ahead) * side - ahead * 0.5F) * link_start_reach;
        if (!play(again, offset, simulator_.scene().tuning.move.run_speed)) {
            return std::nullopt;
        }
    }
    return link;
}

bool LinkTrial::play(Link& link, Vec2 offset, float speed) {
    const Scene& scene = simulator_.scene();
    const Vec3 way = link.to - link.from;
    const float yaw = yaw_of(horizontal(way));
    world_ = make_world(scene, 0);
    input_.joins = {{1, link.from + with_height(offset, 0.05F), yaw}};
    input_.commands = {Command{}};
    simulator_.step(world_, input_);
    input_.joins.clear();
    // The mesh is only near the floor.
    for (std::uint32_t i = 0; i < scene.tick_rate / 3 && !world_.players[0].grounded; ++i) {
        simulator_.step(world_, input_);
    }
    Player& player = world_.players[0];
    if (!player.grounded || length(horizontal(player.position - link.from)) > link_start_reach) {
        return false;
    }
    player.ground_velocity = heading(yaw) * speed;
    player.jump_wait = 0;

    const Tuning& tuning = scene.tuning;
    const float climb = tuning.ladder.enabled != 0 ? std::fabs(way.y) / tuning.ladder.speed : 0;
    Traversal traversal{link, 4 + climb + tuning.ledge.mantle_time.seconds};
    link.kind = link.run_up ? LinkKind::jump : LinkKind::drop;
    link.seconds = 0;
    for (Command& command = input_.commands[0];; link.seconds += scene.tick_seconds()) {
        const std::uint32_t held = command.held;
        command = command_for(traversal.step(scene, world_.players[0]), yaw, 0);
        if (traversal.outcome() != Traversal::Outcome::under_way) {
            return traversal.outcome() == Traversal::Outcome::arrived;
        }
        command.pressed = command.held & ~held;
        simulator_.step(world_, input_);
        const State state = world_.players[0].state;
        link.kind = state == State::ladder   ? LinkKind::ladder
                    : state == State::mantle ? LinkKind::mantle
                                             : link.kind;
    }
}

}  // namespace footfall::nav
