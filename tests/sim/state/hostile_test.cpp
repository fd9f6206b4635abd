// Levels and worlds come from files and servers: each is refused, or plays without harm.

#include <bit>

#include "sim/state/fields.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

std::string refusal_of(const Level& level) {
    const Result<> checked = check_level(level);
    return checked ? "" : checked.error().message;
}

Level with_hull(std::vector<Vec3> points) {
    return {
        .mesh = flat_floor(),
        .props = {{.shape = PropShape::hull, .points = std::move(points), .position = {0, 1, -1}}}};
}

}  // namespace

TEST_CASE("a level past a limit is refused by the part and the cause") {
    CHECK(refusal_of(with_hull(std::vector<Vec3>(64))).empty());
    CHECK(refusal_of(with_hull(std::vector<Vec3>(65))) ==
          "prop 1: it has 65 points in its hull; the limit is 64");
    for (const float far : {101.0F, NAN}) {
        CHECK(refusal_of(with_hull({{}, {}, {}, {far, 0, 0}})).starts_with("prop 1: a point of"));
    }
    CHECK(refusal_of({.props = {{.shape = PropShape::sphere, .size = {1, NAN, 1}}}})
              .starts_with("prop 1: its size"));

    Platform platform{box_mesh({1, 1, 1}), std::vector<Vec3>(max_shape_triangles)};
    CHECK(refusal_of({.platforms = std::vector(5, platform)}) ==
          "it has 81920 points in its paths; the limit is 65536");
    platform.path.resize(1);
    platform.mesh.triangles.resize(max_shape_triangles);
    CHECK(refusal_of({.platforms = std::vector(62, platform)}) ==
          "it has 1015808 triangles in its volumes and platforms; the limit is 1000000");
}

TEST_CASE("a hull that is a point, a line or a sliver still lies on the floor") {
    const std::vector<std::vector<Vec3>> hulls{
        {{}, {}, {}, {}},
        {{-1, 0, 0}, {0, 0, 0}, {0.5F, 0, 0}, {1, 0, 0}},
        {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1e-40F, 0}},
        {{-1, 0, 0}, {1, 0, 0}, {0, 1e-20F, 0}, {0, 0, 1e-20F}},
        {{1e-30F, 0, 0}, {0, 1e-30F, 0}, {0, 0, 1e-30F}, {}},
    };
    for (std::size_t i = 0; i < hulls.size(); ++i) {
        CAPTURE(i);
        Yard yard{with_hull(hulls[i])};
        yard.spawn().wait(2s);
        CHECK(distance(yard.world().props[0].position, {0, 0, -1}) < 0.02F);
        CHECK(yard.world().props[0].asleep);
    }
}

TEST_CASE("a saved world with any word changed is refused, or plays on and stays finite") {
    Yard yard{Level{.mesh = joined({flat_floor(0, 9), wall_at(-3, 9)}),
                    .volumes = {{"zone", VolumeKind::trigger, block({-1, 0, -1}, {1, 1, 1})}},
                    .platforms = {{box_mesh({2, 0.2F, 2}), {{3, 0, 0}, {3, 1, 0}}, 1, 20}},
                    .props = {{.position = {-2, 0.5F, 0}}, {.position = {-2, 1.5F, 0}}}}};
    yard.spawn(Vec3{3, 1, 0}).press(Button::roll);
    yard.spawn().equip(Button::weapon2).press(Button::attack).wait(0.35s).press(Button::jump);
    Simulator simulator{yard.scene()};
    std::vector<std::uint32_t> saved;
    World untrailed = yard.world();
    untrailed.trails.clear();
    untrailed.props[0].asleep = false;
    untrailed.props[0].contacts[0] = {.arm = upward(-0.5F), .impulse = upward(6), .twist = 0.1F};
    save_world(untrailed, saved);

    const auto real = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    const TickInput input{.commands = {make_command(0, 1, 0, 0, 0xFF), make_command(1, 0, 0, 0)}};
    std::size_t played = 0;
    for (std::size_t i = 0; i < saved.size(); ++i) {
        for (const std::uint32_t word : {0U, 2U, 255U, ~0U, real(1e7F), real(-1e7F), real(NAN)}) {
            CAPTURE(i);
            CAPTURE(word);
            std::vector<std::uint32_t> words = saved;
            words[i] = word;
            Result<World> world = load_world(words);
            if (!world) {
                continue;
            }
            world->trails = yard.world().trails;
            if (!check_world(*world, yard.scene()) || !check_input(input, *world)) {
                continue;
            }
            ++played;
            simulator.step(*world, input);
            simulator.step(*world, input);
            CHECK(std::ranges::all_of(world->players, is_finite, &Player::position));
            CHECK(std::ranges::all_of(world->props, is_finite, &Prop::velocity));
        }
    }
    // Most words are floats, of which only NaN is refused.
    CHECK(played > 3 * saved.size());
}

TEST_CASE("a prop's rotation must be a rotation") {
    for (const float w : {0.0F, 2.0F}) {
        CHECK(from_words<Prop>(to_words(Prop{.rotation = {0, 0, 0, w}})).error().message ==
              "the field `rotation` holds an impossible value");
    }
}

TEST_CASE("a body that falls for a day stays where a saved world can hold it") {
    Yard yard{flat_floor(0, 1), {20, {{"combat.respawn", 86400}, {"jump.terminal_speed", 200}}}};
    auto player = yard.spawn(Vec3{5, -130000, 0}).wait(700s);
    CHECK(player->position.y == -8 * max_coordinate);
}

}  // namespace footfall::test
