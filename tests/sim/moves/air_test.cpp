#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("a jump reaches its height, and becomes a fall at the top") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().press(Button::jump);
        CHECK(player->state == State::jump);
        CHECK(!player->grounded);
        CHECK(
            yard.about(yard.dt() + time_until(yard, player, State::fall), std::sqrt(2 * 1.2 / 15)));
        CHECK(player->position.y == within_2_percent(1.2));
        CHECK(yard.about(time_until(yard, player, State::idle), std::sqrt(2 * 1.2 / 15)));
        CHECK(yard.events(EventType::jump).size() == 1);
        CHECK(yard.events(EventType::land).at(0).amount ==
              within_2_percent(std::sqrt(2 * 15 * 1.2)));
    });
}

TEST_CASE("a ceiling ends a jump") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{joined({flat_floor(), roof(2.3F, 5)}), {rate}};
        auto player = yard.spawn().press(Button::jump);
        CHECK(time_until(yard, player, State::fall) < 0.11);
        CHECK(player->position.y == Near{0.5, 0.002});
    });
}

TEST_CASE("there is no jump within 0.3 s of landing") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().press(Button::jump);
        time_until(yard, player, State::idle);
        CHECK(yard.about(yard.time_until([&] { return !player.prime(Button::jump)->grounded; }),
                         0.3));
    });
}

TEST_CASE("a fall is never faster than the terminal speed") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn(Vec3{0, 300, 0});
        CHECK(player.wait(5s)->velocity.y == -53);
        CHECK(player.wait(5s)->position.y == 0);
    });
}

TEST_CASE("past an edge a player is airborne at once, but falls and loses its jump after 0.15 s") {
    at_each_rate([](std::uint32_t rate) {
        const auto off_the_edge = [&](Yard& yard) {
            auto player = yard.spawn(Vec3{0, 0, -1}, 180).move(0, 1);
            yard.time_until([&] { return !player->grounded; });
            return player;
        };
        const Mesh cliff = joined({flat_floor(-20), ledge(0, 0)});
        Yard late{cliff, {rate}};
        auto player = off_the_edge(late);
        CHECK(player->state == State::walk);
        CHECK(late.about(time_until(late, player, State::fall), 0.15));
        CHECK(player.press(Button::jump)->state == State::fall);

        Yard in_time{cliff, {rate}};
        CHECK(off_the_edge(in_time).wait(0.1s).press(Button::jump)->state == State::jump);
        Yard rolling{cliff, {rate}};
        CHECK(off_the_edge(rolling).press(Button::roll)->state == State::walk);
    });
}

TEST_CASE("a grounded player follows the floor down 0.3 m, and an airborne one must touch it") {
    const auto leaves_the_ground = [](float drop) {
        Yard yard{joined({flat_floor(-drop), ledge(0, 0)})};
        auto player = yard.spawn(Vec3{0, 0, -1}, 180).run().move(0, 1);
        bool airborne = false;
        yard.play(1s, [&] { airborne = airborne || !player->grounded; });
        return airborne;
    };
    CHECK(!leaves_the_ground(0.29F));
    CHECK(leaves_the_ground(0.5F));

    Yard yard;
    auto player = yard.spawn(Vec3{0, 0.2F, 0});
    yard.play(1s, [&] { CHECK(player->grounded == (player->position.y == 0)); });
}

TEST_CASE("a landing faster than 8 m/s stops the player over 0.2 s") {
    at_each_rate([](std::uint32_t rate) {
        const auto touch_down = [&](Yard& yard, double speed) {
            auto player =
                yard.spawn(Vec3{0, static_cast<float>(speed * speed / (2 * 15)), 0}).move(0, 1);
            yard.time_until([&] { return player->grounded; });
            return player;
        };
        Yard soft{flat_floor(), {rate}};
        CHECK(touch_down(soft, 7.9)->state == State::walk);

        Yard hard{flat_floor(), {rate}};
        auto player = touch_down(hard, 8.1);
        CHECK(player->state == State::land);
        const double spent = std::round(0.1 * rate) / rate;
        CHECK(speed_of(player.wait(0.1s)) == Near{2 * (1 - spent / 0.2), 0.05});
        CHECK(hard.about(spent + time_until(hard, player, State::walk), 0.2));
    });
}

TEST_CASE("air control scales steering, and none keeps the take-off velocity") {
    const auto after_reversing = [](double control) {
        Yard yard{flat_floor(), {.keys = {{"move.air_control", control}}}};
        return yard.spawn()
            .move(0, 1)
            .wait(2s)
            .press(Button::jump)
            .move(0, -1)
            .wait(0.6s)
            ->velocity.z;
    };
    CHECK(after_reversing(1) == within_2_percent(2));
    CHECK(after_reversing(0.1) == Near{2 - 4 * std::exp(-0.6), 0.12});
    CHECK(after_reversing(0) == Near{-2, 0.001});
}

