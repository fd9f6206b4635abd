#include "sim/rules/game/players.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

Actor in_team(Actor actor, std::uint8_t team) {
    actor.edit().team = team;
    return actor;
}

}  // namespace

TEST_CASE("no attack hurts a teammate, unless there is friendly fire") {
    const std::vector<TuningValues> weapons{{{"weapon1.speed", 20}},
                                            {{"weapon1.hitscan", 1}},
                                            {{"weapon1.melee", 1}},
                                            {{"weapon1.lifetime", 0.01},
                                             {"weapon1.damage", 0},
                                             {"weapon1.splash_radius", 5},
                                             {"weapon1.splash_damage", 30}},
                                            {}};
    for (TuningValues keys : weapons) {
        const bool armed = !keys.empty();
        const auto hurts = [&](std::uint8_t own, std::uint8_t other) {
            Yard yard{flat_floor(), {60, keys}};
            auto victim = in_team(yard.spawn(Vec3{0.1F, 0, -1}), other);
            auto attacker = in_team(yard.spawn(), own);
            (armed ? attacker.equip(Button::weapon1) : attacker).press(Button::attack).wait(1s);
            return victim->health < 100;
        };
        CHECK(hurts(0, 0));
        CHECK(hurts(1, 2));
        CHECK(!hurts(1, 1));
        keys.emplace_back("combat.friendly_fire", 1);
        CHECK(hurts(1, 1));
    }
}

TEST_CASE("a throw passes through a teammate, even after the thrower has left") {
    Yard yard;
    auto teammate = in_team(yard.spawn(Vec3{0.25F, 0, -10}), 1);
    auto enemy = in_team(yard.spawn(Vec3{0.25F, 0, -15}), 2);
    yard.remove(in_team(yard.spawn(), 1).equip(Button::weapon1).press(Button::attack).wait(0.3s));
    yard.play(1s);
    CHECK(teammate->health == 100);
    CHECK(enemy->health == 80);
}

TEST_CASE("lock-on passes over teammates, and lets go of one who changes sides") {
    Yard yard;
    in_team(yard.spawn(Vec3{0, 0, -3}), 1);
    auto enemy = in_team(yard.spawn(Vec3{3, 0, -8}), 2);
    auto player = in_team(yard.spawn(), 1).press(Button::lock);
    CHECK(player->target == enemy.id());
    in_team(enemy, 1).wait(0.02s);
    CHECK(player->target == 0);
}

TEST_CASE("a game cannot hurt a player in a teammate's name, but can in its own") {
    Yard yard;
    auto player = in_team(yard.spawn(), 1);
    auto teammate = in_team(yard.spawn(Vec3{5, 0, 0}), 1);
    yard.act(hurt, player.id(), Harm{10, teammate.id()});
    CHECK(player->health == 100);
    yard.act(hurt, player.id(), Harm{10, player.id()});
    CHECK(player->health == 90);
}

}  // namespace footfall::test
