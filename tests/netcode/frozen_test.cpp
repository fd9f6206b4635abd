// Payloads of each released protocol version, which every later build must still understand.

#include <filesystem>
#include <fstream>

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using Buffer = std::vector<std::uint8_t>;

constexpr int frozen_ticks = 240;
constexpr int first_scripted_tick = 40;

/// What the packed client is given before each tick of the frozen match.
Command frozen_input(int tick) {
    if (tick < first_scripted_tick) {
        return {};
    }
    const std::map<int, Button> presses{{50, Button::weapon2},
                                        {60, Button::jump},
                                        {120, Button::slide},
                                        {170, Button::roll},
                                        {210, Button::attack}};
    const Command held = make_command(0.25F, 0.75F, static_cast<float>(tick) * 3, 10, 1);
    return presses.contains(tick) ? press(presses.at(tick), held) : held;
}

std::filesystem::path frozen_folder(int version) {
    return source_path("tests/netcode/frozen") / ("v" + std::to_string(version));
}

Buffer frozen_bytes(std::string_view name) {
    const std::string text = contents_of(frozen_folder(1) / name);
    return {text.begin(), text.end()};
}

/// The server's world at the end of the frozen match: what the payloads must be found to say.
World frozen_world() {
    const Buffer bytes = frozen_bytes("world.bin");
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return load_world(words).value();
}

}  // namespace

TEST_CASE("a client reads the packed payloads of version 1") {
    client::ClientProtocol client{{}};
    std::vector<snapshot::TimedEvent> events;
    Time now{};
    for (const Payload& payload : split_payloads(frozen_bytes("to_packed_client.bin"))) {
        client.receive(payload.bytes(), now);
        client.update(now += 2 * tick_time);
        if (const client::ClientMatch* play = client.match()) {
            events.insert(events.end(), play->events().events().begin(),
                          play->events().events().end());
        }
    }
    REQUIRE(client.failure() == "");
    REQUIRE(client.match() != nullptr);
    CHECK(client.stats().bad_payloads == 0);
    CHECK(client.match()->scene().level->volumes.at(0).name == "middle");

    const World world = frozen_world();
    const client::Replica& replica = client.match()->replica();
    CHECK(replica.tick() == world.tick);
    CHECK(replica.own().value == world.players.at(0));
    for (std::size_t slot = 0; slot < 2; ++slot) {
        const Avatar seen = snapshot::restore(replica.newest_player(slot).value, default_tuning());
        CHECK(replica.newest_player(slot).value == snapshot::quantise(world.players.at(slot), 0));
        CHECK(length(seen.position - world.players.at(slot).position) < 0.004F);
        CHECK(seen.state == world.players[slot].state);
        CHECK(seen.state_ticks == world.players[slot].state_ticks);
        CHECK(seen.weapon == world.players[slot].weapon);
    }
    CHECK(replica.name_of(2) == "Plain");
    CHECK(replica.props()[0].back().value.prop == world.props.at(0));
    const Projectile stone =
        flown(replica.flights()[0].value, static_cast<double>(world.tick), client.match()->scene());
    CHECK(length(stone.position - world.projectiles.at(0).position) < 0.01F);
    for (const EventType type : {EventType::jump, EventType::equip, EventType::projectile_spawn}) {
        CHECK(count_of(events, type) == 1);
    }
}

TEST_CASE("the schema reads the plain payloads of version 1") {
    const std::vector<Payload> payloads = split_payloads(frozen_bytes("to_plain_client.bin"));
    REQUIRE(!payloads.empty());
    const auto* packet = flat::verified_root<wire::ServerPacket>(payloads.back().bytes(), 8);
    REQUIRE(packet != nullptr);
    const World world = frozen_world();
    const wire::Snapshot& last = *packet->snapshot();
    CHECK(last.tick() == world.tick);
    CHECK(last.player() == 2);
    REQUIRE(last.players()->size() == 2);
    for (flatbuffers::uoffset_t i = 0; i < 2; ++i) {
        CHECK(last.players()->Get(i)->position().z() ==
              std::lround(world.players[i].position.z * 1000));
        CHECK(last.players()->Get(i)->weapon() == world.players[i].weapon);
        CHECK(last.players()->Get(i)->grounded() == world.players[i].grounded);
    }
    CHECK(last.projectiles()->Get(0)->id() == world.projectiles.at(0).id);
}

TEST_CASE("a session plays the commands of a version 1 client") {
    std::vector<Command> played;
    server::Session session{server::host_scene(scene_of(brawl_room())),
                            1,
                            {.record = [&](const server::PlayedTick& tick) {
                                played.insert(played.end(), tick.input.commands.begin(),
                                              tick.input.commands.end());
                            }}};
    SinkOf sink;
    session.connect(1, {.client_id = 1});
    for (const Payload& payload : split_payloads(frozen_bytes("from_packed_client.bin"))) {
        if (!payload.bytes().empty()) {
            session.receive(1, payload.bytes(), {});
        }
        session.tick({}, sink);
    }
    CHECK(session.stats().bad_payloads == 0);
    CHECK(session.stats().late_commands == 0);
    PressCounts presses{};
    for (const Command& command : played) {
        count_presses(command, presses);
        if (command.presses(Button::jump)) {
            CHECK(Command{command.right, command.forward, command.yaw, command.pitch,
                          command.pressed, command.held} == frozen_input(60));
        }
    }
    CHECK(presses == PressCounts{0, 1, 1, 1, 1, 0, 0, 1});
}

// Run this once when a new version is released, and keep the folders of the older ones.
TEST_CASE("freeze this protocol version" * doctest::skip()) {
    const std::filesystem::path folder = frozen_folder(transport::protocol_version);
    REQUIRE(std::filesystem::create_directories(folder));
    server::Session session{server::host_scene(scene_of(brawl_room())), 1, {}};
    client::ClientProtocol client{{}};
    Time now{};
    std::map<std::string, Buffer> files;
    SinkOf sink{[&](transport::ConnectionId id, Bytes payload) {
        append_payload(files[id == 1 ? "to_packed_client.bin" : "to_plain_client.bin"], payload);
        if (id == 1) {
            client.receive(payload, now);
        }
    }};
    session.connect(1, {.client_id = 1, .name = "Packed"});
    session.connect(2, {.client_id = 2, .name = "Plain"});
    for (int tick = 0; tick < frozen_ticks; ++tick) {
        client.set_input(frozen_input(tick));
        const Payload payload{client.update(now)};
        append_payload(files["from_packed_client.bin"], payload.bytes());
        if (!payload.bytes().empty()) {
            session.receive(1, payload.bytes(), now);
        }
        if (tick == frozen_ticks - 10) {
            session.receive(2, Payload{encode({.hello = true}, 1)}.bytes(), now);
        }
        session.tick(now += tick_time, sink);
    }
    std::vector<std::uint32_t> words;
    save_world(session.world(), words);
    files["world.bin"].resize(words.size() * 4);
    std::memcpy(files["world.bin"].data(), words.data(), words.size() * 4);
    for (const auto& [name, bytes] : files) {
        std::ofstream{folder / name, std::ios::binary} << std::string{bytes.begin(), bytes.end()};
    }
}

}  // namespace footfall::test
