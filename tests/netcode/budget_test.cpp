#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

/// About 330 kbit/s of news for each client, at little cost to the test.
constexpr const char* chatter = R"(
local match = state.match { noise = { "int", count = 500 } }
function on.tick()
  if now() % 2 == 0 then
    for i = 1, 500 do match.noise[i] = random(1 << 14) end
  end
end
)";

struct Listener {
    explicit Listener(const Link& link) : guest{network.join({.link = link})} { network.run(1s); }

    std::uint32_t budget() const { return network.connection_of(guest).budget_kbit_s; }

    /// Of what arrives over some seconds.
    double kbit_s_over(std::chrono::seconds time) {
        const std::uint64_t before = guest.client().stats().bytes_down;
        network.run(time);
        return static_cast<double>(guest.client().stats().bytes_down - before) / 125 /
               static_cast<double>(time.count());
    }

    TestNetwork network{{.scene = scripted(chatter)}};
    Guest& guest;
};

}  // namespace

TEST_CASE(
    "a budget backs off until a narrow link has a short queue, and recovers when that widens") {
    Listener on{round_trip(40ms)};
    const double wanted = on.kbit_s_over(1s);
    REQUIRE(wanted > 300);
    CHECK(on.budget() == 512);

    // Sent all that it wants, the client would be a whole second behind, and lose a third.
    on.guest.down.kbit_s = 200;
    on.network.run(8s);
    float worst_round_trip = 0;
    on.guest.on_frame = [&] {
        worst_round_trip =
            std::max(worst_round_trip, on.network.connection_of(on.guest).round_trip_ms);
    };
    CHECK(on.kbit_s_over(20s) > 140);
    CHECK(worst_round_trip < 400);
    CHECK(on.network.connection_of(on.guest).loss_down < 0.02F);

    on.guest.down.kbit_s = 0;
    on.network.run(9s);
    CHECK(on.budget() == 512);
    CHECK(on.kbit_s_over(1s) > 0.9 * wanted);
}

TEST_CASE(
    "a budget backs off under heavy loss, though never below a quarter, and not under light") {
    Listener on{{.latency = 30ms, .jitter = 20ms, .loss = 0.02F}};
    CHECK(on.kbit_s_over(5s) > 290);
    on.guest.down.loss = 0.5F;
    on.network.run(5s);
    CHECK(on.budget() == 128);
}

TEST_CASE("a route that has become longer for good stops counting as congestion") {
    Listener on{round_trip(20ms)};
    on.guest.use(round_trip(200ms));
    on.network.run(4s);
    CHECK(on.budget() < 256);
    on.network.run(26s);
    CHECK(on.budget() == 512);
}

}  // namespace footfall::test
