// The real server under --watch and SIGHUP, with a client of the C API.

#include <array>
#include <cmath>
#include <csignal>

#include <doctest/doctest.h>

#include "client/capi/footfall.h"
#include "tests/serve/served.hpp"

namespace footfall::test {
namespace {

std::string floor_of(int half) {
    const std::string side = std::to_string(half);
    return "v -" + side + " 0 -" + side + "\nv -" + side + " 0 " + side + "\nv " + side + " 0 " +
           side + "\nv " + side + " 0 -" + side + "\nf 1 2 3 4\n";
}

struct GameFolder : TempFolder {
    GameFolder() {
        std::filesystem::create_directory(path() / "levels");
        write("levels/yard.obj", floor_of(20));
        write("tuning.toml", "[move]\nrun_speed = 5\n");
        write("game.lua",
              "local m = state.match { score = 'int' } function on.start() m.score = 7 end");
    }
};

/// What an engine does.
class Engine {
public:
    Engine(const std::string& server, const char* session) {
        const FootfallGrant grant{.size = sizeof grant,
                                  .servers = server.c_str(),
                                  .session = session,
                                  .timeout_seconds = 120};
        std::array<std::uint8_t, FOOTFALL_TOKEN_SIZE> token{};
        REQUIRE(footfall_mint_token(&grant, token.data(), token.size()) == FOOTFALL_OK);
        REQUIRE(footfall_connect(nullptr, token.data(), token.size(), &client_) == FOOTFALL_OK);
        REQUIRE(play_until([&] { return status().own_id != 0; }));
    }
    ~Engine() { footfall_close(client_); }
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// The connection must hold meanwhile.
    bool play_until(const std::function<bool()>& condition) {
        return eventually([&] {
            const std::chrono::duration<double> now =
                std::chrono::steady_clock::now().time_since_epoch();
            REQUIRE_MESSAGE(footfall_update(client_, now.count()) == FOOTFALL_OK,
                            std::string{footfall_last_error()});
            return condition();
        });
    }

    bool reaches_version(std::uint32_t version) {
        return play_until([&] { return status().scene_version == version; });
    }

    void play_snapshots(std::uint64_t count) {
        const std::uint64_t end = status().snapshots + count;
        REQUIRE(play_until([&] { return status().snapshots >= end; }));
    }

    FootfallStatus status() const { return get<FootfallStatus>(footfall_get_status); }
    FootfallPlayer own() const {
        return get<FootfallPlayer>(footfall_find_player, status().own_id);
    }

    std::int64_t field(const char* name) const {
        const auto found =
            get<FootfallField>(footfall_find_field, FOOTFALL_DECLARED_MATCH, nullptr, name);
        FootfallValue value{};
        REQUIRE(footfall_read_field(client_, found.id, 0, 0, &value) == FOOTFALL_OK);
        return value.integer;
    }

    double run_speed() const {
        double speed = 0;
        REQUIRE(footfall_get_tuning(client_, "move.run_speed", &speed) == FOOTFALL_OK);
        return speed;
    }

    float half_of_floor() const {
        return std::fabs(
            get<FootfallShape>(footfall_get_shape, FOOTFALL_PART_LEVEL, 0U).vertices[0].x);
    }

private:
    template <class Struct>
    Struct get(auto function, auto... arguments) const {
        Struct value{.size = sizeof(Struct)};
        REQUIRE(function(client_, arguments..., &value) == FOOTFALL_OK);
        return value;
    }

