#include <doctest/doctest.h>

#include "tests/host/loopback.hpp"

namespace footfall::test {

TEST_CASE("ticks do not drift however late each one starts") {
    const server::HostClock::time_point origin{1h};
    for (const std::uint32_t rate : {20, 60, 144, 240}) {
        for (const std::chrono::seconds age : {0s, 0s + 24h * 3650}) {
            server::TickSchedule schedule{origin, rate, origin + age - 1ns};
            std::uint64_t skipped = 0;
            for (std::uint32_t tick = 0; tick < 100 * rate; ++tick) {
                skipped += schedule.begin_tick(schedule.due() + 3ms);
            }
            CHECK(skipped == 0);
            CHECK(schedule.due() == origin + age + 100s);
        }
    }
}

TEST_CASE("after a stall a session plays 15 ticks back to back and counts the rest") {
    const server::HostClock::time_point origin{1h};
    server::TickSchedule schedule{origin, 60, origin};
    const auto now = origin + 2s;
    std::uint64_t played = 0;
    std::uint64_t skipped = 0;
    for (; schedule.due() <= now; ++played) {
        skipped += schedule.begin_tick(now);
    }
    CHECK(played == 15);
    CHECK(skipped == 120 - 15);
}

TEST_CASE("sixteen sessions are spread evenly over the period") {
    std::set<double> sixteenths;
    for (std::size_t place = 0; place < 16; ++place) {
        sixteenths.insert(16 * server::phase_of(place));
    }
    CHECK(sixteenths == std::set<double>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
}

TEST_CASE("quantiles of tick times err upward by at most 3.2 percent") {
    server::TickTimes odd;
    server::TickTimes all;
    CHECK(all.quantile_ms(0.5) == 0);
    for (int i = 1; i <= 10'000; ++i) {
        (i % 2 == 1 ? odd : all).add(std::chrono::microseconds{i});
    }
    all.add(odd);
    for (const double fraction : {0.01, 0.5, 0.99, 1.0}) {
        CHECK(all.quantile_ms(fraction) >= 10 * fraction);
        CHECK(all.quantile_ms(fraction) <= 10 * fraction * 1.032);
    }
    CHECK(all.count_below(1024us) == 1023);
    all.add(1000h);
    CHECK(all.max_ms() == 3.6e9);
}

TEST_CASE("a stuck session fails the health check and does not delay another worker") {
    std::promise<void> release;
    server::HostOptions options{.workers = 2};
    options.session.record =
        [released = release.get_future().share(),
         taken = std::make_shared<std::atomic<bool>>()](const server::PlayedTick& tick) {
            if (tick.world.tick == 10 && !taken->exchange(true)) {
                released.wait_for(120s);
            }
        };
    Loopback net{options};
    net.join("stuck");
    CHECK(net.until([&] { return net.status().sessions.at(0).tick == 9; }));
    net.join("well");
    CHECK(net.until([&] { return net.status().sessions.at(1).tick > 60; }));
    CHECK(net.until([&] { return net.get("/healthz").status == 503; }));
    CHECK(net.get("/sessions").body.find("\"stalled\":true") != std::string::npos);

    release.set_value();
    CHECK(net.until([&] { return net.get("/healthz").status == 200; }));
    CHECK(
        net.until([&] { return net.status().ticks.skipped >= 120 - server::max_catch_up_ticks; }));
}

}  // namespace footfall::test
