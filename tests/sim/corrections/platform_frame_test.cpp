#include <numbers>

#include "tests/sim/corrections/ferry.hpp"

namespace footfall::test {
namespace {

/// What a player does on a deck, with its look along the deck's -Z.
struct Story {
    std::string_view name;
    Mesh furniture;
    bool runs = false;
    std::vector<std::pair<double, Button>> presses;  ///< By the second.
    std::string_view preset = "default";
    State passes_through = State::jump;
    float start_height = 0;
};

std::vector<Story> stories() {
    const Mesh cabin = block({-9, 0, -12}, {9, 8, -3.1F});
    const Mesh stage = block({-9, 0, -2}, {9, 3.1F, 9});
    // Two sheets, since a platform under one alone would have the player inside it.
    const Mesh sheet = quad({-5, 1.5F, 1}, {5, 1.5F, 1}, {5, 8, -4}, {-5, 8, -4});
    const Mesh sloped_roof = joined({sheet, moved_by(sheet, upward(0.2F))});
    const Mesh steep_face = quad({-9, 0, -2}, {9, 0, -2}, {9, 6, -6}, {-9, 6, -6});
    return {
        {"a standing jump", {}, false, {{0.3, Button::jump}}},
        {"a running jump", {}, true, {{0.3, Button::jump}}},
        {"a tucked jump", {}, true, {{0.3, Button::jump}}, "action"},
        {"a jump onto a box", block({-9, 0, -12}, {9, 0.8F, -3.5F}), true, {{0.3, Button::jump}}},
        {"a jump under a roof", block({-9, 2.3F, -9}, {9, 2.5F, 9}), false, {{0.3, Button::jump}}},
        {"a jump under an overhang", sloped_roof, false, {{0.3, Button::jump}}},
        {"a jump at a steep face", steep_face, true, {{0.3, Button::jump}}},
        {"a wall jump",
         cabin,
         true,
         {{0.2, Button::jump}, {0.9, Button::jump}},
         "action",
         State::wall_jump},
        {"a hard landing", stage, true, {}, "default", State::land, 3.1F},
        {"a late jump", stage, true, {{0.6, Button::jump}}, "default", State::land, 3.1F},
        {"an air jump", {}, true, {{0.3, Button::jump}, {0.8, Button::jump}}, "adventure"},
        {"a hang and a mantle",
         block({-9, 0, -20}, {9, 2.6F, -3.1F}),
         true,
         {{0.3, Button::jump}, {1.2, Button::jump}},
         "adventure",
         State::mantle},
        {"a roll", {}, true, {{0.3, Button::roll}}, "default", State::roll},
        {"a slide over an edge", stage, true, {{0.3, Button::slide}}, "default", State::fall, 3.1F},
    };
}

struct Told {
    std::vector<Vec3> places;
    std::vector<State> states;
    std::vector<Event> landings;
};

Told tell(const Story& story, const Ferry& ferry, Level level, std::uint32_t rate) {
    Yard yard{std::move(level), {.rate = rate, .preset = story.preset}};
    auto player = yard.spawn(upward(story.start_height)).run();
    Told told;
    for (std::uint32_t tick = 0; tick < 2 * rate; ++tick) {
        player.look(std::remainder(ferry.yaw(yard), 360.0F)).move(0, story.runs ? 1 : 0);
        for (const auto& [second, button] : story.presses) {
            if (tick == std::lround(second * rate)) {
                player.prime(button);
            }
        }
        yard.tick();
        told.places.push_back(ferry.local(yard, player->position));
        told.states.push_back(player->state);
    }
    told.landings = yard.events(EventType::land);
    return told;
}

void check_alike(const Told& aboard, const Told& ashore) {
    float farthest = 0;
    int other_states = 0;
    for (std::size_t i = 0; i < ashore.places.size(); ++i) {
        farthest = std::max(farthest, distance(aboard.places[i], ashore.places[i]));
        other_states += aboard.states[i] != ashore.states[i] ? 1 : 0;
    }
    CHECK(farthest < 0.01F);
    CHECK(other_states == 0);
    REQUIRE(aboard.landings.size() == ashore.landings.size());
    for (std::size_t i = 0; i < ashore.landings.size(); ++i) {
        CHECK(aboard.landings[i].amount == Near{ashore.landings[i].amount, 0.05});
    }
}

}  // namespace

TEST_CASE("platform_frame: each move on a moving deck is the move on still ground") {
    for (const Story& story : stories()) {
        CAPTURE(story.name);
        const Mesh deck = joined({open_deck(25), story.furniture});
        at_each_rate([&](std::uint32_t rate) {
            const Told ashore = tell(story, {}, {.mesh = deck}, rate);
            CHECK(std::ranges::count(ashore.states, story.passes_through) > 0);
            for (const Ferry& ferry : ferries) {
                CAPTURE(ferry);
                check_alike(tell(story, ferry, ferry.level(deck), rate), ashore);
            }
        });
    }
}

TEST_CASE("platform_frame: a jump on a fast lift takes 0.8 s and lands softly, unlike in rules 1") {
    const auto jump_under = [](Rules rules) {
        Yard yard{Ferry{{0, 10, 0}}.level(open_deck(2)), {.rules = rules}};
        auto player = yard.spawn().wait(0.5s).press(Button::jump);
        const double time = yard.time_until([&] { return player->grounded; }) + yard.dt();
        return std::pair{time, player->state};
    };
    CHECK(jump_under(Rules{}).first == Near{0.8, 0.001});
    CHECK(jump_under(Rules{}).second == State::idle);
    CHECK(jump_under(Rules{1}).first > 1);
    CHECK(jump_under(Rules{1}).second == State::land);
}

TEST_CASE("platform_frame: a lift meets a player from elsewhere at their relative speed") {
    for (const float speed : {-3.0F, 2.0F, 12.0F, 30.0F}) {
        CAPTURE(speed);
        at_each_rate([&](std::uint32_t rate) {
            Yard yard{Ferry{{2, speed, 0}}.level(open_deck()), {rate}};
            auto player = yard.spawn(upward(3));
            const double time = yard.time_until([&] { return player->grounded; }) + yard.dt();
            const double closing = std::sqrt(speed * speed + 2 * 15 * 3);
            CHECK(yard.about(time, (closing - speed) / 15));
            CHECK(yard.events(EventType::land).at(0).amount == within_2_percent(closing));
        });
    }
}

TEST_CASE("platform_frame: a lift that overtakes a rising jump lands it") {
    at_each_rate([](std::uint32_t rate) {
        Level level = Ferry{{0, 10, 0}}.level(moved_by(open_deck(), upward(-2)));
        level.mesh = flat_floor();
        Yard yard{level, {rate}};
        auto player = yard.spawn().press(Button::jump);
        // 6 t - 7.5 t^2 = 10 (t + dt) - 2
        const double closing = std::sqrt(16 + 30 * (2 - 10 * yard.dt()));
        const double time = yard.time_until([&] { return player->grounded; }) + yard.dt();
        CHECK(yard.about(time, (closing - 4) / 15));
        CHECK(yard.events(EventType::land).at(0).amount == within_2_percent(closing));
    });
}

TEST_CASE("platform_frame: a jump keeps its velocity when the deck turns back") {
    at_each_rate([](std::uint32_t rate) {
        Level level{.mesh = flat_floor(-50), .platforms = {{open_deck(), {{}, {3, 4, 0}}, 5}}};
        Yard yard{level, {rate}};
        auto player = yard.spawn().wait(0.7s);
        const Vec3 start = player->position;
        const std::uint64_t first_tick = yard.world().tick;
        player.press(Button::jump).wait(0.8s);
        const double time = static_cast<double>(yard.world().tick - first_tick) * yard.dt();
        CHECK(player->position.x == Near{start.x + 3 * time, 0.005});
        CHECK(player->position.y == Near{start.y + (6 + 4) * time - 7.5 * time * time, 0.005});
    });
}

TEST_CASE("platform_frame: a player that leaves a turntable flies straight on") {
    at_each_rate([](std::uint32_t rate) {
        const Ferry turntable{{}, 90};
        Yard yard{turntable.level(open_deck(2)), {.rate = rate, .keys = {{"move.air_control", 0}}}};
        auto player = yard.spawn().run();
        yard.time_until([&] {
            player.look(turntable.yaw(yard)).move(0, 1);
            return player->position.y < -0.5F;
        });
        const Vec2 velocity = horizontal(player->velocity);
        CHECK(length(horizontal(player.wait(0.5s)->velocity) - velocity) < 0.01F);
        // Its own speed outward, and the rim's across that.
        CHECK(length(velocity) == Near{std::hypot(5.3, 2.4 * std::numbers::pi / 2), 0.3});
    });
}

TEST_CASE("platform_frame: a jump from a lift meets the level at its true speed") {
    at_each_rate([](std::uint32_t rate) {
        for (const float speed : {-4.0F, 4.0F}) {
            CAPTURE(speed);
            // A floor that the lift passes through 0.4 m after the jump, or a roof above it.
            Level level = Ferry{{0, speed, 0}}.level(open_deck(2));
            level.mesh = speed < 0 ? flat_floor(-2.4F) : joined({flat_floor(-9), roof(5, 9)});
            Yard yard{level, {rate}};
            auto player = yard.spawn().wait(Seconds{0.5 - yard.dt()}).press(Button::jump);
            if (speed < 0) {
                yard.time_until([&] { return player->grounded; });
                CHECK(player->position.y == Near{-2.4, 0.001});
                CHECK(yard.events(EventType::land).at(0).amount ==
                      within_2_percent(std::sqrt(2 * 2 + 2 * 15 * 0.4)));
            } else {
                yard.time_until([&] { return player->velocity.y <= 0; });
                CHECK(player->position.y == Near{5 - 1.8, 0.002});
                CHECK(player->health == 100);
            }
        }
    });
}

TEST_CASE("platform_frame: a player grabs the wall of a passing platform, and goes with it") {
    at_each_rate([](std::uint32_t rate) {
        const Ferry ferry{{4, 3, 0}};
        Yard yard{ferry.level(block({-20, -20, -3}, {20, 20, -1})),
                  {.rate = rate, .keys = {{"wall.enabled", 1}}}};
        auto player = yard.spawn().move(0, 1).wait(1.5s);
        CHECK(player->state == State::wall_grab);
        CHECK(player->velocity.x == within_2_percent(4));
        CHECK(player->velocity.y == within_2_percent(3 - 2));
    });
}

TEST_CASE("platform_frame: a jump from a crate on a ferry comes down on the crate") {
    for (const Ferry& ferry : {Ferry{{2, 0, 0}}, Ferry{{0, 3, 0}}, Ferry{{-1, -2, 2}}}) {
        CAPTURE(ferry);
        at_each_rate([&](std::uint32_t rate) {
            Level level = ferry.level(open_deck());
            level.props = {{.position = {0, 0.5F, 0}, .mass = 100}};
            Yard yard{level, {rate}};
            yard.play(3s);
            auto player = yard.spawn(yard.world().props[0].position + upward(0.5F)).wait(0.5s);
            const Vec3 start = ferry.local(yard, player->position);
            player.press(Button::jump);
            CHECK(yard.about(yard.time_until([&] { return player->grounded; }) + yard.dt(), 0.8));
            CHECK(distance(ferry.local(yard, player->position), start) < 0.01F);
        });
    }
}

TEST_CASE("platform_frame: a rider pushes a crate along a ferry as along the ground") {
    at_each_rate([](std::uint32_t rate) {
        const auto push_on = [&](const Ferry& ferry) {
            Level level = ferry.level(open_deck());
            level.props = {{.position = {0, 0.5F, 0}}};
            Yard yard{level, {rate}};
            yard.play(3s);
            const Vec3 start = ferry.local(yard, yard.world().props[0].position);
            yard.spawn(ferry.placed(yard, {start.x, 0, start.z + 1})).move(0, 1).wait(2s);
            return start.z - ferry.local(yard, yard.world().props[0].position).z;
        };
        const float ashore = push_on({});
        CHECK(ashore > 2.5F);
        for (const Ferry& ferry : {Ferry{{0, 0, 3}}, Ferry{{0, 0, -3}}, Ferry{{2, 2, 0}}}) {
            CAPTURE(ferry);
            CHECK(push_on(ferry) == Near{ashore, 0.1});
        }
    });
}

TEST_CASE("platform_frame: a rider stands on another's head, and jumps from it") {
    for (const Ferry& ferry : {Ferry{{5, 0, 0}}, Ferry{{0, 8, 3}}, Ferry{{0, -8, 0}}}) {
        CAPTURE(ferry);
        at_each_rate([&](std::uint32_t rate) {
            Yard yard{ferry.level(open_deck()), {.rate = rate, .keys = {{"jump.height", 2.5}}}};
            auto upper = yard.spawn().press(Button::jump).wait(0.5s);
            yard.spawn(ferry.placed(yard, {}));
            for (int jumps = 0; jumps < 2; ++jumps) {
                upper.wait(2s);
                CHECK(upper->grounded);
                CHECK(distance(ferry.local(yard, upper->position), upward(1.8F)) < 0.02F);
                upper.press(Button::jump);
            }
        });
    }
}

}  // namespace footfall::test
