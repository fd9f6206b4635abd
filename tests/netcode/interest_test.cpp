#include <set>

#include "proto/scene/flat.hpp"
#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"

namespace footfall::test {
namespace {

/// Withholds the players with some ids, all that they own, and events of one type.
struct Blinkers {
    std::set<PlayerId> hidden;
    std::optional<EventType> muted;

    struct Test final : server::RelevanceTest {
        explicit Test(const Blinkers& worn) : blinkers{worn} {}

        void begin(const server::Viewer& /*viewer*/) override {}
        bool shows(const Player& player, server::Sighting /*seen*/) override {
            return !blinkers.hidden.contains(player.id);
        }
        bool shows(const Projectile& projectile, server::Sighting /*seen*/) override {
            return !blinkers.hidden.contains(projectile.owner);
        }
        bool shows(const server::EntitySummary& entity, server::Sighting /*seen*/) override {
            return !blinkers.hidden.contains(entity.owner.player);
        }
        bool shows(const server::EventSummary& summary) override {
            return summary.event.type != blinkers.muted;
        }

        const Blinkers& blinkers;
    };

    struct Rule final : server::RelevanceRule {
        explicit Rule(const Blinkers& worn) : blinkers{worn} {}

        void prepare(const Scene& /*scene*/, const World& /*world*/) override {}
        std::unique_ptr<server::RelevanceTest> make_test() const override {
            return std::make_unique<Test>(blinkers);
        }

        const Blinkers& blinkers;
    };

    server::Interest interest() const {
        return {
            .make_rule = [this](const Scene& /*scene*/) { return std::make_unique<Rule>(*this); }};
    }
};

}  // namespace

TEST_CASE("on a bad connection a client has the players and events meant for it, and no others") {
    Blinkers blinkers{.muted = EventType::land};
    std::set<PlayerId>& hidden = blinkers.hidden;
    TestNetwork network{{.session = {.interest = blinkers.interest()}}};
    std::map<PlayerId, std::vector<Vec3>> paths;
    network.on_tick = [&](const server::PlayedTick& tick) {
        for (const Player& player : tick.world.players) {
            paths[player.id].push_back(player.position);
        }
    };
    Guest& guest = network.join({.behavior = bots::Behavior::idle, .link = storm});
    add_crowd(network, 8,
              {.behavior = bots::Behavior::mixed, .name = "bot", .client = {.predict = false}});

    // A difference from another player's baseline would put a player where it never was.
    std::set<PlayerId> seen;
    int misplaced = 0;
    guest.on_tick = [&](const World& world) {
        seen.clear();
        for (const Player& other : world.players) {
            seen.insert(other.id);
            const auto near = [&](Vec3 place) { return length(place - other.position) < 0.01F; };
            const std::vector<Vec3>& path = paths[other.id];
            misplaced += other.id != guest.id() && std::none_of(path.rbegin(), path.rend(), near);
        }
    };
    Random random{1};
    for (int round = 1; round <= 60; ++round) {
        std::set<PlayerId> expected{guest.id()};
        hidden.clear();
        for (PlayerId id = 1; id <= 9; ++id) {
            (random.chance(0.5F) ? hidden : expected).insert(id);
        }
        network.run(round % 10 == 0 ? 1s : 70ms);
        if (round % 10 == 0) {
            CHECK(seen == expected);
            for (const PlayerId id : expected) {
                CHECK(guest.client().name_of(id) == (id == guest.id() ? "" : "bot"));
            }
        }
    }
    CHECK(misplaced == 0);
    CHECK(guest.client().stats().bad_payloads == 0);
    REQUIRE(count_of(network.events, EventType::land) > 0);
    std::erase_if(network.events,
                  [](const auto& timed) { return timed.event.type == EventType::land; });
    CHECK(check_events(network, guest, network.world().tick - 120) == "");
}

TEST_CASE("a plain client is told who has left its view, until it has heard") {
    Blinkers blinkers;
    TestNetwork network{{.session = {.interest = blinkers.interest()}}};
    const PlayerId first = network.join().id();
    const PlayerId second = network.join().id();
    blinkers.hidden = {second};
    Stranger& reader = network.add_stranger();
    reader.extension = 1;
    std::set<PlayerId> seen;
    int notices = 0;
    reader.on_payload = [&](Bytes payload) {
        if (const wire::Snapshot* sent = wire::GetServerPacket(payload.data())->snapshot()) {
            for (const wire::Player& player : flat::copied<wire::Player>(sent->players())) {
                seen.insert(player.id());
            }
            for (const PlayerId id : flat::copied<PlayerId>(sent->left_view())) {
                seen.erase(id);
                ++notices;
            }
        }
    };
    network.run(1s);
    CHECK(seen == std::set{first, reader.player});
    CHECK(notices == 0);

    // One comes as the other goes, and the first snapshots that say so are lost.
    blinkers.hidden = {first};
    reader.down.loss = 1;
    network.run(200ms);
    reader.down.loss = 0;
    network.run(1s);
    CHECK(seen == std::set{second, reader.player});
    CHECK(notices <= 2);
}

TEST_CASE("a withheld player takes its fields, entities and projectiles out of view with it") {
    Scene scene = scene_of(open_field());
    scene.tuning.weapons[0].gravity = 0;
    Blinkers blinkers;
    TestNetwork network{{.scene = scripted(R"(
        state.player { coins = { "int", default = 1 } }
        local Pet = state.entity("pet", { owner = "player" })
        function on.join(p) p.coins = 7; Pet.spawn { owner = p } end
    )",
                                           scene),
                         .session = {.interest = blinkers.interest()}}};
    Guest& watcher = network.join();
    Guest& thrower = network.join();
    thrower.give(press(Button::weapon1));
    network.run(1s);
    thrower.give(press(Button::attack));
    REQUIRE(network.run_until([&] { return !watcher.client().view().projectiles.empty(); }));