    FootfallClient* client_ = nullptr;
};

}  // namespace

TEST_CASE("a connected client sees edits of a running game's script, tuning and level in turn") {
    const GameFolder game;
    const auto recordings = game.path() / "recordings";
    Served server{{"--game", game.path(), "--watch", "--record", recordings}};
    {
        Engine engine{server.address, "default"};
        engine.play_snapshots(5);
        const FootfallPlayer before = engine.own();

        game.write("game.lua", "state.match { bonus = { 'int', default = 2 }, score = 'int' }");
        REQUIRE(engine.reaches_version(2));
        CHECK(engine.field("bonus") == 2);
        CHECK(engine.field("score") == 7);

        game.write("tuning.toml", "[move]\nrun_speed = \n");
        REQUIRE(engine.play_until([&] { return contains(server.process.err(), "cannot reload"); }));
        CHECK(contains(server.process.err(), "tuning.toml:2"));
        engine.play_snapshots(5);
        CHECK(engine.status().scene_version == 2);

        std::filesystem::rename(game.write(".tuning.new", "[move]\nrun_speed = 8\n"),
                                game.path() / "tuning.toml");
        REQUIRE(engine.reaches_version(3));
        CHECK(engine.run_speed() == 8);
        CHECK(engine.status().level_version == 1);

        game.write("levels/yard.obj", floor_of(30));
        REQUIRE(engine.reaches_version(4));
        CHECK(engine.status().level_version == 2);
        CHECK(engine.half_of_floor() == 30);

        engine.play_snapshots(5);
        CHECK(engine.status().predicting == 1);
        CHECK(engine.field("score") == 7);
        CHECK(engine.own().id == before.id);
        CHECK(engine.own().position.x == before.position.x);
        CHECK(engine.own().position.z == before.position.z);
    }
    server.process.signal(SIGTERM);
    const Finished served = server.process.wait();
    REQUIRE(served.status == 0);

    const Finished verified = run_footfall({"replay", "verify", "--whole", "--json", recordings});
    REQUIRE_MESSAGE(verified.status == 0, verified.out, verified.err);
    const nlohmann::json files = nlohmann::json::parse(verified.out)["recordings"];
    CHECK(files.size() == 4);
    int ticks = 0;
    for (const nlohmann::json& file : files) {
        ticks += file["ticks"].get<int>();
    }
    CHECK(ticks == nlohmann::json::parse(served.out)["ticks"]);
}

TEST_CASE("SIGHUP loads the game again for new sessions, and a broken one changes nothing") {
    const GameFolder game;
    Served server{{"--game", game.path()}};
    Engine first{server.address, "first"};
    const auto hang_up_until = [&](std::string_view line) {
        server.process.signal(SIGHUP);
        return first.play_until([&] { return contains(server.process.err(), line); });
    };
    game.write("tuning.toml", "[move]\nrun_speed = 8\n");
    CHECK(Engine{server.address, "unaware"}.run_speed() == 5);
    REQUIRE(hang_up_until("reloaded the game for new sessions"));
    CHECK(Engine{server.address, "second"}.run_speed() == 8);

    game.write("game.lua", "function on.tik() end");
    REQUIRE(hang_up_until("game.lua:1"));
    CHECK(Engine{server.address, "third"}.field("score") == 7);
    first.play_snapshots(3);
    CHECK(first.run_speed() == 5);
    CHECK(first.status().scene_version == 1);
}

TEST_CASE("a server that is killed after a reload resumes the edited game, once") {
    const GameFolder game;
    const Arguments flags{"--game", game.path(), "--record", game.path() / "recordings"};
    {
        Served server{flags + Arguments{"--watch"}};
        Engine engine{server.address, "default"};
        game.write("tuning.toml", "[move]\nrun_speed = 8\n");
        REQUIRE(engine.reaches_version(2));
        REQUIRE(engine.play_until([&] {
            const std::filesystem::directory_iterator files{game.path() / "recordings"};
            return std::distance(files, {}) == 2;
        }));
        server.process.signal(SIGKILL);
        server.process.wait();
    }
    game.write("tuning.toml", "[move]\nrun_speed = 3\n");
    const Served server{flags + Arguments{"--resume"}};
    const Engine engine{server.address, "default"};
    CHECK(server.sessions().size() == 1);
    CHECK(engine.run_speed() == 8);
    CHECK(engine.field("score") == 7);
}

}  // namespace footfall::test
