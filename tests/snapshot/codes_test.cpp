#include <doctest/doctest.h>

#include <string>

#include "proto/link/acks.hpp"
#include "proto/link/commands.hpp"
#include "proto/snapshot/record.hpp"
#include "sim/math/random.hpp"

namespace footfall::snapshot {
namespace {

/// The bits in the order in which they are read.
std::string spelled(const BitWriter& out) {
    std::string text;
    BitReader in{out.bytes()};
    while (text.size() < out.size()) {
        text += in.read_flag() ? '1' : '0';
    }
    return text;
}

std::string number(std::int32_t value, unsigned order) {
    BitWriter out;
    out.write_number(static_cast<std::uint32_t>(value), order);
    return spelled(out);
}

}  // namespace

TEST_CASE("numbers are coded as the protocol's page says") {
    CHECK(number(0, 3) == "0");
    CHECK(number(-1, 1) == "110");
    CHECK(number(1, 1) == "111");
    CHECK(number(-2, 1) == "10100");
    CHECK(number(5, 2) == "101101");

    BitWriter out;
    out.write_sized(5);
    CHECK(spelled(out) == "111000010");
}

TEST_CASE("any number comes back from any code, at any place in a word") {
    Random random{1};
    std::vector<std::uint32_t> values{0, 1, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF};
    while (values.size() < 300) {
        values.push_back(static_cast<std::uint32_t>(static_cast<std::int32_t>(random.next()) >>
                                                    random.below(32)));
    }
    for (unsigned order = 0; order <= 15; ++order) {
        BitWriter body;
        for (const std::uint32_t value : values) {
            body.write_number(value, order);
            body.write_sized(value);
        }
        BitWriter out;
        out.write(0, order);
        out.append(body, 0, body.size());
        BitReader in{out.bytes()};
        in.read(order);
        for (const std::uint32_t value : values) {
            CHECK(in.read_number(order) == value);
            CHECK(in.read_sized() == value);
        }
        CHECK(in.ok());
        in.read(8);
        CHECK(!in.ok());
    }
}

TEST_CASE("a number with no end is refused") {
    const std::array<std::uint8_t, 16> bytes{1};
    BitReader in{bytes};
    in.read_number(3);
    CHECK(!in.ok());
}

TEST_CASE("headers take the size that the packer reckons with") {
    const std::vector<RecordHeader> headers{
        {Kind::own, 0, 0},     {Kind::player, 3, 0},  {Kind::player, 3, 1},
        {Kind::player, 4, 2},  {Kind::player, 4, 9},  {Kind::flight, 0, 16383},
        {Kind::message, 0, 7}, {Kind::message, 0, 8}, {static_cast<Kind>(6 + 127), 15, 9}};
    BitWriter out;
    HeaderCoder writer;
    RecordHeader expected;
    for (const RecordHeader header : headers) {
        const std::size_t start = out.size();
        writer.write(out, header);
        CHECK(out.size() - start == HeaderCoder::size_of(header, expected));
        expected = HeaderCoder::after(header);
    }
    HeaderCoder::write_end(out);
    BitReader in{out.bytes()};
    HeaderCoder reader;
    for (const RecordHeader header : headers) {
        CHECK(reader.read(in) == header);
    }
    CHECK(!reader.read(in));
    CHECK(in.ok());
}

TEST_CASE("packed commands come back exactly, and the worst of them fit in a payload") {
    Random random{2};
    for (int trial = 0; trial < 100; ++trial) {
        const Dialect dialect = trial % 2 == 0 ? Dialect::first_release : Dialect::extended;
        std::vector<link::TimedCommand> sent(link::max_packet_commands);
        std::uint64_t tick = random.next() >> 20U;
        for (link::TimedCommand& entry : sent) {
            const auto any = [&] { return static_cast<std::int16_t>(random.next()); };
            const auto buttons = [&] { return static_cast<std::uint32_t>(random.next()); };
            entry = {tick += 1 + random.below(100'000),
                     {any(), any(), any(), any(), buttons(), buttons(),
                      static_cast<std::uint8_t>(any())}};
        }
        BitWriter out;
        link::write_commands(out, sent, dialect);
        CHECK(out.bytes().size() <= 1100);
        std::vector<link::TimedCommand> received;
        CHECK(link::read_commands(out.bytes(), sent[0].tick, dialect, received));
        if (dialect == Dialect::first_release) {
            for (link::TimedCommand& entry : sent) {
                entry.command.held &= 0x01U;
                entry.command.pressed &= 0xFEU;
            }
        } else {
            // Those that do not fit go in a later packet.
            REQUIRE(received.size() >= sent.size() / 2);
            sent.resize(received.size());
        }
        CHECK(received == sent);
        const auto cut = out.bytes().first(out.bytes().size() - 1);
        CHECK(!link::read_commands(cut, 0, dialect, received));
    }
}

TEST_CASE("acknowledgements work across the end of 32 bits") {
    link::AckWindow window;
    CHECK(window.merge(0xFFFF'FFFE, 0b1) == 0b1);
    CHECK(window.merge(1, 0b1) == 0b1);
    CHECK(window.merge(1, 0b1) == 0);
    CHECK(window.merge(0, 0b111) == 0b011);
    CHECK(window.newest() == 1);
    CHECK(window.bits() == 0b1111);
    CHECK(window.merge(0xFFFF'FF00, 0b1) == 0);

    for (std::uint32_t sequence = 2; sequence < 4000; ++sequence) {
        window.merge(sequence, sequence % 4 != 0 ? 1 : 0);
    }
    CHECK(window.loss() == doctest::Approx(0.25).epsilon(0.01));
}

}  // namespace footfall::snapshot
