// Payloads from an authenticated client, with a tick after each.

#include "tests/network/direct.hpp"
#include "tests/network/test_network.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    static const auto hosted = server::host_scene(test::scene_of(test::brawl_room()));
    server::Session session{hosted, 1, {}};
    test::SinkOf sink;
    transport::Time now{};
    session.connect(1, {.client_id = 1, .name = "fuzz"});
    for (const test::Payload& payload : test::split_payloads({data, size})) {
        session.receive(1, payload.bytes(), now);
        session.tick(now += test::tick_time, sink);
    }
    return 0;
}
