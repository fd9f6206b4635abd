// What clients with and without the extension are told of a world that the first release could not
// have had. The worlds are made by hand, so nothing here depends on how such a state comes about.

#include <set>

#include "proto/scene/flat.hpp"
#include "server/replication/packer.hpp"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

using snapshot::Dialect;

constexpr auto glide = static_cast<State>(first_script_state);
constexpr auto captured = static_cast<EventType>(first_script_event);

/// Weapon 3 falls almost as weapon 2 does.
Scene scene_with_a_third_weapon() {
    Scene scene = scene_of(open_field());
    scene.tuning.weapons[0].gravity = 0;
    scene.tuning.weapons[1].gravity = 10;
    return scripted(R"(
        weapon("third", { gravity = 8 })
        move("glide", { button = "jump", looks_like = "fall" })
        event("captured")
    )",
                    scene);
}

/// One client's snapshots of a world that a test changes as it likes.
struct Feed {
    Feed(Dialect dialect, bool packed) : cache{scene, 2, dialect}, replica{scene, 2, dialect} {
        peer.dialect = dialect;
        peer.ready = true;
        peer.packed = packed;
        peer.player = 1;
        peer.first_snapshot = 1;
        peer.budget = {0, server::max_snapshot_bytes};
    }

    Player& add(PlayerId id, Vec3 position) {
        Player& player = world.players.emplace_back();
        player.id = id;
        player.position = position;
        if (!is_npc(id)) {
            members.push_back({.player = id, .name = "p" + std::to_string(id)});
        }
        return player;
    }

    /// Sends one, which arrives and is acknowledged.
    void snapshot() {
        world.tick += 2;
        cache.add_events(world);
        world.events.clear();
        cache.capture(world, members);
        packer.start(cache);
        const server::Audience audience{cache, peer};
        plain_players.clear();
        const std::size_t parts =
            packer.plan_snapshot(audience, filter.apply(cache, nullptr, audience));
        for (std::size_t part = 0; part < parts; ++part) {
            const Bytes payload = packer.snapshot_part(peer, part, {});
            REQUIRE(payload.size() <= 1200);
            const wire::Snapshot& sent = *wire::GetServerPacket(payload.data())->snapshot();
            read(sent);
            peer.delivery.acknowledge({sent.sequence(), 1, {}, next_event}, {});
        }
    }

    void read(const wire::Snapshot& sent) {
        if (peer.packed) {
            REQUIRE(replica.read(sent.tick(), sent.first_event(), flat::bytes_of(sent.packed())) ==
                    client::Reading::whole);
            next_event = replica.next_event();
            return;
        }
        std::ranges::copy(flat::copied<wire::Player>(sent.players()),
                          std::back_inserter(plain_players));
        std::ranges::copy(flat::copied<wire::Event>(sent.events()),
                          std::back_inserter(plain_events));
        plain_projectiles = flat::copied<wire::Projectile>(sent.projectiles());
        next_event = static_cast<std::uint32_t>(plain_events.size());
    }

    std::map<PlayerId, Avatar> seen() {
        std::map<PlayerId, Avatar> avatars;
        for (const std::uint16_t slot : replica.slots_by_id()) {
            Avatar avatar;
            snapshot::restore_body(replica.newest_player(slot).value, avatar);
            avatars[avatar.id] = avatar;
        }
        for (const wire::Player& sent : plain_players) {
            avatars[sent.id()] = {
                .id = sent.id(),
                .position = {static_cast<float>(sent.position().x()) / 1000, 0, 0},
                .state = static_cast<State>(sent.state()),
                .weapon = sent.weapon()};
        }
        return avatars;
    }

    /// Each one's type and subject.
    std::vector<std::pair<EventType, std::uint32_t>> events() {
        const auto taken = replica.events().events();
        std::vector<std::pair<EventType, std::uint32_t>> list;
        list.reserve(taken.size() + plain_events.size());
        for (const snapshot::TimedEvent& timed : taken) {
            list.emplace_back(timed.event.type, timed.event.subject);
        }
        for (const wire::Event& sent : plain_events) {
            list.emplace_back(static_cast<EventType>(sent.type()), sent.subject());
        }
        return list;
    }

