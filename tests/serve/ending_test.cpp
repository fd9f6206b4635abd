#include <doctest/doctest.h>

#include <csignal>

#include "tests/serve/connected.hpp"

namespace footfall::test {

TEST_CASE("the C API says why a connection was refused or has ended") {
    Served server{{"--max-players", "1", "--drain-timeout", "0"}};
    Connected first{server, 7};
    REQUIRE(eventually([&] { return first.update().own_id != 0; }));
    const auto play_on = [&] { REQUIRE(first.update().ending == FOOTFALL_ENDING_NONE); };
    CHECK(Connected{server, 7}.ending(play_on) == FOOTFALL_ENDING_ALREADY_CONNECTED);
    CHECK(Connected{server, 8}.ending(play_on) == FOOTFALL_ENDING_SESSION_FULL);
    server.process.signal(SIGTERM);
    CHECK(first.ending() == FOOTFALL_ENDING_SHUTDOWN);

    const TempFolder folder;
    const Served closed{{"--backend-only", "--control-token-file", folder.write("token", "word")}};
    CHECK(Connected{closed, 7}.ending() == FOOTFALL_ENDING_NO_SUCH_SESSION);
}

}  // namespace footfall::test
