// How editors save, against a clock that the test moves.

#include "tools/lib/game/watcher.hpp"

#include <sys/stat.h>

#include <array>

#include <doctest/doctest.h>

#include "tests/process/process.hpp"

namespace footfall::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view one_triangle = "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";

/// A game's folder, as a watcher has last read it.
struct Desk {
    Desk() {
        fs::create_directory(folder.path() / "levels");
        folder.write("levels/a.obj", one_triangle);
        folder.write("game.lua", "require 'part'");
        folder.write("part.lua", "button 'one'");
        REQUIRE(load());
    }

    Result<game::NamedScene> load() {
        return watcher.read([](const game::SceneOptions& all) { return game::load_scene(all); });
    }

    bool is_due_within(std::chrono::milliseconds time) {
        for (const auto end = now + time; now < end; now += game::watch_interval) {
            if (watcher.is_due(now)) {
                return true;
            }
        }
        return false;
    }

    bool is_due_soon() { return is_due_within(std::chrono::milliseconds{250}); }

    TempFolder folder;
    game::GameWatcher watcher{{.game = folder.path()}};
    game::GameWatcher::Clock::time_point now;
};

std::string gltf_triangle(const std::string& buffer) {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": ")" +
           buffer + R"("}]})";
}

std::string corners_with_side(float side) {
    const std::array<float, 9> corners{0, 0, 0, 0, 0, side, side, 0, 0};
    return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

}  // namespace

TEST_CASE("a save is noticed once, however the editor makes it") {
    Desk desk;
    const fs::path part = desk.folder.path() / "part.lua";
    const std::string edited = "button 'another'";
    SUBCASE("in place") {
        desk.folder.write("part.lua", edited);
    }
    SUBCASE("by a rename over the file, which keeps its size and its time") {
        const fs::path fresh = desk.folder.write("part.lua.tmp", "button 'two'");
        fs::last_write_time(fresh, fs::last_write_time(part));
        fs::rename(fresh, part);
    }
    SUBCASE("after moving the file to its backup") {
        fs::rename(part, desk.folder.path() / "part.lua~");
        CHECK_FALSE(desk.is_due_within(std::chrono::seconds{1}));
        desk.folder.write("part.lua", edited);
    }
    SUBCASE("some time after emptying it") {
        desk.folder.write("part.lua", "");
        CHECK_FALSE(desk.is_due_within(std::chrono::seconds{1}));
        desk.folder.write("part.lua", edited);
    }
    SUBCASE("in pieces") {
        for (std::size_t size = 1; size <= edited.size(); ++size) {
            desk.folder.write("part.lua", edited.substr(0, size));
            CHECK_FALSE(desk.is_due_within(game::save_quiet_time));
        }
    }
    SUBCASE("through a link") {
        fs::remove(part);
        fs::create_symlink(desk.folder.write("elsewhere.txt", "button 'one'"), part);
        REQUIRE(desk.load());
        desk.folder.write("elsewhere.txt", edited);
    }
    CHECK_FALSE(desk.watcher.is_current());
    CHECK(desk.is_due_soon());
    CHECK(desk.load().value().scene.declared().buttons.at(0) != "one");
    CHECK_FALSE(desk.is_due_within(std::chrono::seconds{5}));
}

TEST_CASE("an editor's own files and a server's recordings are no save") {
    Desk desk;
    for (const char* name : {".game.lua.swp", "game.lua~", "#game.lua#", "4913", "unused.lua",
                             "levels/.a.obj", "levels/a.obj.bak", "levels/a.blend1", "match.ffr"}) {
        desk.folder.write(name, "x");
    }
    CHECK_FALSE(desk.is_due_within(std::chrono::seconds{5}));
}

TEST_CASE("a file that a game lacked, and one that stays gone, are noticed") {
    Desk desk;
    desk.folder.write("tuning.toml", "[move]\nrun_speed = 9\n");
    CHECK(desk.is_due_soon());
    CHECK(desk.load().value().scene.tuning.move.run_speed == 9);

    desk.folder.write("part.lua", "require 'later'");
    CHECK(desk.is_due_soon());
    CHECK(contains(desk.load().error().message, "later.lua"));
    CHECK_FALSE(desk.is_due_soon());
    desk.folder.write("later.lua", "button 'late'");
    CHECK(desk.is_due_soon());
    CHECK(desk.load());

    desk.folder.write("levels/b.obj", one_triangle);
    CHECK(desk.is_due_soon());
    CHECK(desk.load());

    fs::remove(desk.folder.path() / "tuning.toml");
    CHECK(desk.is_due_within(game::empty_quiet_time + game::save_quiet_time));
    CHECK(desk.load().value().scene.tuning.move.run_speed == default_tuning().move.run_speed);
}

TEST_CASE(
    "a level is imported again for its buffer or a new capsule, but not for a script or a speed") {
    Desk desk;
    fs::remove(desk.folder.path() / "levels/a.obj");
    desk.folder.write("levels/a.gltf", gltf_triangle("a.bin"));
    CHECK(contains(desk.load().error().message, "a.bin"));
    desk.folder.write("levels/a.bin", corners_with_side(9));
    CHECK(desk.is_due_soon());
    const Scene first = desk.load().value().scene;

    desk.folder.write("part.lua", "");
    desk.folder.write("tuning.toml", "[move]\nrun_speed = 9\n");
    CHECK(desk.load().value().scene.level == first.level);
    desk.folder.write("tuning.toml", "[capsule]\nradius = 0.4\n");
    CHECK(desk.load().value().scene.level != first.level);

    fs::rename(desk.folder.write("new.bin", corners_with_side(20)),
               desk.folder.path() / "levels/a.bin");
    CHECK(desk.is_due_soon());
    CHECK(desk.load().value().scene.tree->bounds().max.x == 20);
}

TEST_CASE("a pipe is not read a second time") {
    Desk desk;
    const fs::path tuning = desk.folder.path() / "tuning.toml";
    REQUIRE(mkfifo(tuning.c_str(), 0600) == 0);
    CHECK(desk.is_due_soon());
    CHECK(contains(desk.load().error().message, "tuning.toml: it is a pipe"));
    fs::remove(tuning);
    CHECK(desk.is_due_soon());
    CHECK(desk.load());
}

}  // namespace footfall::test
