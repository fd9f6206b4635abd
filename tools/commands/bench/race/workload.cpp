#include "tools/commands/bench/race/workload.hpp"

#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"

namespace footfall::bench {
namespace {

constexpr std::size_t tries_for_each_player = 400;

/// The lowest floor at a point on which a player fits, with more floor all round it.
std::optional<Vec3> standing_place(const Scene& scene, Vec2 point) {
    const CapsuleTuning& capsule = scene.tuning.capsule;
    const Box& bounds = scene.tree->bounds();
    const Vec3 top = with_height(point, bounds.max.y + 1);
    Vec3 from = with_height(point, bounds.min.y - 1);
    while (const std::optional<Hit> hit = scene.tree->raycast(from, top)) {
        const Vec3 place = lerp(from, top, hit->fraction) + upward(0.1F);
        if (-hit->normal.y > 0.8F &&
            !scene.tree->touches({place, capsule.radius, capsule.height})) {
            return place;
        }
        from = place;
    }
    return std::nullopt;
}

std::vector<Vec3> starting_places(const Scene& scene, const Gathering& gathering) {
    const Box& bounds = scene.tree->bounds();
    const Vec2 whole = horizontal(bounds.max - bounds.min) * 0.4F;
    const std::vector<Spawn>& spawns = scene.level->spawns;
    const bool spread = gathering.square_metres_each == 0;
    const Vec2 middle = horizontal(spread || spawns.empty() ? (bounds.min + bounds.max) / 2
                                                            : spawns.front().position);
    float half =
        std::sqrt(gathering.square_metres_each * static_cast<float>(gathering.players)) / 2;
    const float apart = 2.5F * scene.tuning.capsule.radius;

    Random random{1};
    std::vector<Vec3> places;
    for (std::size_t tries = 1;
         places.size() < gathering.players && tries < tries_for_each_player * gathering.players;
         ++tries) {
        // Where walls and voids take up the square, it grows.
        half *= tries % (10 * gathering.players) == 0 ? 1.15F : 1.0F;
        const Vec2 extent = spread ? whole : Vec2{half, half};
        const Vec2 aside{random.between(-extent.x, extent.x), random.between(-extent.z, extent.z)};
        const std::optional<Vec3> place = standing_place(scene, middle + aside);
        if (place && std::ranges::none_of(places, [&](Vec3 other) {
                return length_squared(other - *place) < square(apart);
            })) {
            places.push_back(*place);
        }
    }
    return places;
}

}  // namespace

Workload make_workload(const Scene& scene, const Gathering& gathering, std::size_t ticks) {
    Workload workload{scene, starting_places(scene, gathering)};
    workload.commands.assign(ticks, std::vector<Command>(workload.starts.size()));
    const float dt = scene.tick_seconds();
    for (std::size_t player = 0; player < workload.starts.size(); ++player) {
        Random random{player};
        const bool runs = player % 2 == 0;
        const float speed = runs ? scene.tuning.move.run_speed : scene.tuning.move.walk_speed;
        // Circles keep everyone within 12 m of its start, with no help from the outcome.
        const float radius = random.between(2, 6);
        const float side = random.chance(0.5F) ? 1.0F : -1.0F;
        const float turn = side * speed / radius * dt / static_cast<float>(radians_per_degree);
        float yaw = random.between(-180, 180);
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            Command& command = workload.commands[tick][player];
            yaw = wrapped(yaw + turn);
            command = make_command(0, 1, yaw, 5, runs ? bit(Button::run) : 0);
            const auto press_if = [&](bool wanted, Button button) {
                command.pressed |= wanted ? bit(button) : 0;
            };
            press_if(tick == 0, player % 4 < 2 ? Button::weapon1 : Button::weapon2);
            press_if(random.chance(dt / 5), Button::jump);
            press_if(random.chance(dt / 5), Button::attack);
        }
    }
    return workload;
}

}  // namespace footfall::bench
