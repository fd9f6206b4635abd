#include "proto/recording/difference.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "proto/recording/script_difference.hpp"

namespace footfall::recording {
namespace {

/// How a kind of entity is named, and matched with its like in another world.
struct Identity {
    std::string_view entity;
    std::uint32_t id = 0;
    PlayerId player = 0;
};

Identity identify(const Player& player, std::uint32_t /*number*/) {
    return {"player", player.id, player.id};
}

Identity identify(const Projectile& projectile, std::uint32_t /*number*/) {
    return {"projectile", projectile.id, projectile.owner};
}

Identity identify(const Prop& /*prop*/, std::uint32_t number) {
    return {"prop", number};
}

Identity identify(const PlatformOrder& order, std::uint32_t /*number*/) {
    return {"platform_order", order.platform + 1};
}

Identity identify(const Event& event, std::uint32_t number) {
    return {"event", number, event.player};
}

Difference difference_in(const Identity& identity, const Field& field, const Words& expected,
                         const Words& actual) {
    Difference difference{identity.entity, identity.id, identity.player, field};
    assert(field.words <= difference.expected.size());
    std::copy_n(&expected[field.first_word], field.words, difference.expected.begin());
    std::copy_n(&actual[field.first_word], field.words, difference.actual.begin());
    return difference;
}

template <class Entity>
void compare_entities(const std::vector<Entity>& expected, const std::vector<Entity>& actual,
                      std::size_t limit, std::vector<Difference>& found) {
    struct Pair {
        Identity identity;
        std::array<const Entity*, 2> sides{};
    };
    std::map<std::uint32_t, Pair> pairs;
    for (const std::size_t side : {1, 0}) {
        std::uint32_t number = 0;
        for (const Entity& entity : side == 0 ? expected : actual) {
            const Identity identity = identify(entity, ++number);
            pairs[identity.id].identity = identity;
            pairs[identity.id].sides[side] = &entity;
        }
    }
    for (const auto& [id, pair] : pairs) {
        if (found.size() >= limit) {
            return;
        }
        const auto [before, after] = pair.sides;
        if (before == nullptr || after == nullptr) {
            found.push_back(difference_in(pair.identity, {"present", FieldType::flag},
                                          {before != nullptr}, {after != nullptr}));
            continue;
        }
        const Words expected_words = to_words(*before);
        const Words actual_words = to_words(*after);
        for (const Field& field : fields_of<Entity>()) {
            const auto candidate =
                difference_in(pair.identity, field, expected_words, actual_words);
            // `script_differences` gives a script's move or event by its name.
            const bool scripted =
                field.type == FieldType::choice &&
                std::max(candidate.expected[0], candidate.actual[0]) >= field.choices.size();
            if (candidate.expected != candidate.actual && !scripted) {
                found.push_back(candidate);
            }
        }
    }
}

void compare_counters(const World& expected, const World& actual, std::vector<Difference>& found) {
    const auto compare = [&](std::string_view name, std::uint64_t before, std::uint64_t after) {
        if (before != after) {
            found.push_back(difference_in({"world"}, {name, FieldType::whole},
                                          {static_cast<std::uint32_t>(before)},
                                          {static_cast<std::uint32_t>(after)}));
        }
    };
    compare("seed", expected.seed, actual.seed);
    compare("next_player_id", expected.next_player_id, actual.next_player_id);
    compare("next_projectile_id", expected.next_projectile_id, actual.next_projectile_id);
    compare("npcs_made", expected.npcs_made, actual.npcs_made);
    compare("last_entity_id", expected.game.last_entity_id, actual.game.last_entity_id);
    compare("secret_seed", expected.game.secret_seed, actual.game.secret_seed);
}

template <class Entity>
void widen_drift(const Entity& expected, const Entity& actual, std::uint32_t number,
                 std::optional<Drift>& drift) {
    const float distance = length(actual.position - expected.position);
    if (distance > (drift ? drift->distance : 0.0F)) {
        const Field& field = *std::ranges::find(fields_of<Entity>(), "position", &Field::name);
        drift = {distance, difference_in(identify(expected, number), field, to_words(expected),
                                         to_words(actual))};
    }
}

}  // namespace

std::vector<Difference> differences(const World& expected, const World& actual, std::size_t limit,
                                    const Declarations& expected_script,
                                    const Declarations& actual_script) {
    std::vector<Difference> found =
        script_differences({expected, expected_script}, {actual, actual_script}, limit);
    compare_entities(expected.players, actual.players, limit, found);
    compare_entities(expected.projectiles, actual.projectiles, limit, found);
    compare_entities(expected.props, actual.props, limit, found);
    compare_entities(expected.platform_orders, actual.platform_orders, limit, found);
    compare_entities(expected.events, actual.events, limit, found);
    compare_counters(expected, actual, found);
    found.resize(std::min(found.size(), limit));
    return found;
}

std::optional<Drift> largest_drift(const World& expected, const World& actual) {
    std::optional<Drift> drift;
    for (const Player& player : expected.players) {
        if (const Player* other = find_player(actual, player.id)) {
            widen_drift(player, *other, 0, drift);
        }
    }
    for (std::uint32_t i = 0; i < std::min(expected.props.size(), actual.props.size()); ++i) {
        widen_drift(expected.props[i], actual.props[i], i + 1, drift);
    }
    return drift;
}

}  // namespace footfall::recording
