#include "server/host/session_counter.hpp"

#include <doctest/doctest.h>

namespace footfall::test {
namespace {

using namespace std::chrono_literals;

/// A server with room for 8 sessions, and what Agones says of it.
struct Booked {
    agones::SessionCounts sessions;
    agones::GameServer server{.sessions = agones::Counter{0, 8}};
    server::HostClock::time_point now{1h};
    agones::SessionCounter counter{8};

    agones::SessionCounter::Step settle() { return counter.settle(sessions, server, now); }

    void allocate() {
        server.allocation += "again";
        if (server.sessions) {
            ++server.sessions->count;
        }
        CHECK(settle().update.empty());
    }

    void start_session() {
        ++sessions.started;
        ++sessions.running;
    }
};

}  // namespace

TEST_CASE("a session that ends leaves the place of one whose players are on their way") {
    Booked pod;
    pod.allocate();
    pod.allocate();
    pod.start_session();
    CHECK(pod.settle().update.empty());
    pod.sessions.running = 0;
    CHECK(pod.settle().update == R"({"countDiff":"-1"})");
    // The sidecar has yet to show the change.
    CHECK(pod.settle().update.empty());
    pod.server.sessions->count = 1;
    pod.now += 119s;
    CHECK_FALSE(pod.settle().is_done);

    pod.now += 1s;
    const auto lapsed = pod.settle();
    CHECK(lapsed.update == R"({"count":"0","capacity":"8"})");
    CHECK_FALSE(lapsed.is_done);
    pod.server.sessions->count = 0;
    CHECK(pod.settle().is_done);
}

TEST_CASE("a count that does not yet show a subtraction is not overwritten") {
    Booked pod;
    pod.allocate();
    pod.start_session();
    pod.now += 10min;
    pod.sessions.running = 0;
    CHECK(pod.settle().update == R"({"countDiff":"-1"})");
    pod.now += 1s;
    CHECK(pod.settle().update.empty());
    // By now it has been lost.
    pod.now += 2s;
    CHECK(pod.settle().update == R"({"count":"0","capacity":"8"})");
}

TEST_CASE("a change of capacity leaves the count alone, since an allocation may be on its way") {
    Booked pod;
    pod.server.sessions->capacity = 1;
    CHECK(pod.settle().update == R"({"capacity":"8"})");
}

TEST_CASE("a session that nobody allocated is counted, and an unused server stays") {
    Booked pod;
    CHECK_FALSE(pod.settle().is_done);
    pod.start_session();
    CHECK(pod.settle().update == R"({"count":"1","capacity":"8"})");
}

TEST_CASE("a short session frees its server though its player came before the allocation showed") {
    for (const bool has_counter : {true, false}) {
        for (const int polls_early : {0, 1, 4}) {
            CAPTURE(has_counter);
            CAPTURE(polls_early);
            Booked pod;
            pod.start_session();
            pod.server.sessions = has_counter ? pod.server.sessions : std::nullopt;
            for (int poll = 0; poll < polls_early; ++poll, pod.now += 500ms) {
                CHECK_FALSE(pod.settle().is_done);
            }
            pod.allocate();
            pod.now += 11s;
            pod.sessions.running = 0;
            if (has_counter) {
                CHECK(pod.settle().update == R"({"countDiff":"-1"})");
                pod.server.sessions->count = 0;
            }
            CHECK(pod.settle().is_done);
        }
    }
}

TEST_CASE("a session that ends before its allocation shows gives its place back when it does") {
    Booked pod;
    pod.allocate();
    pod.start_session();
    CHECK(pod.settle().update.empty());
    ++pod.sessions.started;
    CHECK(pod.settle().update.empty());
    pod.now += 500ms;
    pod.server.allocation = "later";
    pod.server.sessions->count = 2;
    CHECK(pod.settle().update == R"({"countDiff":"-1"})");
}

TEST_CASE("a session from long before does not stand in for an allocation's own") {
    Booked pod;
    pod.server.sessions.reset();
    pod.start_session();
    pod.settle();
    pod.now += 10s;
    pod.allocate();
    pod.sessions.running = 0;
    CHECK_FALSE(pod.settle().is_done);
}

TEST_CASE("a server that an update is replacing shows no room, but keeps its bookings") {
    Booked pod;
    pod.allocate();
    pod.allocate();
    pod.start_session();
    pod.server.is_retiring =
        agones::parse_game_server(R"({"object_meta": {"labels": {"retiring": "true"}}})")
            .value()
            .is_retiring;
    CHECK(pod.settle().update == R"({"capacity":"2"})");
    pod.server.sessions = agones::Counter{2, 2};
    pod.sessions.running = 0;
    CHECK(pod.settle().update == R"({"countDiff":"-1"})");
    pod.server.sessions = agones::Counter{1, 2};
    pod.now += 3s;
    const auto step = pod.settle();
    CHECK(step.update == R"({"capacity":"1"})");
    CHECK_FALSE(step.is_done);
}

TEST_CASE("a draining server tells Agones that it has no room") {
    Booked pod;
    pod.allocate();
    pod.allocate();
    pod.start_session();
    pod.sessions.draining = true;
    CHECK(pod.settle().update == R"({"count":"1","capacity":"1"})");
}

TEST_CASE("in a Fleet with no counters a server still waits for its allocation's session") {
    Booked pod;
    pod.server.sessions.reset();
    pod.allocate();
    CHECK_FALSE(pod.settle().is_done);
    SUBCASE("which comes and ends") {
        pod.sessions.started = 1;
    }
    SUBCASE("for two minutes") {
        pod.now += 2min;
    }
    const auto step = pod.settle();
    CHECK(step.update.empty());
    CHECK(step.is_done);
}

}  // namespace footfall::test
