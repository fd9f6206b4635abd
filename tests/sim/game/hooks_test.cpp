// How the rules call a game.

#include <map>
#include <set>

#include "sim/math/random.hpp"
#include "sim/rules/combat/loadout.hpp"
#include "sim/rules/game/bodies.hpp"
#include "sim/rules/game/players.hpp"
#include "sim/rules/game/queries.hpp"
#include "sim/state/fields.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

struct Diary : Game {
    std::vector<std::string> lines;
    std::optional<Spawn> place;
    std::optional<float> damage;

    void note(const char* hook, PlayerId player, std::uint32_t other = 0) {
        lines.push_back(hook + (" " + std::to_string(player)) + " " + std::to_string(other));
    }
    void on_join(PlayerId player, const Table& /*params*/) override { note("join", player); }
    void on_leave(PlayerId player) override { note("leave", player); }
    std::optional<Spawn> on_spawn(PlayerId player) override {
        note("spawn", player);
        return place;
    }
    std::optional<float> on_damage(const Damage& blow) override {
        note("damage", blow.victim, blow.attacker);
        return damage;
    }
    void on_impact(const WeaponImpact& impact) override {
        note("impact", impact.victim, impact.attacker);
    }
    void on_death(PlayerId victim, PlayerId killer) override { note("death", victim, killer); }
    void on_enter(PlayerId player, std::uint32_t volume) override { note("enter", player, volume); }
    void on_exit(PlayerId player, std::uint32_t volume) override { note("exit", player, volume); }
};

Level with_zone() {
    return {.mesh = flat_floor(),
            .spawns = {{{3, 0, 3}}, {{-3, 0, 3}}},
            .volumes = {{"zone", VolumeKind::trigger, block({-2, -1, -4}, {2, 3, -0.7F})}}};
}

/// In every hook, does one of all that a game can do, to anyone. It keeps no state of its own.
class Meddler final : public Game {
public:
    Meddler(Simulator& simulator, World& world) : scratch_{simulator.scratch()}, world_{world} {
        simulator.set_game(this);
    }

    void on_join(PlayerId /*player*/, const Table& /*params*/) override { meddle(); }
    void on_leave(PlayerId /*player*/) override { meddle(); }
    std::optional<Spawn> on_spawn(PlayerId /*player*/) override {
        meddle();
        return std::nullopt;
    }
    std::optional<float> on_damage(const Damage& blow) override {
        meddle();
        return blow.amount;
    }
    void on_impact(const WeaponImpact& /*impact*/) override { meddle(); }
    void on_death(PlayerId /*victim*/, PlayerId /*killer*/) override { meddle(); }
    void on_enter(PlayerId /*player*/, std::uint32_t /*volume*/) override { meddle(); }
    void on_exit(PlayerId /*player*/, std::uint32_t /*volume*/) override { meddle(); }

private:
    void meddle() {
        Random random{hash_world(world_)};
        const PlayerId id =
            world_.players[random.below(static_cast<std::uint32_t>(world_.players.size()))].id;
        const auto few = [&](std::uint32_t count) {
            return static_cast<std::uint8_t>(random.below(count));
        };
        const auto whole = [&](std::uint32_t count) { return static_cast<float>(few(count)); };
        const Vec3 place{whole(9) - 4, whole(3), whole(9) - 4};
        // clang-format off
        switch (few(13)) {
            case 0: launch(scratch_, world_, id, place * 2); break;
            case 1: teleport(scratch_, world_, id, place); break;
            case 2: hurt(scratch_, world_, id, {60, 1, true}); break;
            case 3: set_health(scratch_, world_, id, whole(2) * 50); break;
            case 4: set_class(scratch_, world_, id, few(3)); break;
            case 5: respawn(scratch_, world_, id); break;
            case 6: if (world_.players.size() < 12) { add_npc(scratch_, world_, {}); } break;
            case 7: remove_npc(scratch_, id); break;
            case 8: find_player(world_, id)->team = few(3); break;
            case 9: equip_weapon(*find_player(world_, id), few(3), world_.events); break;
            case 10: send_platform(scratch_, world_, 0, few(2)); break;
            case 11: push_prop(scratch_, world_, 0, place * 20); break;
            default: put_back_prop(scratch_, world_, 0); break;
        }
        // clang-format on
    }

    TickScratch& scratch_;
    World& world_;
};

Scene meddled_scene() {
    Level level = with_zone();
    level.mesh = joined({level.mesh, block({-7, -1, -7}, {7, 9, 7})});
    level.platforms = {{box_mesh({2, 0.2F, 2}), {{-4, 0.1F, -4}, {4, 0.1F, -4}}, 2, 30}};
    level.props = {{.position = {0, 0.5F, 1}}};
    return Yard{level,
                {.keys = {{"combat.respawn", 0.3},
                          {"weapon1.hitscan", 1},
                          {"weapon2.splash_radius", 3},
                          {"weapon2.splash_damage", 40},
                          {"weapon2.splash_knockback", 6}},
                 .classes = {{{"capsule.radius", 0.6}, {"capsule.height", 2.5}},
                             {{"capsule.height", 0.9}}}}}
        .scene();
}

