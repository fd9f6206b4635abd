#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("walking and running reach their speeds, times the length of the stick") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn();
        CHECK(player->state == State::idle);
        CHECK(speed_of(player.move(0, 1).wait(1s)) == within_2_percent(2));
        CHECK(player->state == State::walk);
        CHECK(speed_of(player.run().wait(1s)) == within_2_percent(5.335));
        CHECK(player->state == State::run);
        CHECK(speed_of(player.move(0, 0.5F).wait(1s)) == within_2_percent(5.335 / 2));
        CHECK(player.move(0, 0.09F).wait(2s)->state == State::idle);
        CHECK(player->velocity == Vec3{});
    });
}

TEST_CASE("movement is relative to the look, and yaw 0 faces -Z") {
    Yard yard;
    auto player = yard.spawn();
    CHECK(distance(player.move(0, 1).wait(2s)->velocity, {0, 0, -2}) < 0.001F);
    CHECK(distance(player.move(1, 0).wait(2s)->velocity, {2, 0, 0}) < 0.001F);
    CHECK(distance(player.move(0, 1).look(90, 80).wait(2s)->velocity, {-2, 0, 0}) < 0.001F);
    CHECK(player->yaw == 90);
}

TEST_CASE("velocity and facing close in on their goals at their rates") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().move(-1, 0).wait(0.25s);
        const double seconds = player->state_ticks * yard.dt() + yard.dt();
        CHECK(speed_of(player) == Near{2 * (1 - std::exp(-10 * seconds)), 0.001});
        CHECK(player->yaw == Near{90 * (1 - std::exp(-12 * seconds)), 0.01});
    });
}

TEST_CASE("the facing turns the short way") {
    Yard yard;
    auto player = yard.spawn(Vec3{}, 170).look(-170).move(0, 1);
    yard.play(1s, [&] { CHECK(std::fabs(player->yaw) >= 170); });
    CHECK(player->yaw == Near{-170, 0.01});
}

TEST_CASE("an idle player rests after 6 s, for 6 s") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn();
        CHECK(yard.about(time_until(yard, player, State::rest), 6));
        CHECK(yard.about(time_until(yard, player, State::idle), 6));
    });
}

TEST_CASE("any button or movement ends a rest and delays the next") {
    Yard yard;
    auto player = yard.spawn().wait(7s);
    CHECK(player.look(50).wait(0.1s)->state == State::rest);
    CHECK(player.press(Button::lock)->state == State::idle);
    player.wait(5s).press(Button::lock);
    CHECK(yard.about(time_until(yard, player, State::rest), 6));
    CHECK(player.move(0, 1).wait(0.02s)->state == State::walk);
}

TEST_CASE("rests come in three variants, by the seed") {
    std::array<int, 3> seen{};
    for (std::uint64_t seed = 0; seed < 90; ++seed) {
        Yard yard{flat_floor(), {.keys = {{"rest.delay", 0.1}}, .seed = seed}};
        ++seen.at(yard.spawn().wait(0.2s)->variant);
    }
    CHECK(std::ranges::min(seen) > 15);
}

TEST_CASE("a slide starts at one and a half times the gait and slows evenly to a stop") {
    at_each_rate([](std::uint32_t rate) {
        for (const bool running : {false, true}) {
            const double first_speed = 1.5 * (running ? 5.335 : 2);
            Yard yard{flat_floor(), {rate}};
            auto player = yard.spawn().run(running).move(0, running ? 1 : 0.5F).wait(1s);
            const Vec3 start = player->position;
            CHECK(speed_of(player.press(Button::slide)) == within_2_percent(first_speed));
            CHECK(player->height == 0.6F);
            player.move(1, 0).wait(0.1s).move(0, 0);
            CHECK(yard.about(0.1 + time_until(yard, player, State::idle), 1 / 1.5));
            CHECK(player->position.x == 0);
            CHECK(start.z - player->position.z == Near{first_speed / 3, first_speed * yard.dt()});
            CHECK(player->height == 1.8F);
        }
    });
}

TEST_CASE("a slide needs a walk or a run") {
    Yard yard;
    auto player = yard.spawn();
    yard.play(0.5s, [&] { CHECK(player.prime(Button::slide)->state == State::idle); });
}

TEST_CASE("a roll travels 3 m in 0.6 s, backward with no input") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().press(Button::roll);
        CHECK(player->state == State::roll);
        CHECK(player->direction == Direction::back);
        CHECK(player->height == 1);
        CHECK(player->position.z > 0);
        CHECK(yard.about(time_until(yard, player, State::idle), 0.6));
        CHECK(distance(player.wait(1s)->position, {0, 0, 3}) < 0.001F);
        CHECK(player->direction == Direction::none);
    });
}

TEST_CASE("a roll reports its side of the facing, and an exact diagonal is front or back") {
    const std::vector<std::pair<Vec2, Direction>> sticks{
        {{0, 1}, Direction::front},    {{1, 1}, Direction::front},  {{-1, 1}, Direction::front},
        {{1, 0.9F}, Direction::right}, {{1, 0}, Direction::right},  {{-1, -0.9F}, Direction::left},
        {{1, -1}, Direction::back},    {{-1, -1}, Direction::back}, {{0, -1}, Direction::back}};
    for (const float yaw : {0.0F, 33.0F, -120.0F}) {
        for (const auto& [stick, side] : sticks) {
            Yard yard;
            auto player = yard.spawn(Vec3{}, yaw).move(stick.x, stick.z).press(Button::roll);
            CHECK(player->direction == side);
            CHECK(player.wait(0.5s)->yaw == yaw);
        }
    }
}

TEST_CASE("no special move starts during another, or in the air") {
    for (const Button first : {Button::jump, Button::slide, Button::roll}) {
        for (const Button second : {Button::jump, Button::slide, Button::roll}) {
            Yard yard;
            auto player = yard.spawn().move(0, 1).wait(0.5s).press(first);
            const State state = player->state;
            player.wait(0.1s).press(second).wait(0.2s);
            CHECK(player->state == state);
            CHECK(player->state_ticks == 19);
        }
    }
}

TEST_CASE("a press waits 0.1 s for its chance") {
    at_each_rate([](std::uint32_t rate) {
        const auto jumps_when_pressed = [&](Seconds before_the_end) {
            Yard yard{flat_floor(), {rate}};
            yard.spawn()
                .press(Button::roll)
                .wait(0.6s - before_the_end)
                .press(Button::jump)
                .wait(1s);
            return yard.events(EventType::jump).size();
        };
        CHECK(jumps_when_pressed(0.1s) == 1);
        CHECK(jumps_when_pressed(0.2s) == 0);
    });
}

TEST_CASE("a slide or a roll over an edge falls with its momentum") {
    for (const Button move : {Button::slide, Button::roll}) {
        Yard yard{joined({flat_floor(-20), ledge(0, 0)})};
        auto player =
            yard.spawn(Vec3{0, 0, -0.8F}, 180).move(0, 1).wait(0.2s).press(move).move(0, 0);
        yard.time_until([&] { return !player->grounded; });
        const float at_the_edge = speed_of(player);
        CHECK(at_the_edge > 1.5F);
        CHECK(speed_of(player.wait(1s)) == within_2_percent(at_the_edge));
        CHECK(player->state == State::fall);
        CHECK(player->height == 1.8F);
    }
}

}  // namespace footfall::test
