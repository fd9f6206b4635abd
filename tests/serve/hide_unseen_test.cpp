#include <doctest/doctest.h>

#include "tests/serve/connected.hpp"

namespace footfall::test {
namespace {

/// A closed corridor with a pane across its middle, and a spawn point at each end.
constexpr const char* paned_corridor = R"(
o corridor
v -16 0 -2
v 16 0 -2
v 16 0 2
v -16 0 2
v -16 3 -2
v 16 3 -2
v 16 3 2
v -16 3 2
f 1 2 3 4
f 5 6 7 8
f 1 2 6 5
f 2 3 7 6
f 3 4 8 7
f 4 1 5 8
o pane-surface-glass
v 0 0 -2
v 0 0 2
v 0 3 2
v 0 3 -2
f 9 10 11 12
o spawn1
v -14.1 0 -0.1
v -13.9 0 -0.1
v -14 0 0.1
f 13 14 15
o spawn2
v 13.9 0 -0.1
v 14.1 0 -0.1
v 14 0 0.1
f 16 17 18
)";

/// How many players the second of two clients is shown, a second after both have joined.
std::uint32_t players_shown(const Arguments& flags) {
    const TempFolder folder;
    const Served server{Arguments{"--level", folder.write("corridor.obj", paned_corridor)} + flags};
    Connected first{server, 1};
    REQUIRE(eventually([&] { return first.update().player_count == 1; }));
    Connected second{server, 2};
    REQUIRE(
        eventually([&] { return first.update().own_id != 0 && second.update().player_count > 0; }));
    const std::uint64_t joined = second.update().tick;
    REQUIRE(eventually(
        [&] { return first.update().own_id != 0 && second.update().tick > joined + 60; }));
    return second.update().player_count;
}

}  // namespace

TEST_CASE("serve --hide-unseen withholds an opponent behind a wall, unless that is see-through") {
    CHECK(players_shown({"--hide-unseen", "--camera-distance", "1"}) == 1);
    CHECK(players_shown({"--hide-unseen", "--camera-distance", "1", "--see-through", "glass"}) ==
          2);

    const Finished alone = run_footfall({"serve", "--earshot", "5"});
    CHECK(alone.status == 2);
    CHECK(alone.err.find("need --hide-unseen") != std::string::npos);
}

}  // namespace footfall::test
