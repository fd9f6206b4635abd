#pragma once

#include <doctest/doctest.h>

#include "sim/playground/playground.hpp"
#include "tests/network/test_network.hpp"

namespace footfall::test {

inline constexpr Command run_forward{.forward = 10000, .held = bit(Button::run)};

constexpr Command press(Button button, Command held = {}) {
    held.pressed |= bit(button);
    return held;
}

constexpr Link round_trip(Time time) {
    return {.latency = time / 2};
}

/// 150 ms round trip, 30 ms of jitter each way, 10 % loss, 2 % duplicates and 2 % reordering.
inline constexpr Link storm{75ms, 30ms, 0.1F, 0.02F, 0.02F};

std::size_t count_of(const auto& events, EventType type) {
    return static_cast<std::size_t>(std::ranges::count_if(
        events, [&](const snapshot::TimedEvent& timed) { return timed.event.type == type; }));
}

inline Avatar seen_by(Guest& guest, PlayerId id) {
    const std::vector<Avatar>& players = guest.client().view().players;
    const auto found = std::ranges::find(players, id, &Avatar::id);
    REQUIRE(found != players.end());
    return *found;
}

inline void wait_for_all(TestNetwork& network, const std::vector<Guest*>& guests) {
    REQUIRE(network.run_until([&] { return std::ranges::all_of(guests, &Guest::playing); }));
}

inline std::vector<Guest*> add_crowd(TestNetwork& network, int count, const GuestOptions& options) {
    std::vector<Guest*> guests(count);
    std::ranges::generate(guests, [&] { return &network.add(options); });
    wait_for_all(network, guests);
    return guests;
}

}  // namespace footfall::test
