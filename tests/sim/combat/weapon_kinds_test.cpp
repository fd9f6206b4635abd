// Hitscans, melee sweeps, automatic fire, combos, splash and fuses.

#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

YardOptions with_weapon(std::uint32_t rate, TuningValues keys) {
    keys.insert(keys.begin(),
                {{"weapon1.windup", 0}, {"weapon1.knockback", 0}, {"weapon1.damage", 20}});
    return {rate, keys};
}

/// A hitscan that does nothing but burst, 4 m wide and for up to 40.
YardOptions with_blast(TuningValues keys = {}) {
    keys.insert(keys.begin(), {{"weapon1.hitscan", 1},
                               {"weapon1.radius", 0.001},
                               {"weapon1.damage", 0},
                               {"weapon1.splash_radius", 4},
                               {"weapon1.splash_damage", 40}});
    return with_weapon(60, keys);
}

/// Where `yard_with_post` stops a level shot from the origin.
constexpr Vec3 blast_centre{0, 1.4F, -10};

Mesh yard_with_post(const Mesh& more = {}) {
    return joined({flat_floor(), block({-0.05F, 1.3F, -10.01F}, {0.05F, 1.5F, -10}), more});
}

}  // namespace

TEST_CASE("a hitscan at once hits the first player along the look, whichever way the body faces") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(),
                  with_weapon(rate, {{"weapon1.hitscan", 1}, {"weapon1.radius", 0.01}})};
        auto first = yard.spawn(Vec3{-60, 0, 0});
        auto second = yard.spawn(Vec3{-70, 0, 0});
        yard.spawn().equip(Button::weapon1).look(90).press(Button::attack);
        CHECK(first->health == 80);
        CHECK(second->health == 100);
        CHECK(yard.world().projectiles.empty());
        const Event shot = yard.events(EventType::shot).at(0);
        CHECK(shot.other == first.id());
        CHECK(distance(shot.position, {-60 + 0.28F + 0.01F, 1.4F, 0}) < 0.01F);
    });
}

TEST_CASE("a hitscan ends at a wall, and at its range") {
    const auto hits = [](const Mesh& mesh, float away) {
        Yard yard{mesh, with_weapon(60, {{"weapon1.hitscan", 1}, {"weapon1.range", 10}})};
        auto victim = yard.spawn(Vec3{0, 0, -away});
        yard.spawn().equip(Button::weapon1).press(Button::attack);
        return victim->health < 100;
    };
    CHECK(hits(flat_floor(), 10.25F));
    CHECK(!hits(flat_floor(), 10.31F));
    CHECK(!hits(joined({flat_floor(), wall_at(-3)}), 5));
}

TEST_CASE("a hitscan and a sweep meet a runner where the attacker saw it") {
    for (const char* kind : {"weapon1.hitscan", "weapon1.melee"}) {
        for (const std::uint32_t rewind : {0U, 14U}) {
            Yard yard{flat_floor(), with_weapon(60, {{kind, 1}})};
            auto attacker = yard.spawn().equip(Button::weapon1).rewind(rewind);
            auto runner = yard.spawn(Vec3{-6, 0, -1.2F}).run().move(1, 0);
            yard.time_until([&] { return runner->position.x >= 0; });
            attacker.wait(13.0s / 60).press(Button::attack);
            CHECK(runner->health == (rewind > 0 ? 80 : 100));
        }
    }
}

TEST_CASE("a sweep hits everyone within its range and arc, and nobody behind a wall") {
    Yard yard{joined({flat_floor(), block({0.9F, 0, -1.5F}, {0.92F, 3, -0.3F})}),
              with_weapon(60, {{"weapon1.melee", 1},
                               {"weapon1.range", 2},
                               {"weapon1.arc", 120},
                               {"weapon1.radius", 0.01}})};
    const auto stand = [&](float yaw, float away) {
        return yard.spawn(turned_by(Vec3{0, 0, -away}, yaw));
    };
    auto ahead = stand(0, 1);
    auto at_the_tip = stand(25, 2.25F);
    auto at_the_side = stand(58, 1.5F);
    const std::array missed{stand(-15, 2.32F), stand(85, 1.5F), stand(180, 1), stand(-55, 1.8F)};
    yard.spawn().equip(Button::weapon1).press(Button::attack);
    for (const Actor& victim : {ahead, at_the_tip, at_the_side}) {
        CHECK(victim->health == 80);
    }
    for (const Actor& bystander : missed) {
        CHECK(bystander->health == 100);
    }
    CHECK(yard.events(EventType::swing).at(0).other == ahead.id());
}

TEST_CASE(
    "an automatic weapon fires at each cooldown while attack is held, and another only once") {
    at_each_rate([](std::uint32_t rate) {
        for (const int automatic : {0, 1}) {
            Yard yard{flat_floor(), with_weapon(rate, {{"weapon1.automatic", automatic},
                                                       {"weapon1.cooldown", 0.5}})};
            auto player = yard.spawn()
                              .equip(Button::weapon1)
                              .hold(Button::attack)
                              .press(Button::attack)
                              .wait(2.2s);
            player.hold(Button::attack, false).wait(2s);
            CHECK(yard.events(EventType::projectile_spawn).size() == (automatic != 0 ? 5 : 1));
        }
    });
}

