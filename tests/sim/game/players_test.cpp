// What a game can do to a player.

#include "sim/rules/game/players.hpp"

#include "sim/rules/combat/loadout.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

TEST_CASE(
    "a launch's upward part replaces the vertical speed, and the rest fades as knock-back does") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn();
        yard.act(launch, player.id(), Vec3{12, 0, 0});
        CHECK(player.wait(4s)->position.x == within_2_percent(12.0 / 4));
        CHECK(yard.events(EventType::land).empty());

        player.press(Button::jump).wait(0.1s);
        const float start = player->position.y;
        yard.act(launch, player.id(), Vec3{0, 12, 0});
        float top = 0;
        yard.play(3s, [&] { top = std::max(top, player->position.y); });
        CHECK(top - start == within_2_percent(12.0 * 12 / (2 * 15)));
    });
}

TEST_CASE("a launch from the ground leaves no coyote time to jump in") {
    Yard yard;
    auto player = yard.spawn().wait(1s);
    yard.act(launch, player.id(), Vec3{0, 12, 0});
    player.press(Button::jump).wait(0.3s);
    CHECK(yard.events(EventType::jump).empty());
    CHECK(player->position.y > 2.5F);
}

TEST_CASE(
    "a teleport leaves the old place's triggers, enters the new one's, and meets nothing between") {
    const auto volume = [](const char* name, VolumeKind kind, float x) {
        return Volume{name, kind, block({x - 1, -1, -1}, {x + 1, 3, 1})};
    };
    Yard yard{Level{
        .mesh = flat_floor(),
        .volumes = {volume("from", VolumeKind::trigger, 0), volume("pit", VolumeKind::kill, 5),
                    volume("past", VolumeKind::trigger, 10),
                    volume("to", VolumeKind::trigger, 20)}}};
    auto player = yard.spawn().move(0, 1).wait(0.2s).move(0, 0);
    yard.act(teleport, player.id(), Vec3{20, 0.1F, 0}, std::optional{90.0F});
    player.wait(0.5s);
    CHECK(distance(player->position, {20, 0, 0}) < 0.005F);
    CHECK(player->yaw == 90);
    CHECK(player->health == 100);
    REQUIRE(yard.events(EventType::trigger_enter).size() == 2);
    CHECK(yard.events(EventType::trigger_enter)[1].subject == 3);
    REQUIRE(yard.events(EventType::trigger_leave).size() == 1);
    CHECK(yard.events(EventType::trigger_leave)[0].subject == 0);
    CHECK(distance(yard.events(EventType::teleport).at(0).position, player->position) < 0.005F);
}

TEST_CASE("a player that has been teleported cannot be hit where it was") {
    for (const bool leaves : {false, true}) {
        Yard yard{flat_floor(), {60, {{"weapon1.hitscan", 1}, {"weapon1.windup", 0}}}};
        auto victim = yard.spawn(Vec3{0, 0, -5});
        auto attacker = yard.spawn().equip(Button::weapon1).rewind(10);
        if (leaves) {
            yard.act(teleport, victim.id(), Vec3{30, 0, 0}, std::nullopt);
        }
        attacker.press(Button::attack);
        CHECK(victim->health == (leaves ? 100 : 80));
    }
}

TEST_CASE(
    "hurting kills in the attacker's name but spares a roll, and healing stops at full health") {
    Yard yard;
    auto player = yard.spawn();
    auto other = yard.spawn(Vec3{5, 0, 0});
    yard.act(hurt, player.id(), Harm{30});
    CHECK(player->health == 70);
    CHECK(player->state == State::idle);
    yard.act(heal, player.id(), 50.0F);
    CHECK(player->health == 100);
    player.press(Button::roll).wait(0.2s);
    yard.act(hurt, player.id(), Harm{30});
    CHECK(player.wait(1s)->health == 100);
    yard.act(hurt, player.id(), Harm{500, other.id()});
    CHECK(yard.events(EventType::death).at(0).other == other.id());
    yard.act(heal, player.id(), 50.0F);
    CHECK(player->health == 0);
}

