// Payloads from an authenticated server, with a frame after each.

#include "tests/network/direct.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    client::ClientProtocol client{{}};
    transport::Time now{};
    for (const test::Payload& payload : test::split_payloads({data, size})) {
        client.receive(payload.bytes(), now);
        client.set_input({.forward = 10000, .pressed = 0xFE, .held = 1});
        client.update(now += test::tick_time);
        if (client::ClientMatch* play = client.match()) {
            play->view();
        }
    }
    return 0;
}
