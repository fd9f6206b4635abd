#include <csignal>
#include <random>
#include <set>
#include <thread>
#include <utility>

#include <doctest/doctest.h>
#include <spdlog/spdlog.h>

#include "proto/recording/playback.hpp"
#include "proto/recording/recorder.hpp"
#include "server/archive/recording_file.hpp"
#include "server/host/record_folder.hpp"
#include "sim/playground/playground.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/serve/served.hpp"

namespace footfall::test {
namespace {

Scene playground_under(const Tuning& tuning) {
    return make_scene(playground_level(), tuning).value();
}

/// A folder that servers have left.
struct Aftermath {
    enum Ending : bool { killed, closed };

    TempFolder folder;
    Scene scene = playground_under(default_tuning());
    server::Venue usual{scene, server::host_scene(scene), recording::level_chunk(*scene.level)};

    Aftermath() { spdlog::set_level(spdlog::level::warn); }
    ~Aftermath() { spdlog::set_level(spdlog::level::info); }

    /// One player, who is there from tick 0 to `ticks`.
    std::filesystem::path record(const std::string& file, const recording::Description& about,
                                 std::uint64_t ticks, Ending ending, std::uint64_t seed = 1) const {
        recording::MemorySink sink;
        World world = make_world(scene, seed);
        Simulator simulator{scene};
        recording::Recorder recorder{sink, about, scene, world};
        const std::array<recording::Member, 1> ada{{{1, 77, "Ada"}}};
        while (world.tick < ticks) {
            TickInput input;
            input.joins.resize(world.tick == 0 ? 1 : 0, Join{.id = 1});
            input.commands.resize(1);
            simulator.step(world, input);
            recorder.record(input, world, ada);
        }
        ending == closed ? recorder.finish(world) : recorder.flush();
        return folder.write(file, std::string{sink.bytes.begin(), sink.bytes.end()});
    }

    std::vector<server::RoomPlan> plans() const {
        return server::RecordFolder::open(folder.path(), 0).value()->interrupted_sessions(usual, 9);
    }