    for (const bool hidden : {true, false}) {
        blinkers.hidden = hidden ? std::set{thrower.id()} : std::set<PlayerId>{};
        network.run(200ms);
        REQUIRE(network.world().projectiles.size() == 1);
        const client::View& view = watcher.client().view();
        CHECK(view.players.size() == (hidden ? 1 : 2));
        CHECK(view.projectiles.size() == (hidden ? 0 : 1));
        CHECK(entity_count(view.game) == (hidden ? 1 : 2));
        CHECK(player_row(view.game, network.scene().declared(), thrower.id())[0] ==
              (hidden ? 1 : 7));
        CHECK(thrower.client().view().projectiles.size() == 1);
    }
}

TEST_CASE("a far player that is shown again is in the next snapshot, however small the budget") {
    Blinkers blinkers;
    TestNetwork network{{.session = {.interest = blinkers.interest()}}};
    Guest& watcher = network.join(
        {.behavior = bots::Behavior::idle, .client = {.predict = false, .down_kbit_s = 64}});
    add_crowd(network, 24, {.behavior = bots::Behavior::wander, .client = {.predict = false}});
    std::set<PlayerId> seen;
    watcher.on_tick = [&](const World& world) {
        seen.clear();
        for (const Player& player : world.players) {
            seen.insert(player.id);
        }
    };
    for (int round = 0; round < 5; ++round) {
        const Vec3 own = network.player(watcher.id()).position;
        const PlayerId farthest =
            std::ranges::max(network.world().players, {}, [&](const Player& p) {
                return length(p.position - own);
            }).id;
        blinkers.hidden = {farthest};
        network.run(200ms);
        CHECK(!seen.contains(farthest));
        blinkers.hidden.clear();
        // Up to two ticks until the snapshot, and two of the client's frames.
        network.run(68ms);
        CHECK(seen.contains(farthest));
    }
}

}  // namespace footfall::test
