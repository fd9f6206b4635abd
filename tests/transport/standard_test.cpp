// These read the bytes with libsodium alone, at the offsets that netcode 1.02 gives.

#include <doctest/doctest.h>
#include <sodium.h>

#include "proto/transport/packet.hpp"
#include "proto/transport/replay_window.hpp"
#include "tests/transport/echo_server.hpp"

namespace footfall::test {
namespace {

Datagram part(Bytes bytes, std::size_t offset, std::size_t size) {
    const Bytes slice = bytes.subspan(offset, size);
    return {slice.begin(), slice.end()};
}

Datagram joined(Datagram first, const Datagram& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const Datagram version_and_protocol{'N', 'E', 'T', 'C', 'O', 'D', 'E', ' ', '1', '.', '0',
                                    '2', 0,   1,   0,   0,   'L', 'L', 'A', 'F', 'F'};

}  // namespace

TEST_CASE("a token has the standard's layout") {
    const Key key = random_key();
    const Grant grant{{0x0807060504030201, "s", "pq", Role::spectator},
                      {at("1.2.3.4:258"), at("[102::304]:5")},
                      0x1000,
                      0x20,
                      9};
    const auto token = write_token(mint_token(grant, key).value());
    CHECK(part(token, 0, 21) == version_and_protocol);
    CHECK(part(token, 21, 16) == Datagram{0, 0x10, 0, 0, 0, 0, 0, 0, 0x20, 0x10, 0, 0, 0, 0, 0, 0});
    const Datagram terms{9, 0, 0, 0, 2, 0, 0, 0, 1, 1, 2, 3, 4, 2, 1, 2, 2,
                         1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 3, 5, 0};
    CHECK(part(token, 1085, terms.size()) == terms);

    Datagram plain(1008);
    const Datagram associated = joined(version_and_protocol, part(token, 29, 8));
    REQUIRE(crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, &token[61],
                                                       1024, associated.data(), associated.size(),
                                                       &token[37], key.data()) == 0);
    CHECK(part(plain, 0, 8) == Datagram{1, 2, 3, 4, 5, 6, 7, 8});
    CHECK(part(plain, 8, terms.size() + 64) == part(token, 1085, terms.size() + 64));
    CHECK(part(plain, 8 + terms.size() + 64, 8) == Datagram{1, 1, 1, 's', 2, 'p', 'q', 0});
}

TEST_CASE("a packet has the standard's layout") {
    const Key key = random_key();
    Tray tray;
    send_packet({PacketType::payload, 1000, Datagram{42}}, key, {}, tray);
    const Datagram& packet = tray.sent.back().second;
    REQUIRE(packet.size() == 3 + 1 + 16);
    CHECK(part(packet, 0, 3) == Datagram{0x25, 0xE8, 0x03});
    const Datagram associated = joined(version_and_protocol, {0x25});
    const Datagram nonce{0, 0, 0, 0, 0xE8, 0x03, 0, 0, 0, 0, 0, 0};
    std::uint8_t plain = 0;
    CHECK(crypto_aead_chacha20poly1305_ietf_decrypt(&plain, nullptr, nullptr, &packet[3], 17,
                                                    associated.data(), associated.size(),
                                                    nonce.data(), key.data()) == 0);
    CHECK(plain == 42);
}

TEST_CASE("a path probe has its client index in the clear, after the sequence number") {
    Tray tray;
    send_packet({PacketType::path_probe, 5, Datagram(16), 0x0102}, random_key(), {}, tray);
    send_packet({PacketType::path_challenge, 5, Datagram(8)}, random_key(), {}, tray);
    CHECK(part(tray.sent[0].second, 0, 6) == Datagram{0x17, 5, 2, 1, 0, 0});
    CHECK(tray.sent[0].second.size() == 6 + 16 + 16);
    CHECK(part(tray.sent[1].second, 0, 2) == Datagram{0x18, 5});
    CHECK(tray.sent[1].second.size() == 2 + 8 + 16);
}

TEST_CASE("reasons keep their numbers, and a later server's reads as none") {
    std::string names;
    for (std::uint64_t number = 0; number < transport::reason_kinds; ++number) {
        const Reason reason = reason_in((128 + number) << 56U | 9U);
        CHECK((server_sequence(9, reason) >> 56U) == 128 + number);
        names.append(name_of(reason)).append(" ");
    }
    CHECK(names ==
          "none session_full server_full draining other_version bad_identity shutdown timed_out "
          "left misbehaved replaced session_failed match_over kicked ended_by_backend "
          "no_such_session already_connected reloaded ");
    CHECK(reason_in(0xFFULL << 56U) == Reason::none);
    CHECK(reason_in(1ULL << 56U) == Reason::none);
}

TEST_CASE("a token is read back from its bytes or from base64 and a broken one is refused") {
    EchoServer net;
    const ConnectToken token = net.token(net.grant(1));
    const auto bytes = write_token(token);
    const std::string text = to_base64(token) + "\r\n";
    CHECK(write_token(read_token(bytes).value()) == bytes);
    CHECK(write_token(read_token(Datagram{text.begin(), text.end()}).value()) == bytes);

    CHECK(!read_token(part(bytes, 0, 2047)));
    CHECK(!read_token({}));
    // The version, the time it was made, the number of servers twice, and an address's type.
    for (const auto& [offset, value] :
         {std::pair{11, 3}, {28, 1}, {1089, 0}, {1089, 33}, {1093, 3}}) {
        auto broken = bytes;
        broken.at(offset) = static_cast<std::uint8_t>(value);
        CHECK(!read_token(broken));
    }
}

TEST_CASE("the replay window takes each of the last 256 numbers once") {
    for (const std::uint64_t newest : {std::uint64_t{256}, std::uint64_t{65'600}, UINT64_MAX}) {
        ReplayWindow window;
        CHECK(!window.seen(0));
        window.mark(newest - 1);
        CHECK(!window.seen(newest));
        window.mark(newest);
        CHECK(window.seen(newest));
        CHECK(window.seen(newest - 1));
        CHECK(!window.seen(newest - 255));
        CHECK(window.seen(newest - 256));
        window.mark(newest - 255);
        CHECK(window.seen(newest - 255));
    }
}

}  // namespace footfall::test