    Scene scene = scene_with_a_third_weapon();
    World world = make_world(scene, 1);
    std::vector<recording::Member> members;
    server::HostedScene hosted{scene};
    server::SnapshotCache cache;
    server::InterestFilter filter;
    server::Packer packer{hosted, 0};
    server::Peer peer{1, {}, scene.tick_rate};
    client::Replica replica;
    std::uint32_t next_event = 0;
    std::vector<wire::Player> plain_players;
    std::vector<wire::Event> plain_events;
    std::vector<wire::Projectile> plain_projectiles;
};

Scene first_release_scene() {
    return make_scene(open_field(), default_tuning(Rules{1})).value();
}

constexpr Dialect released = Dialect::first_release;

}  // namespace

TEST_CASE("later states, weapons and events reach a client as what its dialect knows") {
    for (const bool packed : {true, false}) {
        for (const Dialect dialect : {released, Dialect::extended}) {
            CAPTURE(packed);
            CAPTURE(dialect);
            Feed feed{dialect, packed};
            feed.add(1, {}).state = glide;
            feed.add(first_npc_id, {4, 0, 0}).weapon = 3;
            feed.world.projectiles = {{.id = 1, .owner = first_npc_id, .weapon = 3}};
            feed.world.events = {{.type = captured}, {.type = EventType::equip, .subject = 3}};
            feed.snapshot();

            const std::uint8_t weapon = dialect == released ? 2 : 3;
            CHECK(feed.seen().at(1).state == (dialect == released ? State::fall : glide));
            CHECK(feed.seen().at(first_npc_id).weapon == weapon);
            CHECK((packed ? feed.replica.flights()[0].value.start.weapon
                          : feed.plain_projectiles.at(0).weapon()) == weapon);
            std::vector<std::pair<EventType, std::uint32_t>> expected{{EventType::equip, weapon}};
            if (dialect != released) {
                expected.emplace(expected.begin(), captured, 0);
            }
            CHECK(feed.events() == expected);
            CHECK(feed.next_event == expected.size());
        }
    }
}

TEST_CASE("every state has a stand-in among the first release's 14") {
    const Scene scene = scene_with_a_third_weapon();
    for (unsigned number = 0; number < 256; ++number) {
        if (!snapshot::is_known_or_scripted(number, state_names.size())) {
            continue;
        }
        const Avatar avatar{.state = static_cast<State>(number)};
        const auto shown =
            static_cast<unsigned>(snapshot::first_release_avatar(avatar, scene).state);
        CHECK((number < 14 ? shown == number : shown < 14));
    }
}

TEST_CASE("an old client follows the throw of a weapon that it does not know") {
    Feed feed{released, true};
    feed.add(1, {});
    for (int i = 0; i < 60; ++i) {
        const float seconds = static_cast<float>(i) / 30;
        const Vec3 position{10 * seconds, -4 * seconds * seconds, 0};
        feed.world.projectiles = {{.id = 1,
                                   .owner = 1,
                                   .position = position,
                                   .velocity = {10, -8 * seconds, 0},
                                   .weapon = 3}};
        feed.snapshot();
        const Projectile shown = flown(feed.replica.flights()[0].value,
                                       static_cast<double>(feed.world.tick), feed.scene);
        CHECK(length(shown.position - position) < 0.01F);
    }
}

TEST_CASE("of 1,500 players an old client gets its nearest 1,024, and another gets all") {
    for (const Dialect dialect : {released, Dialect::extended}) {
        Feed feed{dialect, true};
        for (PlayerId id = 1; id <= 1500; ++id) {
            feed.add(id, {static_cast<float>(id), 0, 0});
            // The session grows past the limit while the client watches.
            if (id % 500 == 0) {
                feed.snapshot();
            }
        }
        CHECK(feed.seen().size() == (dialect == released ? 1024 : 1500));
        CHECK(feed.seen().rbegin()->first == (dialect == released ? 1024 : 1500));

        feed.world.players[0].position.x = 1501;
        feed.snapshot();
        feed.snapshot();
        const std::map<PlayerId, Avatar> seen = feed.seen();
        CHECK(seen.size() == (dialect == released ? 1024 : 1500));
        CHECK(seen.contains(1));
        CHECK(seen.contains(1500));
        CHECK(seen.contains(100) == (dialect != released));
        CHECK(feed.replica.name_of(1500) == "p1500");
        CHECK(feed.replica.player_slots() == seen.size());
        CHECK(std::ranges::all_of(seen, [&](const auto& entry) {
            return entry.second.position == find_player(feed.world, entry.first)->position;
        }));
    }
}

