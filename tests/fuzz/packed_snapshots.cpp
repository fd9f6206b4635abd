// The records of successive packed snapshots, through to prediction and the view.

#include "proto/link/terms.hpp"
#include "tests/network/direct.hpp"
#include "tests/network/test_network.hpp"

namespace {

using namespace footfall;

constexpr const char* script = R"(
    state.match { many = { "int", count = 200 }, line = "text", place = "vec3" }
    state.player { ready = "bool", speed = { "number", visible = "owner" }, holds = "entity" }
    state.entity("flag", { owner = "player", plan = { "text", visible = "team" } })
    local said = event("said", { lines = { "text", length = 512, count = 2 } })
    class("scout", { ["move.run_speed"] = 8 })
    move("glide", { button = "jump", update = function(p) p:steer(p.speed) said {} end })
)";

void play_in(const Scene& scene, const std::uint8_t* data, std::size_t size) {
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
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Scene plain = test::scene_of(test::brawl_room());
    static const Scene scripted = test::scripted(script, plain);
    play_in(plain, data, size);
    play_in(scripted, data, size);
    return 0;
}
