// The records of successive packed snapshots, through to prediction and the view.

#include "proto/link/terms.hpp"
#include "tests/network/direct.hpp"
#include "tests/network/test_network.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    static const Scene scene = test::scene_of(test::brawl_room());
    const client::ClientOptions options;
    client::Outbox outbox;
    client::ClientMatch play{scene, {.tick_rate = scene.tick_rate, .interval = 2}, options, outbox};
    std::uint64_t tick = 1000;
    for (const test::Payload& payload : test::split_payloads({data, size})) {
        const double now = static_cast<double>(tick += 2) / scene.tick_rate;
        play.receive({.tick = tick,
                      .player = 1,
                      .early = link::not_timed,
                      .first_event = play.replica().next_event(),
                      .packed = payload.bytes()});
        outbox.set_input({.forward = 10000, .pressed = static_cast<std::uint8_t>(tick * 37)});
        play.update(now, 0.02);
        play.view();
    }
    return 0;
}