TEST_CASE("a tuck lifts the capsule's bottom and leaves its top on the parabola") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate, {{"jump.tuck", 0.4}}}};
        auto player = yard.spawn().press(Button::jump);
        float bottom = 0;
        float top = 0;
        yard.play(1.5s, [&] {
            bottom = std::max(bottom, player->position.y);
            top = std::max(top, player->position.y + player->height);
        });
        CHECK(bottom == within_2_percent(1.6));
        CHECK(top == Near{1.2 + 1.8, 0.01});
        CHECK(player->height == 1.8F);
        CHECK(player->position.y == 0);
    });
}

TEST_CASE("a tuck clears a ledge that a plain jump does not") {
    const auto height_after = [](double tuck) {
        Yard yard{joined({flat_floor(), ledge(1.5F, -0.3F)}), {.keys = {{"jump.tuck", tuck}}}};
        return yard.spawn().move(0, 1).wait(0.5s).press(Button::jump).wait(2s)->position.y;
    };
    CHECK(height_after(0) == 0);
    CHECK(height_after(0.4) == Near{1.5, 0.001});
}

TEST_CASE("a fall is far above 5 m and near the ground below 1 m") {
    Yard yard;
    auto player = yard.spawn(Vec3{0, 9, 0});
    yard.play(2s, [&] {
        CHECK(player->far_fall == (player->position.y > 5));
        CHECK(player->near_ground == (player->position.y < 1 && !player->grounded));
    });
}

TEST_CASE("the action preset is faster and floatier, and every landing is hard") {
    Yard yard{flat_floor(), {.preset = "action"}};
    auto player = yard.spawn();
    CHECK(speed_of(player.move(0, 1).wait(1s)) == within_2_percent(5));
    CHECK(speed_of(player.run().wait(1s)) == within_2_percent(10));
    player.press(Button::jump).move(0, 0);
    CHECK(yard.about(yard.dt() + time_until(yard, player, State::fall), std::sqrt(2 * 1.2 / 9.81)));
    CHECK(player->position.y == within_2_percent(1.6));
    CHECK(speed_of(player) == within_2_percent(10));
    CHECK(time_until(yard, player, State::land) < 0.6);
}

TEST_CASE("pushing into a wall slows a fall, with both hands on the wall") {
    at_each_rate([](std::uint32_t rate) {
        const Mesh cliff = joined({flat_floor(), wall_at(-0.3F)});
        Yard plain{cliff, {rate}};
        CHECK(plain.spawn(Vec3{0, 30, 0}).move(0, 1).wait(1s)->state == State::fall);

        Yard yard{cliff, {.rate = rate, .preset = "action"}};
        auto player = yard.spawn(Vec3{0, 30, 0}).move(0, 1).wait(1s);
        CHECK(player->state == State::wall_grab);
        const float before = player->position.y;
        CHECK(before - player.wait(1s)->position.y == within_2_percent(2));
        CHECK(player->velocity.y == within_2_percent(-2));
        CHECK(player->ik.left_hand.target.z == Near{-0.3, 0.001});
        CHECK(player->ik.right_hand.target.z == Near{-0.3, 0.001});
        CHECK(player->ik.left_hand.target.x < player->ik.right_hand.target.x);
        CHECK(player->ik.right_hand.weight == Near{1, 0.001});

        CHECK(player.move(0, 0).wait(0.1s)->state == State::fall);
        CHECK(player->ik.right_hand.weight == 0);
    });
}

TEST_CASE("a wall jump kicks away from the wall and up") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{joined({flat_floor(), wall_at(-0.3F)}), {.rate = rate, .preset = "action"}};
        auto player = yard.spawn(Vec3{0, 30, 0}).move(0, 1).wait(1s);
        const float before = player->position.y;
        CHECK(player.press(Button::jump)->state == State::wall_jump);
        CHECK(player->velocity.z == within_2_percent(5));
        time_until(yard, player, State::fall);
        CHECK(player->position.y - before == within_2_percent(1));
    });
}

TEST_CASE("one flat wall cannot be climbed, but a shaft can") {
    const auto highest = [](const Mesh& walls) {
        Yard yard{
            joined({flat_floor(), walls}),
            {.keys = {{"wall.enabled", 1}, {"wall.kick_time", 0.05}, {"wall.jump_height", 2}}}};
        auto player = yard.spawn().move(0, 1);
        float height = 0;
        yard.play(10s, [&] {
            const bool shaft = walls.triangles.size() > 2;
            player.prime(Button::jump).look(shaft && player->last_wall.z > 0 ? 180 : 0);
            height = std::max(height, player->position.y);
        });
        CHECK(yard.events(EventType::jump).size() > 5);
        return height;
    };
    CHECK(highest(wall_at(-0.3F)) == within_2_percent(1.2 + 2));
    CHECK(highest(joined({wall_at(-0.3F), wall_at(1.2F)})) > 15);
}

}  // namespace footfall::test