TEST_CASE("an old client predicts under the first release's rules, beside a new one") {
    TestNetwork network{{.scene = first_release_scene()}};
    const GuestOptions options{.link = round_trip(100ms), .client = {.dialect = released}};
    Guest& guest = network.join(options);
    Guest& recent = network.join();
    // It must predict with what the server will get, which lacks the later buttons.
    std::set<std::uint32_t> buttons;
    network.on_tick = [&](const server::PlayedTick& tick) {
        buttons.insert(tick.input.commands[0].held | tick.input.commands[0].pressed);
    };
    guest.give({.forward = 10000, .pressed = 0xFFFF'FF02, .held = 0xFFFF'FFFF});
    network.run(3s);
    CHECK(*buttons.rbegin() == (bit(Button::run) | bit(Button::jump)));
    CHECK(guest.client().predicting());
    CHECK(guest.client().stats().corrections == 0);
    CHECK(check_events(network, guest, network.world().tick - 30) == "");
    CHECK(check_views(network, {&guest, &recent}) == "");
    CHECK(network.warnings.empty());
}

TEST_CASE("an old client plays on without prediction under later rules, and the server says why") {
    Tuning tuning = default_tuning(Rules{2});
    std::string advice = "that ran with --rules 1";
    SUBCASE("the rules") {}
    SUBCASE("a feature") {
        tuning = default_tuning(Rules{1});
        REQUIRE(set_value(*find_tuning_key("jump.air_jumps"), tuning, 1));
        advice = "that ran without jump.air_jumps";
    }
    TestNetwork network{{.scene = make_scene(open_field(), tuning).value()}};
    network.join({.client = {.predict = false, .dialect = released}});
    network.join();
    network.run(200ms);
    CHECK(network.warnings.empty());

    Guest& guest = network.join({.client = {.dialect = released}});
    network.join({.client = {.dialect = released}});
    guest.give(run_forward);
    const std::uint64_t before = guest.client().stats().snapshots;
    network.run(2s);
    CHECK(!guest.client().predicting());
    CHECK(seen_by(guest, guest.id()).state == State::run);
    CHECK(guest.client().stats().snapshots - before == 60);
    REQUIRE(network.warnings.size() == 1);
    CHECK(network.warnings[0].ends_with(advice));
}

TEST_CASE("a client without the extension is sent none of its fields, nor a state it cannot play") {
    server::Session session{
        server::host_scene(scripted("state.match { score = 'int' }")), 1, {.generation = 3}};
    session.connect(1, {.client_id = 1});
    session.receive(1, Payload{encode({.hello = true, .format = 1}, 1)}.bytes(), {});
    client::Replica replica{session.scene(), 2, released};
    // The first release's tables end with these fields.
    const auto ends_by = [](const void* table, flatbuffers::voffset_t last) {
        const std::uint8_t* fields = static_cast<const flatbuffers::Table*>(table)->GetVTable();
        return flatbuffers::ReadScalar<flatbuffers::voffset_t>(fields) <= last + 2;
    };
    SinkOf sink{[&](auto, Bytes payload) {
        const wire::ServerPacket& packet = *wire::GetServerPacket(payload.data());
        if (const wire::Snapshot* sent = packet.snapshot()) {
            CHECK(ends_by(sent, wire::Snapshot::VT_PROPS));
            replica.read(sent->tick(), sent->first_event(), flat::bytes_of(sent->packed()));
        } else {
            CHECK(ends_by(packet.welcome(), wire::Welcome::VT_ORIGIN_Z));
        }
    }};
    for (int tick = 0; tick < 10; ++tick) {
        CHECK(session.send_message(std::nullopt, "news", {}) == std::size_t{0});
        session.tick({}, sink);
    }
    CHECK(replica.tick() == 10);
    CHECK(replica.own().tick == 0);
}

}  // namespace footfall::test
