#include "sim/rules/moves/scripted.hpp"

namespace footfall {
namespace {

constexpr auto scripted_parents = std::to_array({Parent::none, Parent::ground, Parent::air});

/// `shape` is the parent times 8, and a bit for each of `free`, `attacks` and `coasts`.
constexpr StateRules rules_of_shape(std::size_t shape) {
    StateRules rules{{.parent = scripted_parents.at(shape / 8),
                      .free = (shape & 4U) != 0,
                      .attacks = (shape & 2U) != 0,
                      .coasts = (shape & 1U) != 0}};
    rules.update = [](Player& player, const TickContext& tick) {
        return run_scripted(player.state, MoveStep::update, player, tick);
    };
    rules.review = [](const Player& player, const TickContext& tick) {
        return run_scripted(player.state, MoveStep::review, player, tick);
    };
    rules.height = [](const Player& player, const Tuning& tuning) {
        const float height = traits_of(player.state, tuning).height;
        return height > 0 ? height : tuning.capsule.height - player.tuck;
    };
    rules.shielded = [](const Player& player, const Tuning& tuning) {
        return traits_of(player.state, tuning).shielded;
    };
    return rules;
}

}  // namespace

const StateRules& scripted_rules(const MoveTraits& traits) {
    static constexpr auto by_shape = [] {
        std::array<StateRules, 8 * scripted_parents.size()> all;
        for (std::size_t shape = 0; shape < all.size(); ++shape) {
            all.at(shape) = rules_of_shape(shape);
        }
        return all;
    }();
    return by_shape.at(8 * static_cast<std::size_t>(traits.parent) + (traits.free ? 4 : 0) +
                       (traits.attacks ? 2 : 0) + (traits.coasts ? 1 : 0));
}

}  // namespace footfall
