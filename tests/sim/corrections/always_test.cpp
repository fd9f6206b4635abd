// Each correction's kind of fault, looked for in seeded random levels and input.

#include "sim/rules/moves/motion.hpp"
#include "tests/sim/corrections/ferry.hpp"
#include "tests/sim/corrections/prop_depth.hpp"
#include "tests/sim/yard/pens.hpp"

namespace footfall::test {
namespace {

void for_each_seed(const std::function<void(Random&, std::uint32_t)>& play) {
    for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const std::uint32_t rate = tick_rates.at(seed % tick_rates.size());
        CAPTURE(rate);
        play(random, rate);
    }
}

/// Now and then takes another direction, and presses some of the buttons.
void mash(Actor& player, Random& random, const Yard& yard, std::initializer_list<Button> buttons) {
    if (random.chance(3 * static_cast<float>(yard.dt()))) {
        player.look(random.between(-180, 180)).move(0, 1).run(random.chance(0.5F));
        for (const Button button : buttons) {
            if (random.chance(0.4F)) {
                player.prime(button);
            }
        }
    }
}

Command mashed(Command command, Random& random, float dt) {
    command.pressed = 0;
    const auto buttons = static_cast<std::uint8_t>(
        random.next() & (bit(Button::run) | bit(Button::jump) |
                         (random.next() & bit(Button::roll)) | bit(Button::slide)));
    return random.chance(3 * dt) ? make_command(0, 1, random.between(-180, 180), 0, buttons)
                                 : command;
}

/// The world as it would be with the deck standing still at the origin.
World brought_to_rest(World world, const Ferry& ferry, Vec3 offset) {
    for (Player& player : world.players) {
        player.position -= offset;
        player.floor_height -= player.grounded ? offset.y : 0;
        player.velocity -= ferry.velocity;
        if (player.deck != 0) {
            player.carried = {};
        } else if (!player.grounded) {
            player.rise_speed -= ferry.velocity.y;
            player.carried -= horizontal(ferry.velocity);
        }
        player.deck = 0;
        player.carried_rise = 0;
        player.ik = {};
        player.legs = {};
    }
    return world;
}

/// Towers of courses, each set back by less than the steepest stairs, even along a corner.
Mesh thin_ledge_pen(Random& random) {
    Mesh mesh = empty_pen();
    for (const Vec3 place : {Vec3{-3, 0, -3}, Vec3{3, 0, -3}, Vec3{-3, 0, 3}, Vec3{3, 0, 3}}) {
        const float rise = random.between(0.04F, 0.3F);
        const float depth = rise / static_cast<float>(tangent(random.between(80, 90)));
        const float yaw = random.between(0, 90);
        for (int i = 0; static_cast<float>(i) * rise < 1.5F; ++i) {
            const auto course = static_cast<float>(i);
            const float half = 1.3F - course * depth;
            const Mesh box =
                block({-half, course * rise, -half}, {half, (course + 1) * rise, half});
            mesh = joined({mesh, moved_by(turned_by(box, yaw), place)});
        }
    }
    return mesh;
}

PropSpec random_crate(Random& random, float heaviest) {
    const float half_yaw = random.between(0, 90);
    return {.size = {random.between(0.6F, 2.5F), random.between(0.6F, 2.5F),
                     random.between(0.6F, 2.5F)},
            .rotation = {0, static_cast<float>(sine(half_yaw)), 0,
                         static_cast<float>(cosine(half_yaw))},
            .mass = random.between(2, heaviest)};
}

}  // namespace

// Each tick is compared from the same start, since rounding alone parts two long runs in junk. It
// also decides a tick now and then, where a capsule just does or does not fit.
TEST_CASE("always: a tick on a steadily moving deck is the tick on a still one") {
    int ticks = 0;
    int unlike = 0;
    for_each_seed([&](Random& random, std::uint32_t rate) {
        const Mesh pen = junk_pen(random);
        const Ferry ferry{random_vector(random, random.chance(0.5F) ? 2 : 12)};
        const YardOptions options{.rate = rate,
                                  .preset = random.chance(0.5F) ? "action" : "default"};
        Simulator moving{Yard{ferry.level(pen), options}.scene()};
        Simulator still{Yard{Ferry{}.level(pen), options}.scene()};
        const auto offset_in = [&](const World& world) {
            return ferry.velocity * (static_cast<float>(world.tick) / static_cast<float>(rate));
        };
        World world = make_world(moving.scene(), 1);
        TickInput input;
        for (PlayerId id = 1; id <= 4; ++id) {
            input.joins.push_back({id, upward(20)});
        }
        input.commands.resize(4);
        moving.step(world, input);
        input.joins.clear();
        // A join would put them on top of a closed platform.
        for (Player& player : world.players) {
            adopt(player, {{random_spot(random) * 0.85F + upward(6) + offset_in(world)}});
        }
        // One that has yet to touch the deck is not in its frame.
        std::array<bool, 4> aboard{};
        while (world.tick < 4 * rate) {
            for (Command& command : input.commands) {
                command = mashed(command, random, moving.scene().tick_seconds());
            }
            World rested = brought_to_rest(world, ferry, offset_in(world));
            still.step(rested, input);
            moving.step(world, input);
            for (std::size_t i = 0; i < 4; ++i) {
                const Player& player = world.players[i];
                const Player& expected = rested.players[i];
                const bool alike =
                    distance(player.position - offset_in(world), expected.position) < 0.002F &&
                    player.state == expected.state && player.grounded == expected.grounded;
                ticks += aboard.at(i) ? 1 : 0;
                unlike += aboard.at(i) && !alike ? 1 : 0;
                CHECK_FALSE((aboard.at(i) && player.health != expected.health));
                aboard.at(i) = (aboard.at(i) || player.support == 1) && player.state != State::dead;
            }
        }
    });
    CHECK(ticks > 1000 * static_cast<int>(seed_count()));
    CHECK(unlike <= ticks / 2000);
}

