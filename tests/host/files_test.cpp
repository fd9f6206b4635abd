#include <sstream>

#include <doctest/doctest.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include "proto/recording/recorder.hpp"
#include "proto/snapshot/record.hpp"
#include "server/host/catalogue.hpp"
#include "server/host/event_log.hpp"
#include "server/host/record_folder.hpp"
#include "server/hub/room.hpp"
#include "sim/playground/playground.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/host/loopback.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

std::set<std::string> names_in(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        names.insert(entry.path().filename().string());
    }
    return names;
}

}  // namespace

TEST_CASE("sessions of one level record the same compressed bytes, and none makes its own") {
    struct LevelSink final : recording::Sink {
        explicit LevelSink(recording::SharedBytes& seen) : level{seen} {}
        void begin(std::span<const std::uint8_t> /*header*/,
                   const recording::SharedBytes& chunk) override {
            level = chunk;
        }
        void write(std::span<const std::uint8_t> /*chunk*/, bool /*is_keyframe*/) override {}

        recording::SharedBytes& level;
    };
    struct Nowhere final : transport::DatagramSink {
        void send(const transport::Route& /*route*/, transport::Bytes /*datagram*/) override {}
    } nowhere;
    const auto catalogue =
        server::Catalogue::of(make_scene(playground_level(), default_tuning()).value(), "yard.glb");
    std::array<recording::SharedBytes, 2> recorded;
    for (recording::SharedBytes& level : recorded) {
        server::Room room{{.venue = catalogue->venue(*catalogue->find("yard")).value(),
                           .sink = std::make_unique<LevelSink>(level)}};
        room.tick({}, nowhere);
    }
    CHECK((recorded[0] != nullptr));
    CHECK((recorded[0] == recorded[1]));
}

TEST_CASE("a session's name cannot take its recording out of the folder") {
    CHECK(server::recording_name("lobby-2", 86'400 + 61, 0xABC) ==
          "lobby-2-19700102T000101Z-000abc.ffr");
    CHECK(server::recording_name("../a\\b", 0, 0) == "___a_b-19700101T000000Z-000000.ffr");
    CHECK(server::recording_name("-rf é", 0, 0) == "_rf___-19700101T000000Z-000000.ffr");
}

TEST_CASE("the size limit deletes the oldest recordings and nothing else") {
    const TempFolder folder;
    auto time = std::filesystem::file_time_type::clock::now() - 1h;
    for (const char* name : {"notes.txt", "c.ffr", "a.ffr", "d.ffr", "b.ffr"}) {
        std::filesystem::last_write_time(folder.write(name, std::string(100, 'x')), time += 1s);
    }
    server::RecordFolder::open(folder.path(), 0).value()->prune();
    CHECK(names_in(folder.path()).size() == 5);
    server::RecordFolder::open(folder.path(), 250).value()->prune();
    CHECK(names_in(folder.path()) == std::set<std::string>{"b.ffr", "d.ffr", "notes.txt"});
}

TEST_CASE("the size limit spares a recording that is being written") {
    const TempFolder folder;
    const auto recordings = server::RecordFolder::open(folder.path(), 1).value();
    auto sink = recordings->create({"live"});
    const auto bytes = std::make_shared<std::vector<std::uint8_t>>(100);
    sink->begin(*bytes, bytes);
    sink->write(*bytes, true);
    recordings->flush();
    recordings->prune();
    CHECK(names_in(folder.path()).size() == 1);
    sink.reset();
    recordings->flush();
    CHECK(names_in(folder.path()).empty());
}

TEST_CASE("a session is resumed only if it was never closed and fits a server") {
    const TempFolder folder;
    const auto recordings = server::RecordFolder::open(folder.path(), 0).value();
    const Scene scene = make_scene(playground_level(), default_tuning()).value();
    const auto record = [&](const std::string& session, std::size_t players, bool closed) {
        World world = make_world(scene, 1);
        while (world.players.size() < players) {
            world.players.emplace_back().id = world.next_player_id++;
        }
        world.trails.resize(players * scene.trail_ticks());
        const auto sink = recordings->create({session});
        recording::Recorder recorder{*sink, {session}, scene, world};
        if (closed) {
            recorder.finish(world);
        }
    };
    record("closed", 1, true);
    record("full", snapshot::max_player_slots, false);
    record("too full", snapshot::max_player_slots + 1, false);
    recordings->flush();
    const auto plans = recordings->interrupted_sessions({scene, server::host_scene(scene)}, 10);
    REQUIRE(plans.size() == 1);
    CHECK(plans[0].description.session == "full");
}

TEST_CASE("a folder that cannot hold recordings is named") {
    const TempFolder folder;
    const auto file = folder.write("file", "");
    const auto recordings = server::RecordFolder::open(file, 0);
    REQUIRE(!recordings);
    CHECK(recordings.error().message.starts_with(file.string() + ": cannot keep recordings"));
}

TEST_CASE("a flood takes two lines of the log in ten seconds") {
    std::ostringstream text;
    const auto usual = spdlog::default_logger();
    spdlog::set_default_logger(std::make_shared<spdlog::logger>(
        "test", std::make_shared<spdlog::sinks::ostream_sink_st>(text)));
    spdlog::set_pattern("%v");
    server::EventLog log;
    for (transport::Time now{}; now <= 10s; now += 1ms) {
        log.dropped(address("192.0.2.1:9"), transport::Drop::malformed);
        log.update(now);
    }
    spdlog::set_default_logger(usual);
    CHECK(log.idle());
    CHECK(text.str() ==
          "dropped a datagram from 192.0.2.1:9 (malformed): it is not a netcode 1.02 packet\n"
          "10000 more datagrams dropped (malformed) in the last 10 s\n");
}

}  // namespace footfall::test
