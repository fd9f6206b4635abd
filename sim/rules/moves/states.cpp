#include "sim/state/states.hpp"

#include <algorithm>
#include <vector>

#include "sim/rules/moves/scripted.hpp"

namespace footfall {

#define DECLARE_RULES(name, ...) extern const StateRules name##_rules;
FOOTFALL_STATES(DECLARE_RULES)
#undef DECLARE_RULES

const StateRules& rules_of(State state) {
#define RULES(name, ...) &name##_rules,
    static constexpr std::array in_enum_order{FOOTFALL_STATES(RULES)};
#undef RULES
    return is_scripted(state) ? scripted_rules({})
                              : *in_enum_order[static_cast<std::size_t>(state)];
}

const StateRules& rules_of(State state, const Tuning& tuning) {
    return is_scripted(state) ? scripted_rules(traits_of(state, tuning)) : rules_of(state);
}

std::span<const State> starting_states() {
    static const std::vector<State> by_priority = [] {
        using enum State;
        std::vector<State> states{FOOTFALL_STATES(FOOTFALL_ENUMERATOR)};
        std::erase_if(states, [](State state) { return rules_of(state).starts == nullptr; });
        std::ranges::stable_sort(states, std::greater{},
                                 [](State state) { return rules_of(state).priority; });
        return states;
    }();
    return by_priority;
}

}  // namespace footfall
