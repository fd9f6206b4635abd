// What a later version may send, which this one must pass over.

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "proto/snapshot/event_record.hpp"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

/// A table whose one field is a table, in a place that version 1 does not have.
Payload later_message() {
    flatbuffers::FlatBufferBuilder builder;
    const auto inner = wire::CreateName(builder, 1, builder.CreateString("later"));
    const flatbuffers::uoffset_t start = builder.StartTable();
    builder.AddOffset(flatbuffers::FieldIndexToOffset(40), inner);
    builder.Finish(flatbuffers::Offset<void>{builder.EndTable(start)});
    return Payload{flat::bytes_of(builder)};
}

}  // namespace

TEST_CASE("both ends ignore a message that they do not know") {
    server::Session session{server::host_scene(scene_of(open_field())), 1, {}};
    session.connect(1, {.client_id = 1});
    session.receive(1, later_message().bytes(), {});
    CHECK(session.stats().bad_payloads == 0);

    client::ClientProtocol client{{}};
    client.receive(later_message().bytes(), {});
    CHECK(client.stats().bad_payloads == 0);
}

TEST_CASE(
    "a client that asks for a later format is welcomed, and enters once it asks for another") {
    server::Session session{server::host_scene(scene_of(open_field())), 1, {}};
    int welcomes = 0;
    SinkOf sink{[&](auto, Bytes payload) {
        welcomes += wire::GetServerPacket(payload.data())->welcome() != nullptr ? 1 : 0;
    }};
    session.connect(1, {.client_id = 1});
    session.receive(1, Payload{encode({.hello = true, .format = 2}, 1)}.bytes(), {});
    session.tick({}, sink);
    CHECK(welcomes == 1);
    CHECK(session.world().players.empty());
    session.receive(1, Payload{encode({.hello = true}, 2)}.bytes(), {});
    session.tick({}, sink);
    CHECK(session.world().players.size() == 1);
}

TEST_CASE("an unknown event is counted and passed over, and bits after the records are ignored") {
    snapshot::BitWriter out;
    snapshot::HeaderCoder headers;
    for (const EventType type : {static_cast<EventType>(100), EventType::jump}) {
        headers.write(out, {snapshot::Kind::event});
        snapshot::write_event(out, {1, {.type = type}}, 2);
    }
    snapshot::HeaderCoder::write_end(out);
    out.write(0xFFFF, 16);

    const Scene scene = scene_of(open_field());
    client::Replica replica{scene, 2, snapshot::latest_dialect};
    CHECK(replica.read(2, 0, out.bytes()) == client::Reading::whole);
    CHECK(replica.next_event() == 2);
    REQUIRE(replica.events().events().size() == 1);
    CHECK(replica.events().events()[0] == snapshot::TimedEvent{1, {.type = EventType::jump}});
}

TEST_CASE("typed records of unknown types are skipped, as are new bits at the end of a known one") {
    Random random{5};
    snapshot::BitWriter out;
    snapshot::HeaderCoder headers;
    const auto add_typed = [&](snapshot::RecordHeader header, snapshot::BitWriter body) {
        for (std::uint32_t count = random.below(300); count > 0; --count) {
            body.write_flag(random.chance(0.5F));
        }
        headers.write(out, header);
        snapshot::write_typed_body(out, body);
    };
    for (std::size_t kind = snapshot::kind_count; kind < 6 + 128; ++kind) {
        add_typed({static_cast<snapshot::Kind>(kind), 3, 16382}, {});
        add_typed({static_cast<snapshot::Kind>(kind), 3, 16383}, {});
    }
    snapshot::BitWriter piece;
    snapshot::write_piece(piece, {.name = "hello"});
    add_typed({snapshot::Kind::message}, piece);
    headers.write(out, {snapshot::Kind::event});
    snapshot::write_event(out, {1, {.type = EventType::jump}}, 2);
    snapshot::HeaderCoder::write_end(out);

    const Scene scene = scene_of(open_field());
    client::Replica replica{scene, 2, snapshot::latest_dialect};
    CHECK(replica.read(2, 0, out.bytes().first(out.bytes().size() / 2)) ==
          client::Reading::malformed);
    CHECK(replica.read(2, 0, out.bytes()) == client::Reading::whole);
    CHECK(replica.next_event() == 1);
    replica.inbox().publish();
    REQUIRE(replica.inbox().messages().size() == 1);
    CHECK(replica.inbox().messages()[0].name == "hello");
}

TEST_CASE("a later client's hello and messages are read past their new fields") {
    flatbuffers::FlatBufferBuilder builder;
    const auto name = builder.CreateString("chat");
    const auto later = wire::CreateName(builder, 1, name);
    const flatbuffers::voffset_t unknown = flatbuffers::FieldIndexToOffset(30);
    wire::HelloBuilder hello{builder};
    hello.add_ready(true);
    hello.add_extension(9);
    builder.AddOffset(unknown, later);
    const auto greeting = hello.Finish();
    wire::MessageBuilder message{builder};
    message.add_name(name);
    builder.AddOffset(unknown, later);
    const auto messages = builder.CreateVector(std::vector{message.Finish()});
    wire::ClientPacketBuilder packet{builder};
    packet.add_hello(greeting);
    packet.add_messages(messages);
    builder.AddOffset(unknown, later);
    builder.Finish(packet.Finish());

    std::size_t played = 0;
    server::Session session{
        server::host_scene(scene_of(open_field())),
        1,
        {.record = [&](const server::PlayedTick& tick) { played += tick.input.messages.size(); }}};
    int extension = 0;
    SinkOf sink{[&](auto, Bytes payload) {
        if (const wire::Welcome* welcome = wire::GetServerPacket(payload.data())->welcome()) {
            extension = welcome->extension();
        }
    }};
    session.connect(1, {.client_id = 1});
    for (int tick = 0; tick < 3; ++tick) {
        session.receive(1, Payload{flat::bytes_of(builder)}.bytes(), {});
        session.tick({}, sink);
    }
    CHECK(extension == 1);
    CHECK(played == 1);
    CHECK(session.stats().bad_payloads == 0);
}

}  // namespace footfall::test
