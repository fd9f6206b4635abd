// `Correction::platform_frame` in a fight: a steadily moving deck is as good as still ground.

#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// 60 m square, with its top at height 0 and a wall across it at z = -25.
Level deck_level(Vec3 velocity, float spin = 0) {
    const Mesh mesh =
        joined({block({-30, -0.5F, -30}, {30, 0, 30}), block({-30, 0, -26}, {30, 12, -25})});
    return {.mesh = flat_floor(-500, 1000),
            .platforms = {{mesh, {{}, velocity * 20}, length(velocity), spin}}};
}

PlatformPose deck_pose(const Yard& yard) {
    return pose_of(yard.scene().level->platforms[0], static_cast<double>(yard.world().tick),
                   yard.scene().tick_rate);
}

Actor board(Yard& yard, Vec3 place, float yaw = 0) {
    const PlatformPose deck = deck_pose(yard);
    return yard.spawn(deck.position + turned_by(place, deck.yaw), yaw + deck.yaw);
}

Vec3 on_deck(const Yard& yard, Vec3 place) {
    return turned_by(place - deck_pose(yard).position, -deck_pose(yard).yaw);
}

struct Fight {
    std::uint32_t rate = 60;
    TuningValues keys;
    std::optional<Button> weapon;
    Vec3 attacker;
    Vec3 victim;
    float look = 0;  ///< From the deck's -Z.
    float pitch = 0;
    bool locks = false;
    float strafe = 0;  ///< The victim's.
    std::uint32_t rewind = 0;
};

struct FightResult {
    float health = 0;
    Vec3 victim;  ///< Where it ends up, on the deck.
    std::size_t bounces = 0;
};

FightResult fight_on(const Level& level, const Fight& fight, Rules rules = Rules{}) {
    Yard yard{level, {.rate = fight.rate, .keys = fight.keys, .rules = rules}};
    auto attacker = board(yard, fight.attacker, fight.look).rewind(fight.rewind);
    auto victim = board(yard, fight.victim);
    const auto look_ahead = [&] {
        const float turn =
            deck_pose(yard).yaw + level.platforms[0].spin * static_cast<float>(yard.dt());
        attacker.look(fight.look + turn, fight.pitch);
        victim.look(turn);
    };
    look_ahead();
    if (fight.weapon) {
        attacker.prime(*fight.weapon);
    }
    if (fight.locks) {
        attacker.prime(Button::lock);
    }
    yard.play(0.7s, look_ahead);
    victim.move(fight.strafe, 0);
    attacker.prime(Button::attack);
    yard.play(2.5s, look_ahead);
    return {victim->health, on_deck(yard, victim->position),
            yard.events(EventType::projectile_bounce).size()};
}

/// Of each kind of attack in turn, at a victim who is close to the line of fire.
Fight random_fight(Random& random, int number) {
    Fight fight{.rate = tick_rates.at(random.below(tick_rates.size()))};
    const int kind = number % 6;
    fight.weapon =
        kind == 0 ? std::nullopt : std::optional{kind == 2 ? Button::weapon2 : Button::weapon1};
    if (kind >= 3) {
        fight.keys = {
            {std::array{"weapon1.melee", "weapon1.hitscan", "combat.aim_at_look"}.at(kind - 3), 1}};
    }
    const float away = kind == 0 || kind == 3 ? random.between(0.6F, 0.95F) : random.between(2, 9);
    fight.look = random.between(-180, 180);
    fight.attacker = {random.between(-5, 5), 0, random.between(-5, 5)};
    fight.victim = fight.attacker + turned_by(Vec3{random.between(0, 0.2F), 0, -away}, fight.look);
    fight.locks = kind == 2 || random.below(2) == 0;
    fight.rewind = random.below(fight.rate / 4 + 1);
    return fight;
}

}  // namespace

TEST_CASE("a lag-compensated punch lands on a ferry, which under rules 1 it misses") {
    const Fight punch{.victim = {0, 0, -0.8F}, .rewind = 9};
    CHECK(fight_on(deck_level({3, 0, 0}), punch).health == 90);
    CHECK(fight_on(deck_level({3, 0, 0}), punch, Rules{1}).health == 100);
}

TEST_CASE("a locked-on throw hits a fellow rider, which under rules 1 it misses") {
    const Fight toss{
        .weapon = Button::weapon1, .attacker = {0, 0, 4}, .victim = {0.25F, 0, -4}, .locks = true};
    CHECK(fight_on(deck_level({3, 0, 0}), toss).health == 80);
    CHECK(fight_on(deck_level({3, 0, 0}), toss, Rules{1}).health == 100);
}

TEST_CASE("any fight on a steadily moving deck ends as it does on a still one") {
    Random random{17};
    int hits = 0;
    for (int number = 0; number < 72; ++number) {
        Fight fight = random_fight(random, number);
        fight.strafe = number % 5 == 0 ? random.between(-1, 1) : 0;
        const Vec3 velocity =
            heading(random.between(-180, 180), random.between(-90, 90)) * random.between(1, 12);
        CAPTURE(number);
        const FightResult still = fight_on(deck_level({}), fight);
        const FightResult moving = fight_on(deck_level(velocity), fight);
        CHECK(moving.health == still.health);
        CHECK(moving.bounces == still.bounces);
        CHECK(distance(moving.victim, still.victim) < 0.02F);
        hits += still.health < 100 ? 1 : 0;
    }
    CHECK(hits >= 54);
}

TEST_CASE("any attack on a rider of a turning deck hits, as it does on a still one") {
    Random random{18};
    for (int number = 0; number < 72; ++number) {
        const Fight fight = random_fight(random, number);
        const Vec3 velocity = heading(random.between(-180, 180), 0) * random.between(0, 5);
        const float spin = random.between(-60, 60);
        CAPTURE(number);
        CAPTURE(spin);
        const FightResult still = fight_on(deck_level({}), fight);
        CHECK(still.health < 100);
        CHECK(fight_on(deck_level(velocity, spin), fight).health == still.health);
    }
}

TEST_CASE("a stone bounces along a moving deck as along a still one") {
    at_each_rate([](std::uint32_t rate) {
        const auto path_on = [&](Vec3 velocity) {
            Yard yard{deck_level(velocity), {rate}};
            board(yard, {0, 0, -15}).equip(Button::weapon2).look(10, 15).press(Button::attack);
            std::vector<Vec3> path;
            yard.play(3s, [&] {
                for (const Projectile& stone : yard.world().projectiles) {
                    path.push_back(on_deck(yard, stone.position));
                }
            });
            CHECK(yard.events(EventType::projectile_bounce).size() == 2);
            return path;
        };
        const std::vector<Vec3> still = path_on({});
        const std::vector<Vec3> moving = path_on({5, 4, -7});
        REQUIRE(moving.size() == still.size());
        for (std::size_t i = 0; i < still.size(); i += 4) {
            CHECK(distance(moving[i], still[i]) < 0.02F);
        }
    });
}

TEST_CASE("a rider in mid-jump is hit where the attacker saw it above the deck") {
    for (const Vec3 velocity : {Vec3{}, Vec3{9, 0, 0}, Vec3{0, 8, 0}}) {
        Yard yard{deck_level(velocity), {60, {{"weapon1.hitscan", 1}, {"weapon1.windup", 0}}}};
        auto attacker = board(yard, {}).equip(Button::weapon1).rewind(12);
        auto victim = board(yard, {0, 0, -6}).wait(0.5s).press(Button::jump).wait(0.4s);
        attacker.press(Button::attack);
        CHECK(victim->health == 80);
    }
}

}  // namespace footfall::test