TEST_CASE("a frozen player ignores its input and keeps no press for later, but still falls") {
    Yard yard;
    auto player = yard.spawn(Vec3{0, 2, 0});
    player.edit().frozen = true;
    player.move(0, 1).press(Button::weapon1).wait(1s).press(Button::jump);
    CHECK(distance(player->position, {}) < 0.005F);
    player.edit().frozen = false;
    CHECK(player.wait(1s)->position.z < -1);
    CHECK(player->weapon == 0);
    CHECK(yard.events(EventType::jump).empty());
}

TEST_CASE("a forbidden move does not start, and a forbidden run is a walk") {
    Yard yard;
    auto player = yard.spawn().run().move(0, 1);
    forbid(player.edit(), State::jump);
    forbid(player.edit(), State::run);
    CHECK(player.wait(1s).press(Button::jump).wait(0.3s)->state == State::walk);
    CHECK(speed_of(player) == within_2_percent(2));
    CHECK(player.press(Button::roll)->state == State::roll);
    forbid(player.wait(1s).edit(), State::jump, false);
    CHECK(player.press(Button::jump)->state == State::jump);
}

TEST_CASE("a player whose respawn is held stays dead until the game brings it back") {
    Yard yard;
    auto player = yard.spawn();
    player.edit().respawn_held = true;
    player.edit().team = 2;
    yard.act(set_health, player.id(), 0.0F);
    CHECK(player.wait(10s)->state == State::dead);
    yard.act(respawn, player.id());
    CHECK(player->state == State::idle);
    CHECK(player->health == 100);
    CHECK(player->team == 2);
}

TEST_CASE("a weapon's button draws what the loadout has there, also after a respawn") {
    Yard yard;
    auto player = yard.spawn().equip(Button::weapon1);
    std::vector<Event> events;
    take_weapon(player.edit(), 1, events);
    CHECK(player->weapon == 0);
    CHECK(events.size() == 1);
    CHECK(!owns_weapon(*player, 1));
    CHECK(player.equip(Button::weapon1)->weapon == 0);

    give_weapon(player.edit(), 2, 0);
    yard.act(respawn, player.id());
    CHECK(player.equip(Button::weapon2)->weapon == 0);
    CHECK(player.equip(Button::weapon1)->weapon == 2);
    equip_weapon(player.edit(), 1, events);
    CHECK(player->weapon == 1);
    CHECK(weapon_in_slot(*player, 1) == 1);
}

TEST_CASE("an NPC is a player with an id of its own range, and takes its commands by that id") {
    Yard yard;
    auto person = yard.spawn();
    PlayerId idle = 0;
    PlayerId walker = 0;
    yard.act([&](TickScratch& scratch, World& world) {
        idle = add_npc(scratch, world, {.position = Vec3{0, 0, -0.8F}});
        walker = add_npc(scratch, world, {.position = Vec3{5, 0, 0}});
    });
    CHECK(idle == first_npc_id);
    yard.command_npcs({{walker, make_command(0, 1, 0, 0)}});
    auto latecomer = yard.spawn(Vec3{-5, 0, 0});
    CHECK(latecomer.id() == person.id() + 1);
    CHECK(person.press(Button::attack).wait(2s)->position == Vec3{});
    CHECK(speed_of(latecomer) == 0);
    CHECK(speed_of({yard, walker}) == within_2_percent(2));
    CHECK(Actor { yard, idle } -> health == 90);

    yard.act([&](TickScratch& scratch, World& /*world*/) {
        remove_npc(scratch, idle);
        remove_npc(scratch, person.id());
    });
    yard.play(0.5s);
    CHECK(yard.world().players.size() == 3);
    CHECK(yard.events(EventType::leave).at(0).player == idle);
    CHECK(speed_of({yard, walker}) == within_2_percent(2));
}

TEST_CASE("a world takes no more NPCs than its limit") {
    Yard yard;
    yard.tick();
    yard.act([](TickScratch& scratch, World& world) {
        for (std::size_t i = 0; i < max_npcs; ++i) {
            add_npc(scratch, world, {.position = Vec3{static_cast<float>(i) / 8, 0, 0}});
        }
        CHECK(add_npc(scratch, world, {}) == 0);
    });
    CHECK(yard.world().players.size() == max_npcs);
}

}  // namespace footfall::test