TEST_CASE("always: any play on an open deck that moves and turns is the play on still ground") {
    for_each_seed([](Random& random, std::uint32_t rate) {
        const Ferry ferry{random_vector(random, 12), random.between(-120, 120)};
        Yard aboard{ferry.level(open_deck(40)), {rate}};
        Yard ashore{open_deck(40), {rate}};
        Actor rider = aboard.spawn();
        Actor walker = ashore.spawn();
        Command command;
        float farthest = 0;
        while (ashore.world().tick < 4 * rate) {
            command = mashed(command, random, static_cast<float>(ashore.dt()));
            const float yaw = static_cast<float>(command.yaw) / Command::units_per_degree;
            rider.look(std::remainder(yaw + ferry.yaw(aboard), 360.0F));
            walker.look(yaw);
            for (Actor* actor : {&rider, &walker}) {
                actor->move(0, 1).run(command.holds(Button::run));
                for (const Button button : {Button::jump, Button::roll, Button::slide}) {
                    if (command.presses(button)) {
                        actor->prime(button);
                    }
                }
            }
            aboard.tick();
            ashore.tick();
            farthest = std::max(farthest,
                                distance(ferry.local(aboard, rider->position), walker->position));
        }
        CHECK(farthest < 0.02F);
    });
}

TEST_CASE("always: nothing that a player meets in the air makes it faster") {
    for_each_seed([](Random& random, std::uint32_t rate) {
        Yard yard{junk_pen(random), {rate}};
        std::vector<Actor> players;
        // Apart, since two that overlap are eased apart.
        for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) {
            players.push_back(yard.spawn(Vec3{x, 7, random.between(-4, 4)}));
        }
        double gained = 0;
        std::vector<Player> before = yard.world().players;
        yard.play(6s, [&] {
            for (std::size_t i = 0; i < players.size(); ++i) {
                const Player& now = *players[i];
                const double own = length(with_height(now.ground_velocity, before[i].rise_speed));
                const Vec3 way = now.position - before[i].position;
                // A walkable slope lifts a player at its full horizontal speed, as in a walk.
                const bool lifted = way.y > std::max(0.0F, before[i].rise_speed) * yard.dt();
                const double speed = (lifted ? length(horizontal(way)) : length(way)) / yard.dt();
                if (!now.grounded && !before[i].grounded && now.air_ticks > 1 &&
                    (now.state != State::jump || now.state_ticks > 0)) {
                    gained = std::max(gained, speed - own);
                }
                mash(players[i], random, yard, {Button::jump});
            }
            before = yard.world().players;
        });
        // A tick's gravity, and the slop of a contact.
        CHECK(gained < 15 * yard.dt() + 0.0006 / yard.dt());
    });
}

TEST_CASE("always: a player gains no height from thin ledges") {
    for_each_seed([](Random& random, std::uint32_t rate) {
        Yard yard{thin_ledge_pen(random), {rate}};
        std::array players{yard.spawn(Vec3{0.5F, 0, 0}), yard.spawn(Vec3{-0.5F, 0, 0})};
        float highest = 0;
        yard.play(6s, [&] {
            for (Actor& player : players) {
                mash(player, random, yard, {Button::roll, Button::slide});
                highest = std::max(highest, player->position.y);
            }
        });
        CHECK(highest < 0.01F);
    });
}

TEST_CASE("always: a crate that falls on a rider neither enters it nor keeps it from leaving") {
    for_each_seed([](Random& random, std::uint32_t rate) {
        const Ferry lift{upward(random.between(-2, 6)), random.chance(0.3F) ? 40.0F : 0};
        Level level = lift.level(open_deck());
        PropSpec& crate = level.props.emplace_back(random_crate(random, 2000));
        crate.position = random_vector(random, 0.2F) + upward(2.5F + crate.size.y / 2);
        Yard yard{level, {rate}};
        auto player = yard.spawn();
        CHECK(deepest_in_prop(yard, player, 3s) < 0.03F);
        // The crate may have come to lean on it from any side.
        const Vec3 start = lift.local(yard, player->position);
        float farthest = 0;
        for (const float yaw : {0.0F, 120.0F, -120.0F}) {
            player.look(yaw).move(0, 1).wait(0.7s);
            farthest = std::max(farthest, distance(lift.local(yard, player->position), start));
        }
        CHECK(farthest > 0.5F);
        CHECK(player->health == 100);
    });
}

TEST_CASE("always: a player that a platform pushes into a light crate stays grounded") {
    for_each_seed([](Random& random, std::uint32_t rate) {
        PropSpec crate = random_crate(random, 50);
        crate.position = {random.between(-0.4F, 0.4F), crate.size.y / 2, -2.2F};
        const float speed = random.between(1, 8);
        Yard yard{
            Level{.mesh = flat_floor(),
                  .platforms = {{block({-9, 0, 0.5F}, {9, 4, 1.5F}), {{}, {0, 0, -99}}, speed}},
                  .props = {crate}},
            {rate}};
        const Actor player = yard.spawn();
        int airborne = 0;
        yard.play(Seconds{4 / speed}, [&] { airborne += player->grounded ? 0 : 1; });
        CHECK(airborne == 0);
        CHECK(player->health == 100);
    });
}

}  // namespace footfall::test
