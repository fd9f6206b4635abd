#include "sim/state/states.hpp"

#include "sim/rules/moves/state_rules.hpp"

namespace footfall {

extern const StateRules idle_rules, rest_rules, walk_rules, run_rules, slide_rules, roll_rules,
    crouch_rules, land_rules, jump_rules, fall_rules, hit_rules, dead_rules, wall_grab_rules,
    wall_jump_rules;

const StateRules& rules_of(State state) {
    static constexpr std::array in_enum_order{
        &idle_rules, &rest_rules,   &walk_rules,      &run_rules,      &slide_rules,
        &roll_rules, &crouch_rules, &land_rules,      &jump_rules,     &fall_rules,
        &hit_rules,  &dead_rules,   &wall_grab_rules, &wall_jump_rules};
    static_assert(in_enum_order.size() == state_names.size());
    return *in_enum_order[static_cast<std::size_t>(state)];
}

std::span<const State> starting_states() {
    static constexpr std::array by_priority{State::roll, State::jump, State::slide,
                                            State::wall_jump, State::wall_grab};
    return by_priority;
}

}  // namespace footfall
