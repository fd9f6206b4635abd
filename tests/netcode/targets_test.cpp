// The netcode's promises in figures. Each has a short form, and a long one in the suite "full".

#include <cstdlib>
#include <numeric>

#include "tests/netcode/common.hpp"
#include "tests/network/faults.hpp"

namespace footfall::test {
namespace {

void play_alone(Time duration) {
    for (const Time trip : {Time{0ms}, Time{200ms}}) {
        TestNetwork network{{.scene = scene_of(playground_level())}};
        Guest& guest = network.join({.behavior = bots::Behavior::mixed, .link = round_trip(trip)});
        network.run(duration);
        const client::ClientStats stats = guest.client().stats();
        MESSAGE("round trip ", trip / 1ms, " ms: ", stats.corrections, " corrections in ",
                stats.snapshots, " snapshots, with ", guest.events.size(), " events");
        CHECK(guest.client().predicting());
        CHECK(stats.corrections == 0);
        CHECK(count_of(guest.events, EventType::jump) > 0);
    }
}

void play_in_a_storm(int bots, Time duration) {
    TestNetwork network{{.scene = scene_of(playground_level())}};
    const auto guests =
        add_crowd(network, bots, {.behavior = bots::Behavior::mixed, .link = storm});
    network.run(duration);
    for (Guest* guest : guests) {
        guest->bot.reset();
    }
    const std::uint64_t until = network.world().tick;
    network.run(3s);

    std::uint64_t presses = 0;
    client::ClientStats total;
    for (Guest* guest : guests) {
        REQUIRE(guest->playing());
        CHECK(network.presses[guest->id()] == guest->presses);
        CHECK(check_events(network, *guest, until) == "");
        presses += std::accumulate(guest->presses.begin(), guest->presses.end(), 0ULL);
        const client::ClientStats stats = guest->client().stats();
        total.snapshots += stats.snapshots;
        total.corrections += stats.corrections;
        total.bytes_down += stats.bytes_down;
        total.bytes_up += stats.bytes_up;
        CHECK(stats.bad_payloads == 0);
    }
    const auto milliseconds = static_cast<std::uint64_t>(network.now() / 1ms * bots);
    MESSAGE(presses, " presses, ", network.events.size(), " events, ",
            network.session().stats().late_commands, " late commands, ", total.corrections,
            " corrections in ", total.snapshots, " snapshots; ",
            total.bytes_down * 8 / milliseconds, " kbit/s down, ",
            total.bytes_up * 8 / milliseconds, " up");
    CHECK(presses > static_cast<std::uint64_t>(bots));
    CHECK(network.finish_and_verify() == "");
}

void measure_bandwidth(Time trip, Time duration) {
    TestNetwork network{{.scene = scene_of(playground_level())}};
    const auto guests =
        add_crowd(network, 64, {.behavior = bots::Behavior::wander, .link = round_trip(trip)});
    network.run(1s);
    const server::SessionStats start = network.session().stats();
    std::vector<client::ClientStats> starts;
    starts.reserve(guests.size());
    for (Guest* guest : guests) {
        starts.push_back(guest->client().stats());
    }
    network.run(duration);

    const server::SessionStats end = network.session().stats();
    const std::uint64_t records = end.packed_players - start.packed_players;
    const double bytes = static_cast<double>(end.packed_player_bits - start.packed_player_bits) /
                         8 / static_cast<double>(records);
    const auto kbit_s = [&](std::uint64_t count) {
        return static_cast<double>(count) * 8 / static_cast<double>(duration / 1ms);
    };
    double most_down = 0;
    double most_up = 0;
    for (std::size_t i = 0; i < guests.size(); ++i) {
        const client::ClientStats stats = guests[i]->client().stats();
        most_down = std::max(most_down, kbit_s(stats.bytes_down - starts[i].bytes_down));
        most_up = std::max(most_up, kbit_s(stats.bytes_up - starts[i].bytes_up));
    }
    MESSAGE("round trip ", trip / 1ms, " ms: ", bytes, " bytes a player; at most ", most_down,
            " kbit/s down and ", most_up, " up");
    CHECK(records == 64 * (end.snapshots - start.snapshots));
    CHECK(end.snapshots - start.snapshots == 64 * 30 * (duration / 1s));
    CHECK(bytes <= 10);
    CHECK(most_down <= 200);
    CHECK(most_up <= 40);
}

void check_seeds(std::uint64_t first, std::uint64_t last) {
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        INFO("to repeat this, set FOOTFALL_FAULT_SEED=", seed);
        CHECK(simulate_faults(seed) == "");
    }
}

}  // namespace

TEST_CASE("a lone predicting bot is never corrected") {
    play_alone(60s);
}

TEST_CASE("a bad connection loses and doubles nothing") {
    play_in_a_storm(12, 15s);
}

TEST_CASE("a moving player costs at most 10 bytes a snapshot") {
    measure_bandwidth(0ms, 2s);
}

TEST_CASE("simulated faults break no promise") {
    if (const char* text = std::getenv("FOOTFALL_FAULT_SEED")) {
        char* rest = nullptr;
        const std::uint64_t first = std::strtoull(text, &rest, 10);
        check_seeds(first, *rest == '-' ? std::strtoull(rest + 1, nullptr, 10) : first);
    } else {
        check_seeds(1, 12);
    }
}

TEST_SUITE("full" * doctest::skip()) {
    TEST_CASE("alone for 10 minutes") {
        play_alone(10min);
    }

    TEST_CASE("storm of 64 bots for 10 minutes") {
        play_in_a_storm(64, 10min);
    }

    TEST_CASE("bandwidth of 64 bots for a minute") {
        for (const Time trip : {Time{0ms}, Time{50ms}, Time{150ms}}) {
            measure_bandwidth(trip, 1min);
        }
    }

    TEST_CASE("faults from 1000 seeds") {
        check_seeds(1, 1000);
    }
}

}  // namespace footfall::test
