// What a game can do to platforms and props, and what it can ask about the world.

#include "sim/rules/game/bodies.hpp"

#include "sim/rules/game/queries.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// A lift that starts at rest with its top at height 0, and has stops at 4 and at 10 m.
Level with_waiting_lift() {
    return {.mesh = flat_floor(-5),
            .platforms = {{.mesh = block({-3, -1, -3}, {3, 0, 3}),
                           .path = {{}, {0, 4, 0}, {0, 10, 0}},
                           .speed = 2,
                           .starts_at_rest = true}}};
}

}  // namespace

TEST_CASE("a platform that is sent goes to its waypoint at its speed, and rests there") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{with_waiting_lift(), {rate}};
        auto rider = yard.spawn().wait(1s);
        CHECK(rider->position.y == Near{0, 0.002});
        yard.act(send_platform, 0, 2);
        CHECK(rider.wait(3s)->position.y == Near{6, 0.002});
        CHECK(rider.wait(4s)->position.y == Near{10, 0.002});
        yard.act(send_platform, 0, 1);
        CHECK(rider.wait(1s)->position.y == Near{8, 0.002});
        CHECK(rider.wait(4s)->position.y == Near{4, 0.002});
    });
}

TEST_CASE("a platform stops where it is, and starts again the way that it was going") {
    Yard yard{with_waiting_lift()};
    auto rider = yard.spawn();
    yard.act(start_platform, 0);
    CHECK(rider.wait(6s)->position.y == Near{8, 0.002});
    yard.act(stop_platform, 0);
    CHECK(rider.wait(2s)->position.y == Near{8, 0.002});
    yard.act(start_platform, 0);
    CHECK(rider.wait(1s)->position.y == Near{6, 0.002});
}

TEST_CASE("an order that a platform already follows changes nothing") {
    Yard yard{with_waiting_lift()};
    yard.tick();
    yard.act(stop_platform, 0);
    CHECK(yard.world().platform_orders.empty());
    yard.act(send_platform, 0, 1);
    const std::vector<PlatformOrder> first = yard.world().platform_orders;
    yard.play(1s, [&] { yard.act(send_platform, 0, 1); });
    CHECK(yard.world().platform_orders == first);
}

TEST_CASE("a pushed prop slides as far as friction allows, and can be put back") {
    Yard yard{Level{
        .mesh = flat_floor(),
        .props = {
            {.size = {2, 0.5F, 2}, .position = {0, 0.25F, 0}, .mass = 10, .friction = 0.5F}}}};
    yard.play(1s);
    yard.act([](TickScratch& scratch, World& world) { push_prop(scratch, world, 0, {50, 0, 0}); });
    yard.play(3s);
    CHECK(yard.world().props[0].position.x == Near{5 * 5 / (2 * 0.5 * 9.81), 0.15});
    yard.act(put_back_prop, 0, std::nullopt);
    yard.play(1s);
    CHECK(distance(yard.world().props[0].position, {0, 0.25F, 0}) < 0.01F);
}

TEST_CASE("a cast meets the first solid or player, and passes what it is told to") {
    Yard yard{joined({flat_floor(), wall_at(-10)})};
    auto caster = yard.spawn();
    auto other = yard.spawn(Vec3{0, 0, -5});
    yard.act([&](TickScratch& scratch, World& world) {
        Cast ray{{0, 1, 0}, {0, 1, -20}, 0, caster.id()};
        CHECK(cast(scratch, world, ray)->player == other.id());
        CHECK(cast(scratch, world, ray)->distance == Near{5 - 0.28, 0.001});
        ray.players = false;
        ray.radius = 0.5F;
        CHECK(cast(scratch, world, ray)->distance == Near{10 - 0.5, 0.001});
        CHECK(distance(cast(scratch, world, ray)->normal, {0, 0, 1}) < 0.001F);
        ray.solids = false;
        CHECK(!cast(scratch, world, ray));
    });
}

TEST_CASE("a query for an attacker finds the others where that attacker saw them") {
    Yard yard;
    auto attacker = yard.spawn().rewind(12);
    auto runner = yard.spawn(Vec3{-6, 0, -5}).run().move(1, 0).wait(1s);
    const Vec3 seen = runner->position + upward(1);
    yard.play(0.2s);
    yard.act([&](TickScratch& scratch, World& world) {
        CHECK(cast(scratch, world, {{0, 1, 0}, seen, 0, attacker.id()})->player == runner.id());
        CHECK(!cast(scratch, world, {{0, 1, -1}, seen}));
        CHECK(next_player_in(scratch, world, {seen, 0.01F, attacker.id()}) == runner.id());
        CHECK(next_player_in(scratch, world, {seen, 0.01F}) == 0);
    });
}

TEST_CASE("a sphere finds the living players that it touches, in id order") {
    Yard yard{Level{.mesh = flat_floor(),
                    .volumes = {{"pad", VolumeKind::trigger, block({2, 0, -1}, {4, 1, 1})}}}};
    auto touched = yard.spawn(Vec3{3.27F, 0, 0});
    auto outside = yard.spawn(Vec3{-3.29F, 0, 0});
    auto middle = yard.spawn();
    yard.act([&](TickScratch& scratch, World& world) {
        const Sphere sphere{{0, 1, 0}, 3};
        CHECK(next_player_in(scratch, world, sphere) == touched.id());
        CHECK(next_player_in(scratch, world, sphere, touched.id()) == middle.id());
        CHECK(next_player_in(scratch, world, sphere, middle.id()) == 0);
        CHECK(is_inside(scratch, *touched, 0));
        CHECK(!is_inside(scratch, *outside, 0));
    });
}

}  // namespace footfall::test
