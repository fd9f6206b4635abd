#include "tools/lib/explore/variants.hpp"

#include <cmath>

#include "sim/math/random.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::explore {
namespace {

/// A larger integer is taken to be a tick or a score, which would make every visit a new one.
constexpr std::uint32_t largest_count = 16;
constexpr float prop_square = 1.5F;
constexpr float pushing_distance = 2;

void stir(std::uint64_t& hash, std::uint64_t value) {
    hash = Random{hash, value, 0}.next();
}

void stir_fields(std::uint64_t& hash, const Layout& layout, ConstRow row) {
    for (const DeclaredField& field : layout.fields) {
        const bool refers =
            field.type == DeclaredType::player || field.type == DeclaredType::entity;
        if (refers || field.type == DeclaredType::boolean || field.type == DeclaredType::integer) {
            for (const std::uint32_t word : row.subspan(field.first_word, field.words())) {
                stir(hash, std::min(word, refers ? 1 : largest_count));
            }
        }
    }
}

}  // namespace

std::uint64_t game_variant(const Scene& scene, const World& world, const Player& player) {
    std::uint64_t hash = 0;
    if (!scene.script) {
        return hash;
    }
    const Declarations& declared = scene.declared();
    stir_fields(hash, declared.match, world.game.match);
    stir_fields(hash, declared.player, player_row(world.game, declared, player.id));
    for (const Rows& kind : world.game.entities) {
        stir(hash, kind.size());
    }
    for (const PlatformOrder& order : world.platform_orders) {
        stir(hash, order.platform);
        stir(hash, order.waypoint * 4ULL + static_cast<unsigned>(order.motion));
    }
    for (const std::uint32_t word :
         {std::uint32_t{player.player_class}, player.forbidden_states[0],
          player.forbidden_states[1], player.weapon_changes[0], player.weapon_changes[1]}) {
        stir(hash, word);
    }
    return hash;
}

std::uint64_t prop_variant(const Scene& scene, const World& world, const Player& player) {
    for (std::size_t i = 0; i < world.props.size(); ++i) {
        const Vec3 place = world.props[i].position;
        if (world.props[i].asleep ||
            length_squared(place - player.position) > square(pushing_distance) ||
            length_squared(place - scene.level->props[i].position) < square(prop_square / 2)) {
            continue;
        }
        std::uint64_t hash = i + 1;
        for (const float metres : {place.x, place.y, place.z}) {
            stir(hash, static_cast<std::uint64_t>(
                           static_cast<std::int64_t>(std::floor(metres / prop_square))));
        }
        return hash;
    }
    return 0;
}

}  // namespace footfall::explore