TEST_CASE("a weapon with no_stagger hurts and leaves its victim's state alone") {
    for (const int gentle : {0, 1}) {
        Yard yard{flat_floor(),
                  with_weapon(60, {{"weapon1.hitscan", 1}, {"weapon1.no_stagger", gentle}})};
        auto victim = yard.spawn(Vec3{0, 0, -5});
        yard.spawn().equip(Button::weapon1).press(Button::attack);
        CHECK(victim->health == 80);
        CHECK(victim->state == (gentle != 0 ? State::idle : State::hit));
    }
}

TEST_CASE("an attack within the combo window uses the next weapon, and a later one starts again") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), with_weapon(rate, {{"weapon1.melee", 1},
                                                   {"weapon1.cooldown", 0.4},
                                                   {"weapon1.combo", 2},
                                                   {"weapon1.combo_window", 0.3},
                                                   {"weapon2.melee", 1},
                                                   {"weapon2.cooldown", 0.4}})};
        auto player = yard.spawn().equip(Button::weapon1);
        for (const Seconds pause : {0.6s, 0.5s, 0.85s, 1.5s}) {
            player.press(Button::attack).wait(pause);
        }
        std::vector<std::uint32_t> used;
        for (const Event& swing : yard.events(EventType::swing)) {
            used.push_back(swing.subject);
        }
        CHECK(used == std::vector<std::uint32_t>{1, 2, 1, 1});
        CHECK(player->weapon == 1);
    });
}

TEST_CASE("splash falls evenly from its centre to its edge, and cover stops it") {
    Yard yard{yard_with_post(block({-1.5F, 0, -12}, {-1.4F, 3, -8})), with_blast()};
    auto near_by = yard.spawn(Vec3{1.28F, 0, -10});
    auto far_off = yard.spawn(Vec3{3.28F, 0, -10});
    auto outside = yard.spawn(Vec3{3.1F, 0, -7});
    auto covered = yard.spawn(Vec3{-2, 0, -10});
    yard.spawn().equip(Button::weapon1).press(Button::attack);
    CHECK(near_by->health == Near{100 - 40 * 0.75, 0.1});
    CHECK(far_off->health == Near{100 - 40 * 0.25, 0.1});
    CHECK(outside->health == 100);
    CHECK(covered->health == 100);
    const Event explosion = yard.events(EventType::explosion).at(0);
    CHECK(distance(explosion.position, blast_centre) < 0.01F);
    CHECK(explosion.amount == 4);
}

TEST_CASE("splash throws its attacker only with splash_self, which scales the damage") {
    for (const double share : {0.0, 0.5}) {
        Yard yard{flat_floor(),
                  with_blast({{"weapon1.splash_self", share}, {"weapon1.splash_knockback", 9}})};
        auto player = yard.spawn().equip(Button::weapon1).look(0, -90).press(Button::attack);
        float top = 0;
        yard.play(2s, [&] { top = std::max(top, player->position.y); });
        CHECK(player->health == Near{100 - 40 * share, 0.1});
        CHECK(top == within_2_percent(share > 0 ? 9.0 * 9 / (2 * 15) : 0));
    }
}

TEST_CASE("splash pushes a prop away from its centre") {
    Yard yard{Level{.mesh = yard_with_post(), .props = {{.position = {2, 0.5F, -10}, .mass = 10}}},
              with_blast({{"weapon1.splash_knockback", 8}})};
    yard.spawn().equip(Button::weapon1).press(Button::attack).wait(2s);
    CHECK(yard.world().props[0].position.x > 2.3F);
    CHECK(yard.world().props[0].position.z == Near{-10, 0.05});
}

TEST_CASE(
    "a grenade with a fuse comes to rest, rides its platform, and bursts when its time is up") {
    at_each_rate([](std::uint32_t rate) {
        const Level level{
            .mesh = flat_floor(-5),
            .platforms = {{box_mesh({40, 1, 40}), {{0, -0.5F, 0}, {100, -0.5F, 0}}, 2}}};
        Yard yard{level,
                  {rate,
                   {{"weapon2.fuse", 1},
                    {"weapon2.lifetime", 2},
                    {"weapon2.bounces", 1},
                    {"weapon2.splash_radius", 1}}}};
        auto player = yard.spawn().equip(Button::weapon2).look(0, -10).press(Button::attack);
        const auto& thrown = yard.world().projectiles;
        yard.time_until([&] { return !thrown.empty(); });
        yard.play(1.5s);
        const Vec3 from_player = thrown.at(0).position - player->position;
        CHECK(from_player.y == Near{0.1, 0.005});
        CHECK(yard.about(1.5 + yard.time_until([&] { return thrown.empty(); }), 2));
        REQUIRE(yard.events(EventType::explosion).size() == 1);
        CHECK(distance(yard.events(EventType::explosion)[0].position - player->position,
                       from_player) < 0.001F);
    });
}

}  // namespace footfall::test
