#include "sim/playground/playground.hpp"
#include "tests/level/fixtures.hpp"
#include "tools/lib/plot/map.hpp"

namespace footfall::test {
namespace {

std::string map_of(const Level& level, const Box& region) {
    plot::Svg svg{200, 200};
    draw_map(svg, {50, 10, 100, 100}, level, region);
    return svg.document();
}

TEST_CASE("text in a picture stays text") {
    plot::Svg svg{10, 10};
    svg.text({}, "</text><script>&");
    CHECK(svg.document().find(">&lt;/text&gt;&lt;script&gt;&amp;</text>") != std::string::npos);
}

TEST_CASE("an axis is marked in round steps") {
    CHECK(plot::round_step(100, 10) == doctest::Approx(10));
    CHECK(plot::round_step(101, 10) == doctest::Approx(20));
    CHECK(plot::round_step(0.3, 10) == doctest::Approx(0.05));
}

TEST_CASE("a map centres its region, with +X to the right and -Z up") {
    plot::Svg svg{200, 200};
    const plot::MapView view =
        draw_map(svg, {50, 10, 100, 100}, playground_level(), {{0, 0, 0}, {20, 9, 10}});
    CHECK(view.at({10, 0, 5}).x == doctest::Approx(100));
    CHECK(view.at({10, 0, 5}).y == doctest::Approx(60));
    CHECK(view.at({20, 0, 0}).x > 140);
    CHECK(view.at({20, 0, 0}).x <= 150);
    CHECK(view.at({20, 0, 0}).y < 60);
}

TEST_CASE("a map leaves out a roof that is above its region") {
    const Box region{{-9, 0, -9}, {9, 2, 9}};
    const std::string room = obj_floor(8) + obj_box({{0, 0, 0}, {2, 1, 2}});
    const std::string open = map_of(imported(room).level, region);
    CHECK(map_of(imported(room + obj_floor(8, 3)).level, region) == open);
    CHECK(map_of(imported(room + obj_floor(8, 1.5F)).level, region) != open);
}

TEST_CASE("a map's axes are in the file's coordinates") {
    const Level level = imported(obj_box({{8990, 0, -10}, {9010, 1, 10}})).level;
    CHECK(map_of(level, bounds_of(level.mesh)).find(">9000<") != std::string::npos);
}

}  // namespace
}  // namespace footfall::test
