// Datagrams to the transport's server and client, both as they come and sealed with the right keys.
// An input is a series of steps: an action, a 16-bit size and that many bytes.

#include <cassert>

#include "proto/transport/crypto.hpp"
#include "proto/transport/packet.hpp"
#include "proto/transport/wire.hpp"
#include "tests/transport/echo_server.hpp"

namespace {

using namespace footfall::test;

enum Action : std::uint8_t { to_client = 1, sealed = 2, from_stranger = 4, then_wait = 8 };

/// Takes the bytes for a packet in the clear, and encrypts its body if its framing is right.
Datagram seal(Bytes clear, const Key& key) {
    Datagram datagram{clear.begin(), clear.end()};
    datagram.resize(clear.size() + tag_bytes);
    if (const auto packet = read_packet(datagram)) {
        Tray tray;
        send_packet({packet->type, packet->sequence,
                     packet->sealed.first(packet->sealed.size() - tag_bytes), packet->client_index},
                    key, {}, tray);
        return tray.sent[0].second;
    }
    return datagram;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    EchoServer net;
    const ConnectToken token = net.token(net.grant(1));
    Caller& caller = net.call(token);
    Caller& bystander = net.call(net.token(net.grant(2)));
    WireReader in{{data, size}};
    for (int steps = 0; steps < 32 && in.rest().size() >= 3; ++steps) {
        const auto action = in.number<std::uint8_t>();
        const std::size_t wanted = in.number<std::uint16_t>();
        const Bytes bytes = in.bytes(std::min(wanted, in.rest().size()));
        const bool downward = (action & to_client) != 0;
        const Key& key = downward ? token.terms.server_to_client : token.terms.client_to_server;
        const Datagram datagram =
            (action & sealed) != 0 ? seal(bytes, key) : Datagram{bytes.begin(), bytes.end()};
        if (downward) {
            caller.client.receive(net.server_address, datagram, net.now);
        } else {
            net.deliver((action & from_stranger) != 0 ? at("203.0.113.9:1") : caller.source,
                        datagram);
        }
        net.run((action & then_wait) != 0 ? Wires::step * (1 + (action >> 4) * 4) : 0ms);
    }
    net.run(3 * Wires::step);
    assert(net.moves == 0);
    assert(net.echoes(bystander));
    return 0;
}
