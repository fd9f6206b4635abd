#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE("lock picks the visible player nearest the look, and a second press lets go") {
    Yard yard{joined({flat_floor(), block({-0.3F, 0, -4}, {0.3F, 3, -3})})};
    auto player = yard.spawn();
    yard.spawn(Vec3{0, 0, -8});
    yard.spawn(Vec3{2, 0, -3});
    auto nearest = yard.spawn(Vec3{-4, 0, -15});
    CHECK(player.press(Button::lock)->target == nearest.id());
    CHECK(player.wait(1s).press(Button::lock).wait(1s)->target == 0);
}

TEST_CASE("lock reaches 20 m and 60 degrees") {
    const auto locks = [](float range, float yaw) {
        Yard yard;
        yard.spawn(turned_by(Vec3{0, 0, -range}, yaw));
        return yard.spawn().press(Button::lock)->target != 0;
    };
    CHECK(locks(19.9F, 59));
    CHECK(!locks(20.1F, 0));
    CHECK(!locks(5, -61));
}

TEST_CASE("the facing turns to the target until within 10 degrees and then stays on it") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto target = yard.spawn(turned_by(Vec3{0, 0, -5}, 50));
        auto player = yard.spawn().press(Button::lock);
        CHECK(player->yaw == Near{50 * (1 - std::exp(-5 * yard.dt())), 0.01});
        const double turning = yard.time_until([&] { return player->yaw > 49.99F; });
        CHECK(yard.about(turning, std::log(50.0 / 10) / 5));

        player.move(1, 0).wait(2s).move(0, 0).wait(2s);
        const Vec3 ahead = turned_by(Vec3{0, 0, -1}, player->yaw);
        CHECK(distance(ahead, normalized(target->position - player->position)) < 0.001F);
    });
}

TEST_CASE("a locked player rolls sideways while it faces the target") {
    Yard yard;
    yard.spawn(Vec3{0, 0, -3});
    auto player = yard.spawn().press(Button::lock).move(1, 0).press(Button::roll);
    CHECK(player->direction == Direction::right);
    player.move(0, 0).wait(1s);
    CHECK(distance(player->position, {3, 0, 0}) < 0.001F);
    CHECK(player->yaw == Near{45, 0.01});
}

TEST_CASE("a locked player's throws reach the target wherever it looks") {
    for (const Button weapon : {Button::weapon1, Button::weapon2}) {
        Yard yard{joined({flat_floor(), block({3, 0, -9}, {5, 1, -7})})};
        auto target = yard.spawn(Vec3{4, 1, -8});
        yard.spawn()
            .equip(weapon)
            .press(Button::lock)
            .look(120, -40)
            .wait(1s)
            .press(Button::attack)
            .wait(2s);
        CHECK(target->health == (weapon == Button::weapon1 ? 80 : 65));
        CHECK(yard.events(EventType::projectile_bounce).empty());
    }
}

TEST_CASE("the lock breaks when the target dies or leaves or is 25 m away or hidden for 1 s") {
    Yard yard{joined({flat_floor(), block({2, 0, -3}, {30, 3, -2})}),
              {.keys = {{"punch.damage", 100}}}};
    auto player = yard.spawn();
    auto target = yard.spawn(Vec3{0, 0, -5});
    const auto lock_lost = [&] { return player->target == 0; };
    REQUIRE(player.press(Button::lock)->target == target.id());

    SUBCASE("dies") {
        player.move(0, 1).wait(3s).press(Button::attack);
        CHECK(yard.about(yard.time_until(lock_lost), 0.1));
    }
    SUBCASE("leaves") {
        yard.remove(target);
        CHECK(lock_lost());
    }
    SUBCASE("too far") {
        target.move(0, 1);
        yard.time_until(lock_lost);
        CHECK(target->position.z == Near{-25, 0.1});
    }
    SUBCASE("hidden") {
        // The wall's far corner hides it from x = 2 * 5 / 3.
        target.move(1, 0);
        yard.time_until([&] { return target->position.x > 10.0F / 3; });
        CHECK(yard.about(yard.time_until(lock_lost), 1));
    }
}

}  // namespace footfall::test