/// Six people who join at once, and whose newest leaves and is replaced now and then.
TickInput brawl_input(const World& world, Random& random) {
    TickInput input{.commands = std::vector<Command>(6)};
    if (world.tick % 100 == 99) {
        input.leaves = {world.next_player_id - 1};
    }
    for (PlayerId i = 0; i < (world.tick == 0 ? 6 : input.leaves.size()); ++i) {
        input.joins.push_back({world.next_player_id + i});
    }
    for (std::size_t i = 0; i < input.commands.size(); ++i) {
        const auto yaw = static_cast<float>(world.tick * (i + 1) % 360);
        input.commands[i] = make_command(0, 1, yaw, -10);
        input.commands[i].pressed = random.below(6) == 0 ? 1U << random.below(8) : 0;
        input.commands[i].rewind = static_cast<std::uint8_t>(random.below(16));
    }
    return input;
}

}  // namespace

TEST_CASE("a game hears of a player's whole life, in order") {
    Yard yard{with_zone()};
    Diary diary;
    diary.damage = 100;
    yard.set_game(&diary);
    auto attacker = yard.spawn();
    auto victim = yard.spawn(Vec3{0, 0, -0.8F});
    attacker.press(Button::attack).wait(3.5s);
    yard.remove(victim);
    CHECK(diary.lines == std::vector<std::string>{"join 1 0", "spawn 1 0", "join 2 0", "spawn 2 0",
                                                  "enter 2 0", "damage 2 1", "impact 2 1",
                                                  "death 2 1", "exit 2 0", "spawn 2 0",
                                                  "leave 2 0"});
}

TEST_CASE("a game can change a blow's damage, or call it off with its stagger and its push") {
    for (const std::optional<float> damage : {std::optional{3.0F}, std::optional<float>{}}) {
        Yard yard;
        Diary diary;
        diary.damage = damage;
        yard.set_game(&diary);
        auto victim = yard.spawn(Vec3{0, 0, -0.8F});
        yard.spawn().press(Button::attack).wait(0.2s);
        CHECK(victim->health == 100 - damage.value_or(0));
        CHECK((victim->state == State::hit) == damage.has_value());
        CHECK((victim->position.z < -0.81F) == damage.has_value());
    }
}

TEST_CASE("a game chooses where a player spawns, and a second one appears close by") {
    Yard yard{with_zone()};
    Diary diary;
    diary.place = Spawn{{20, 0, 20}, 90};
    yard.set_game(&diary);
    auto first = yard.spawn(std::nullopt);
    auto second = yard.spawn(std::nullopt);
    CHECK(distance(first->position, {20, 0, 20}) < 0.005F);
    CHECK(second->yaw == 90);
    CHECK(distance(second->position, first->position) == Near{1, 1 - 2 * 0.28});
}

TEST_CASE("whatever a game does in its hooks, the world stays sound and is all of the state") {
    const Scene scene = meddled_scene();
    std::map<EventType, int> seen;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        World world = make_world(scene, seed);
        Simulator simulator{scene};
        const Meddler meddler{simulator, world};
        std::set<PlayerId> inside;
        std::vector<std::uint32_t> words;
        while (world.tick < 900) {
            CAPTURE(world.tick);
            const TickInput input = brawl_input(world, random);
            save_world(world, words);
            Result<World> loaded = load_world(words);
            REQUIRE((loaded && check_world(*loaded, scene) && check_input(input, *loaded)));
            simulator.step(world, input);
            if (world.tick % 5 == 0) {
                Simulator fresh{scene};
                const Meddler twin{fresh, *loaded};
                fresh.step(*loaded, input);
                REQUIRE(*loaded == world);
            }
            for (const Event& event : world.events) {
                ++seen[event.type];
                REQUIRE(
                    (event.type != EventType::trigger_enter || inside.insert(event.player).second));
                REQUIRE(
                    (event.type != EventType::trigger_leave || inside.erase(event.player) == 1));
            }
            for (const Player& player : world.players) {
                REQUIRE(is_inside(simulator.scratch(), player, 0) == inside.contains(player.id));
                REQUIRE((player.state == State::dead) == (player.health == 0));
            }
        }
    }
    for (const EventType type : {EventType::teleport, EventType::death, EventType::explosion,
                                 EventType::shot, EventType::trigger_leave}) {
        CHECK(seen[type] > 20);
    }
}

}  // namespace footfall::test
