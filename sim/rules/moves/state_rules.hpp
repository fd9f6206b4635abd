#pragma once

// A state is a struct of at most four floats and the functions below, of which it needs only
// `update`. `rules_for` turns them into its row in the list of states.
//
//   bool       starts(const S&, const Player&, const TickContext&)  takes over from another state
//   void       enter(S&, Player&, const TickContext&)   `player.state` is still the one it leaves
//   Transition update(S&, Player&, const TickContext&)  sets the velocity, before the capsule moves
//   Transition review(const S&, const Player&, const TickContext&)  after the capsule has moved
//   void       leave(const S&, Player&)
//   float      height(const S&, const Player&, const Tuning&)  of the capsule, if not standing
//   float      fastest_fall(const S&, const Tuning&)  if not the terminal speed
//   bool       shielded(const S&, const Player&, const Tuning&)  nothing hurts the player
//   Limbs      limbs(const S&, const Player&, const TickContext&)  what it holds, at the tick's end

#include <cstring>
#include <optional>

#include "sim/rules/moves/tick_context.hpp"

namespace footfall {

/// The next state, or nothing to stay.
using Transition = std::optional<State>;

constexpr Transition stay() {
    return std::nullopt;
}

/// Whose common rules apply; see parents.hpp.
enum class Parent : std::uint8_t { none, ground, air, cling };

struct StateTraits {
    Parent parent = Parent::none;
    bool free = false;         ///< A jump, slide or roll may start from it.
    bool attacks = true;       ///< The player may attack in it.
    bool coasts = false;       ///< A fall that follows it keeps its momentum.
    bool faces_target = true;  ///< A lock-on turns the player in it.
    int priority = 0;          ///< Of the states whose `starts` holds in a tick, the highest wins.
};

struct FootPlace {
    Vec3 ankle;
    bool planted = false;
};

/// Where a state puts the hands and the feet, in the world. A hand's weight eases up to this one.
struct Limbs {
    Hand left;
    Hand right;
    std::optional<std::array<FootPlace, 2>> feet;  ///< Left and right. Without, they walk or hang.
};

struct StateRules : StateTraits {
    bool (*starts)(const Player&, const TickContext&) = nullptr;
    void (*enter)(Player&, const TickContext&) = nullptr;
    Transition (*update)(Player&, const TickContext&) = nullptr;
    Transition (*review)(const Player&, const TickContext&) = nullptr;
    void (*leave)(Player&) = nullptr;
    float (*height)(const Player&, const Tuning&) = nullptr;
    float (*fastest_fall)(const Tuning&) = nullptr;
    bool (*shielded)(const Player&, const Tuning&) = nullptr;
    Limbs (*limbs)(const Player&, const TickContext&) = nullptr;
};

/// Of a built-in state. A script's move is given default traits.
const StateRules& rules_of(State state);

/// Of a built-in state, or of one of `tuning.moves`.
const StateRules& rules_of(State state, const Tuning& tuning);

/// Whether the player holds on to something, or is held, so that gravity does not act on it.
inline bool clings(const Avatar& player) {
    return !player.grounded && rules_of(player.state).parent == Parent::cling;
}

/// The states that have a `starts`, with the one that wins first.
std::span<const State> starting_states();

template <class S>
S load_state(const Player& player) {
    static_assert(sizeof(S) <= sizeof(player.state_data) && std::is_trivially_copyable_v<S>);
    S state;
    std::memcpy(static_cast<void*>(&state), player.state_data.data(), sizeof(S));
    return state;
}

template <class S>
void store_state(const S& state, Player& player) {
    if constexpr (!std::is_empty_v<S>) {
        std::memcpy(player.state_data.data(), &state, sizeof(S));
    }
}

template <class S>
constexpr StateRules rules_for(StateTraits traits) {
    StateRules rules{traits};
    rules.update = [](Player& player, const TickContext& tick) {
        S state = load_state<S>(player);
        const Transition next = update(state, player, tick);
        store_state(state, player);
        return next;
    };
    if constexpr (requires(S s, Player p, TickContext t) { starts(s, p, t); }) {
        rules.starts = [](const Player& p, const TickContext& t) { return starts(S{}, p, t); };
    }
    if constexpr (requires(S s, Player p, TickContext t) { enter(s, p, t); }) {
        rules.enter = [](Player& player, const TickContext& tick) {
            S state{};
            enter(state, player, tick);
            store_state(state, player);
        };
    }
    if constexpr (requires(S s, Player p, TickContext t) { review(s, p, t); }) {
        rules.review = [](const Player& p, const TickContext& t) {
            return review(load_state<S>(p), p, t);
        };
    }
    if constexpr (requires(S s, Player p) { leave(s, p); }) {
        rules.leave = [](Player& p) { leave(load_state<S>(p), p); };
    }
    if constexpr (requires(S s, Player p, Tuning t) { height(s, p, t); }) {
        rules.height = [](const Player& p, const Tuning& t) {
            return height(load_state<S>(p), p, t);
        };
    }
    if constexpr (requires(S s, Tuning t) { fastest_fall(s, t); }) {
        rules.fastest_fall = [](const Tuning& t) { return fastest_fall(S{}, t); };
    }
    if constexpr (requires(S s, Player p, Tuning t) { shielded(s, p, t); }) {
        rules.shielded = [](const Player& p, const Tuning& t) {
            return shielded(load_state<S>(p), p, t);
        };
    }
    if constexpr (requires(S s, Player p, TickContext t) { limbs(s, p, t); }) {
        rules.limbs = [](const Player& p, const TickContext& t) {
            return limbs(load_state<S>(p), p, t);
        };
    }
    return rules;
}

}  // namespace footfall
