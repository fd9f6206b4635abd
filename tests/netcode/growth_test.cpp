// What a later version may send, which version 1 must pass over.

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
    for (const EventType type : {static_cast<EventType>(200), EventType::jump}) {
        headers.write(out, {snapshot::Kind::event});
        snapshot::write_event(out, {1, {.type = type}}, 2);
    }
    snapshot::HeaderCoder::write_end(out);
    out.write(0xFFFF, 16);

    const Scene scene = scene_of(open_field());
    client::Replica replica{scene, 2};
    CHECK(replica.read(2, 0, out.bytes()) == client::Reading::whole);
    CHECK(replica.next_event() == 2);
    std::vector<snapshot::TimedEvent> events;
    replica.take_events(events);
    CHECK(events == std::vector<snapshot::TimedEvent>{{1, {.type = EventType::jump}}});
}

}  // namespace footfall::test
