#include <list>

#include "proto/scene/table_codec.hpp"
#include "tests/allocations/allocations.hpp"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

/// Entities come, move and go, and fields and events of every kind change all the time.
constexpr const char* busy_script = R"(
local match = state.match { beats = "int", word = "text" }
state.player { jumps = { "int", visible = "team" } }
local Spark = state.entity("spark", { until_tick = "int" })
local beat = event("beat", { word = "text" })
local jumped = event("jumped")
message("chat", { text = { "text", length = 300 } })

function on.join(p) p.team = p.id % 2 + 1 end

function on.tick()
  for spark in Spark.all() do
    if now() >= spark.until_tick then spark:remove() else spark.yaw = now() end
  end
  if now() % 10 == 0 then
    Spark.spawn { until_tick = now() + 45 }
    match.beats, match.word = match.beats + 1, "beat " .. now()
    beat({ word = match.word }, 1)
  end
end

function predicted.press(p, name)
  if name == "jump" then
    p.jumps = p.jumps + 1
    jumped()
  end
end
)";

}  // namespace

TEST_CASE("a session allocates nothing in a steady tick") {
    Level level = playground_level();
    level.props.clear();
    Scene scene_played = scene_of(level);
    SUBCASE("with no script") {}
    SUBCASE("with a script") {
        scene_played = scripted(busy_script, scene_played);
    }
    server::Session session{server::host_scene(scene_played), 1, {}};
    std::deque<client::ClientProtocol> clients;
    std::list<bots::Bot> bots;
    for (std::uint64_t id = 1; id <= 32; ++id) {
        bots::Bot& bot = bots.emplace_back(bots::Behavior::mixed, 1);
        clients.emplace_back(client::ClientOptions{
            .predict = id % 4 == 0,
            .down_kbit_s = id % 8 == 0 ? 64U : 0U,
            .controller = [&](const Scene& scene, const World& world,
                              PlayerId self) { return bot.think(scene, world, self); },
            .dialect = id % 3 == 0 ? snapshot::Dialect::first_release : snapshot::latest_dialect});
        session.connect(id, {.client_id = id});
    }
    Time now{};
    SinkOf sink{[&](transport::ConnectionId id, Bytes payload) {
        std::size_t* const paused = std::exchange(allocation_count, nullptr);
        clients[id - 1].receive(payload, now);
        allocation_count = paused;
    }};
    const auto allocations_over = [&](int ticks) {
        std::size_t count = 0;
        for (; ticks > 0; --ticks) {
            for (std::uint64_t id = 1; id <= clients.size(); ++id) {
                if (const Bytes payload = clients[id - 1].update(now); !payload.empty()) {
                    allocation_count = &count;
                    session.receive(id, payload, now);
                    allocation_count = nullptr;
                }
            }
            allocation_count = &count;
            session.tick(now += tick_time, sink);
            allocation_count = nullptr;
        }
        return count;
    };
    CHECK(allocations_over(1200) > 0);
    CHECK(allocations_over(300) == 0);
    CHECK(session.world().next_projectile_id > 10);
}

TEST_CASE("a client allocates nothing for messages, or to follow and predict a script") {
    server::Session session{server::host_scene(scripted(busy_script)), 1, {}};
    client::ClientProtocol client{{}};
    session.connect(1, {.client_id = 1});
    const Table fields{{"text", {std::string(300, 'a')}}};
    const std::vector<std::uint8_t> bytes = codec::encode_table(fields);
    Time now{};
    std::size_t count = 0;
    std::size_t heard = 0;
    std::size_t sparks = 0;
    const auto counted = [&](auto work) {
        allocation_count = &count;
        auto result = work();
        allocation_count = nullptr;
        return result;
    };
    SinkOf sink{[&](auto, Bytes payload) {
        counted([&] {
            client.receive(payload, now);
            return 0;
        });
    }};
    for (int tick = 0; tick < 400; ++tick) {
        count = tick == 200 ? 0 : count;
        if (tick >= 60 && tick % 4 == 0) {
            REQUIRE(counted([&] { return client.send_message({"chat", bytes}); }));
            REQUIRE(session.send_message(1, "chat", fields));
        }
        for (const auto step :
             {&client::ClientProtocol::update, &client::ClientProtocol::due_messages}) {
            if (const Bytes payload = counted([&] { return (client.*step)(now); });
                !payload.empty()) {
                session.receive(1, payload, now);
            }
        }
        heard +=
            client.match() != nullptr ? client.match()->replica().inbox().messages().size() : 0;
        if (client.match() != nullptr) {
            client.set_input(tick % 50 == 0 ? press(Button::jump) : Command{});
            sparks += counted([&] { return entity_count(client.match()->view().game); });
        }
        session.tick(now += tick_time, sink);
    }
    CHECK(sparks > 4 * 300);
    CHECK(count == 0);
    CHECK(heard == (400 - 60) / 4);
}

}  // namespace footfall::test
