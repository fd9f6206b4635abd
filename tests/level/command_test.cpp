#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/process/process.hpp"

namespace footfall::test {
namespace {

/// In centimetres, with Z up, 9 km from the origin: a floor, a triangle of no area and a trigger.
constexpr const char* hall =
    "v 899000 -1000 0\nv 901000 -1000 0\nv 901000 1000 0\nv 899000 1000 0\nf 1 2 3 4\nf 1 1 2\n"
    "o trigger_<b>\x1b\nv 900000 0 300\nf 1 2 5\n";

TEST_CASE("level --json describes a file in its own coordinates, after --scale and --up") {
    const TempFolder folder;
    const Finished run = run_footfall(
        {"level", folder.write("ä hall.OBJ", hall), "--scale", "0.01", "--up", "z", "--json"});
    REQUIRE(run.status == 0);
    const auto json = nlohmann::json::parse(run.out);
    CHECK(json["triangles"] == 4);
    CHECK(json["dropped"] == 1);
    CHECK(json["min"] == nlohmann::json{8990, 0, -10});
    CHECK(json["max"] == nlohmann::json{9010, 3, 10});
    CHECK(json["spawns"] >= 256);
    CHECK(std::abs(json["spawn_points"][0]["position"][0].get<double>() - 9000) < 10);
    CHECK(run.err.empty());
}

TEST_CASE("level lists the markers, and under rules 1 only the volumes") {
    const TempFolder folder;
    const auto file = folder.write("hall.obj", std::string{hall} + "o flag\nv 900100 200 50\n");
    const auto markers_under = [&](const char* rules) {
        const Finished run = run_footfall(
            {"level", file, "--scale", "0.01", "--up", "z", "--json", "--rules", rules});
        return nlohmann::json::parse(run.out).at("markers");
    };
    CHECK(markers_under("2").size() == 2);
    CHECK(markers_under("2")[0] ==
          nlohmann::json::parse(
              R"({"name": "flag", "position": [9001, 0.5, -2], "yaw": 0, "properties": {}})"));
    CHECK(markers_under("1").size() == 1);
}

TEST_CASE("level warns on standard error, draws a map, and shows names as text") {
    const TempFolder folder;
    const auto map = folder.path() / "map.svg";
    const Finished run = run_footfall({"level", folder.write("hall.obj", hall), "--plot", map});
    CHECK(run.status == 0);
    CHECK(contains(run.err, "--scale 0.01"));
    CHECK(contains(run.err, "--up z"));
    CHECK(contains(run.out, "trigger_<b>\\x1b"));
    CHECK(contains(contents_of(map), "trigger_&lt;b&gt;"));
}

TEST_CASE("a cooked level loads as the level that it was cooked from") {
    const TempFolder folder;
    const auto cooked = folder.path() / "hall.ffl";
    const Finished first = run_footfall({"level", folder.write("hall.obj", hall), "--scale", "0.01",
                                         "--up", "z", "--json", "--cook", cooked});
    const Finished second = run_footfall({"level", cooked, "--json"});
    REQUIRE(second.status == 0);
    for (const char* key : {"solid", "origin", "min", "triggers", "spawn_points"}) {
        CHECK(nlohmann::json::parse(second.out).at(key) ==
              nlohmann::json::parse(first.out).at(key));
    }
    CHECK(run_footfall({"level", cooked, "--scale", "2"}).status == 2);
    CHECK(run_footfall({"level", folder.write("cut.ffl", contents_of(cooked).substr(0, 99))})
              .status == 2);
}

TEST_CASE("--plot - writes the map and nothing else") {
    CHECK(run_footfall({"level", "--plot", "-"}).out.ends_with("</svg>\n"));
    CHECK(run_footfall({"level", "--plot", "-", "--json"}).status == 2);
}

TEST_CASE("a printed tuning has a version, and one from a newer Footfall is refused as that") {
    const TempFolder folder;
    const std::string printed = run_footfall({"tuning"}).out;
    CHECK(contains(printed, "\nversion = 1\n"));
    CHECK(run_footfall({"level", "--tuning", folder.write("a.toml", printed)}).status == 0);
    const auto newer = folder.write("b.toml", "version = 2\n[swim]\nspeed = 3");
    CHECK(contains(run_footfall({"level", "--tuning", newer}).err, "use a newer Footfall"));
}

TEST_CASE("level exits with 2 on a broken file, and never writes over the level") {
    const TempFolder folder;
    const Finished broken = run_footfall({"level", folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n")});
    CHECK(broken.status == 2);
    CHECK(contains(broken.err, "bad.obj:2: index 2 is out of range"));

    const auto file = folder.write("hall.obj", hall);
    CHECK(run_footfall({"level", file, "--plot", file}).status == 2);
    CHECK(run_footfall({"level", "--plot", file}).status == 2);
    CHECK(contents_of(file) == hall);
    const auto tuning = folder.write("game.toml", "version = 1");
    CHECK(run_footfall({"level", file, "--tuning", tuning, "--plot", tuning}).status == 2);
    CHECK(contents_of(tuning) == "version = 1");
}

}  // namespace
}  // namespace footfall::test