    /// The tick from which each session would go on.
    std::vector<std::uint64_t> ticks() const {
        std::vector<std::uint64_t> found;
        for (const server::RoomPlan& plan : plans()) {
            found.push_back(plan.resume_from->world.tick);
        }
        return found;
    }
};

recording::Description lobby(std::int64_t started_at, recording::Lineage lineage) {
    return {.session = "lobby", .started_at = started_at, .lineage = lineage};
}

using Ticks = std::vector<std::uint64_t>;

}  // namespace

TEST_CASE("wherever a resumed session's new file is cut, the old one stands in for it") {
    const Aftermath left;
    left.record("old.ffr", lobby(100, {5, 0}), 10, Aftermath::killed);
    const std::string whole =
        contents_of(left.record("new.ffr", lobby(100, {5, 1}), 20, Aftermath::killed));
    CHECK(left.ticks() == Ticks{20});
    const std::size_t level = whole.find("LEVL");
    const std::size_t keyframe = whole.rfind("KEYF");
    for (const std::size_t size : {std::size_t{0}, level - 1, level, level + 99, keyframe + 40}) {
        CAPTURE(size);
        left.folder.write("new.ffr", whole.substr(0, size));
        CHECK(left.ticks() == Ticks{10});
    }
    CHECK(left.plans().at(0).description.lineage.part == 2);
}

TEST_CASE("only a session's own later file ends it, whatever else has its name") {
    const Aftermath left;
    for (const std::uint64_t id : {0, 5}) {
        CAPTURE(id);
        const auto crashed = left.record("a.ffr", lobby(100, {id, 0}), 10, Aftermath::killed);
        left.record("other server.ffr", lobby(200, {id * 3, 0}), 4, Aftermath::closed, 2);
        REQUIRE(run_footfall({"replay", "trim", crashed, "--force", "--output",
                              left.folder.path() / "trimmed.ffr"})
                    .status == 0);
        REQUIRE(left.ticks() == Ticks{10});

        // Even if the clock has been set back meanwhile.
        const recording::Lineage next = left.plans()[0].description.lineage;
        const auto later = left.record("b.ffr", lobby(50, next), 20, Aftermath::closed);
        CHECK(left.ticks().empty());
        std::filesystem::remove(later);
    }
}

TEST_CASE("a session that the first release resumed and closed stays closed") {
    const Aftermath left;
    left.record("a.ffr", lobby(100, {}), 10, Aftermath::killed);
    left.record("b.ffr", lobby(101, {}), 20, Aftermath::closed);
    CHECK(left.ticks().empty());
}

TEST_CASE("a copy made during a match neither sets it back nor revives it") {
    const Aftermath left;
    left.record("a.ffr", lobby(100, {5, 0}), 20, Aftermath::killed);
    left.record("copy.ffr", lobby(100, {5, 0}), 10, Aftermath::killed);
    CHECK(left.ticks() == Ticks{20});
    left.record("a.ffr", lobby(100, {5, 0}), 30, Aftermath::closed);
    CHECK(left.ticks().empty());
}

TEST_CASE("of two interrupted sessions with one name the later is resumed") {
    const Aftermath left;
    left.record("a.ffr", lobby(200, {5, 0}), 10, Aftermath::killed);
    left.record("b.ffr", lobby(100, {7, 0}), 20, Aftermath::killed);
    CHECK(left.ticks() == Ticks{10});
}

TEST_CASE("resumed sessions build each level and each game once") {
    Aftermath left;
    const auto add_two = [&](std::int64_t started_at) {
        for (const std::int64_t time : {started_at, started_at - 1}) {
            const std::string name = std::to_string(time);
            left.record(name + ".ffr", {.session = name, .started_at = time}, 1, Aftermath::killed);
        }
    };
    add_two(40);
    left.scene = with_script(left.scene, {{"game.lua", "local unused = 1"}}).value();
    add_two(30);
    Level other = playground_level();
    other.mesh.triangles.pop_back();
    left.scene = make_scene(other, default_tuning()).value();
    add_two(20);

    const auto plans = left.plans();
    REQUIRE(plans.size() == 6);
    for (std::size_t i = 0; i < plans.size(); i += 2) {
        CHECK(plans[i].venue.hosted == plans[i + 1].venue.hosted);
        CHECK((plans[i].venue.hosted == left.usual.hosted) == (i == 0));
        CHECK((plans[i].venue.scene.script != nullptr) == (i == 2));
        CHECK((plans[i].venue.scene.tree == left.usual.scene.tree) == (i < 4));
        CHECK((plans[i].venue.level_chunk == left.usual.level_chunk) == (i < 4));
    }
}

TEST_CASE("the size limit spares a resumed session's file until it has a new one") {
    const Aftermath left;
    const auto old = left.record("a.ffr", lobby(100, {5, 0}), 10, Aftermath::killed);
    const auto recordings = server::RecordFolder::open(left.folder.path(), 1).value();
    const auto plans = recordings->interrupted_sessions(left.usual, 1);
    const auto sink = recordings->create(plans.at(0).description);
    recordings->prune();
    CHECK(std::filesystem::exists(old));
    const recording::Recorder recorder{*sink, plans[0].description, left.scene,
                                       plans[0].resume_from->world};
    recordings->flush();
    CHECK_FALSE(std::filesystem::exists(old));
}

TEST_CASE("a kill at any moment of a resume loses no session and no player") {
    constexpr std::size_t sessions = 12;
    const Aftermath left;
    for (std::size_t i = 0; i < sessions; ++i) {
        const std::string name = "s" + std::to_string(i);
        left.record(name + ".ffr", {.session = name, .lineage = {i + 1, 0}}, 40, Aftermath::killed);
    }
    const auto files = [&] {
        return std::set<std::filesystem::path>{
            std::filesystem::directory_iterator{left.folder.path()}, {}};
    };
    std::mt19937 random{18};
    std::map<std::string, std::uint64_t> reached;
    for (int round = 0; round < 16; ++round) {
        CAPTURE(round);
        const auto before = files();
        // The limit has the server delete each old file as soon as it may.
        Process server = start_footfall({"serve", "--listen", "127.0.0.1:0", "--admin", "off",
                                         "--resume", "--record", left.folder.path(),
                                         "--record-limit", round % 3 == 0 ? "0.001" : "1000"});
        // Some rounds end while it starts, and the others at a drawn count of new files.
        const std::size_t wanted = round % 4 == 0 ? 0 : 1 + random() % sessions;
        const auto new_files = [&] {
            return static_cast<std::size_t>(std::ranges::count_if(
                files(), [&](const auto& file) { return !before.contains(file); }));
        };
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
        while (new_files() < wanted && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::microseconds{200});
        }
        REQUIRE(new_files() >= wanted);
        std::this_thread::sleep_for(std::chrono::microseconds{wanted == 0 ? random() % 40'000 : 0});
        server.signal(SIGKILL);
        REQUIRE(server.wait().status == 128 + SIGKILL);

        const auto plans = server::RecordFolder::open(left.folder.path(), 0)
                               .value()
                               ->interrupted_sessions(left.usual, 99);
        REQUIRE(plans.size() == sessions);
        for (const server::RoomPlan& plan : plans) {
            std::uint64_t& tick = reached.try_emplace(plan.description.session, 40).first->second;
            CHECK(plan.resume_from->world.tick >=
                  std::exchange(tick, plan.resume_from->world.tick));
            CHECK(plan.resume_from->members == std::vector<recording::Member>{{1, 77, "Ada"}});
        }
    }
    const Served last{{"--record", left.folder.path(), "--resume"}};
    CHECK(eventually([&] { return last.sessions().size() == sessions; }));
}

}  // namespace footfall::test
