// The corrections `warm_contacts` and `props_begin_asleep`.

#include <doctest/doctest.h>

#include "sim/math/random.hpp"
#include "sim/props/body.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/sim/collision/prop_table.hpp"

namespace footfall::props {
namespace {

Level bare_floor() {
    Level level;
    add_quad(level.mesh, {-40, 0, -40}, {-40, 0, 40}, {40, 0, 40}, {40, 0, -40});
    return level;
}

/// Each row is a crate shorter than the one below, and lies across its joints.
Level pyramid_of(int rows, float gap = 0) {
    Level level = bare_floor();
    for (int row = 0; row < rows; ++row) {
        const auto y = static_cast<float>(row);
        for (int column = 0; column < rows - row; ++column) {
            level.props.push_back({.position = {1.05F * (static_cast<float>(column) + y / 2),
                                                y + 0.5F + gap * (y + 1), 0}});
        }
    }
    return level;
}

Quat any_turn(Random& random, float degrees) {
    return turn_about({random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)},
                      random.between(0, degrees));
}

Level falling_heap(int count) {
    Level level = bare_floor();
    Random random{3};
    for (int i = 0; i < count; ++i) {
        const std::array cell{i % 3, i / 9 + 1, i / 3 % 3};
        const auto along = [&](std::size_t axis) { return 1.5F * static_cast<float>(cell[axis]); };
        level.props.push_back(
            {.position = {along(0), along(1), along(2)}, .rotation = any_turn(random, 20)});
    }
    return level;
}

float farthest_from_start(const Table& table) {
    float farthest = 0;
    for (std::size_t i = 0; i < table.props.size(); ++i) {
        farthest =
            std::max(farthest, length(table.props[i].position - table.level.props[i].position));
    }
    return farthest;
}

bool keeps_impulses(const Prop& prop) {
    return prop.contacts != Prop{}.contacts;
}

/// What the first prop was given by a body, whichever of them keeps it.
Vec3 given_to(const Table& table, BodyId receiver, BodyId giver) {
    Vec3 sum;
    for (BodyId keeper = 1; keeper <= table.props.size(); ++keeper) {
        for (const ContactImpulse& kept : table.props[keeper - 1].contacts) {
            sum += keeper == receiver && kept.body == giver ? kept.impulse : Vec3{};
            sum -= keeper == giver && kept.body == receiver ? kept.impulse : Vec3{};
        }
    }
    return sum;
}

Convex placed_shape(const PropSpec& spec, Vec3 position, Quat rotation) {
    Convex shape;
    place(convex_of(spec), position, rotation, shape);
    return shape;
}

/// By brute force, over the corners of both and every axis that can part two polyhedra.
float overlap_of(const Convex& a, const Convex& b) {
    float least = HUGE_VALF;
    const auto try_axis = [&](Vec3 axis) {
        const auto along = [&](Vec3 vertex) { return dot(vertex, axis); };
        const auto [a_low, a_high] = std::ranges::minmax(a.vertices, {}, along);
        const auto [b_low, b_high] = std::ranges::minmax(b.vertices, {}, along);
        least = std::min({least, along(a_high) - along(b_low), along(b_high) - along(a_low)});
    };
    for (const std::size_t i : {0U, 2U, 4U}) {
        try_axis(a.faces[i].normal);
        try_axis(b.faces[i].normal);
        for (const std::size_t j : {0U, 2U, 4U}) {
            if (const Vec3 axis = cross(a.faces[i].normal, b.faces[j].normal);
                length(axis) > 0.01F) {
                try_axis(normalized(axis));
            }
        }
    }
    return least;
}

TEST_CASE("warm_contacts: each box of a tower keeps the weight of those above it") {
    Level level = bare_floor();
    for (const float y : {0.5F, 1.5F, 2.5F, 3.5F}) {
        level.props.push_back({.position = {0, y, 0}, .mass = 10});
    }
    Table table{level};
    table.wait(0.2F);
    for (BodyId box = 1; box <= 4; ++box) {
        const float weight = static_cast<float>(5 - box) * 10 * gravity;
        CHECK(length(given_to(table, box, box - 1) - upward(weight / 60)) < 0.02F);
    }
    table.wait(1);
    REQUIRE(table.all_asleep());
    CHECK(std::ranges::none_of(table.props, keeps_impulses));
}

TEST_CASE("warm_contacts: a lone prop keeps no impulses, and under rules 1 none does") {
    Table lone{pyramid_of(1)};
    Table first_rules{pyramid_of(3), 60, Rules{1}};
    for (Table* table : {&lone, &first_rules}) {
        table->wait(0.1F);
        REQUIRE_FALSE(table->props[0].asleep);
        CHECK(std::ranges::none_of(table->props, keeps_impulses));
    }
}

TEST_CASE("warm_contacts: a wall of 210 crates stands and sleeps, at the start and when woken") {
    Table table{pyramid_of(20)};
    table.wait(2);
    CHECK(table.all_asleep());
    CHECK(farthest_from_start(table) < 0.03F);
    table.launch(209, {});
    REQUIRE_FALSE(table.props[0].asleep);
    table.wait(1);
    CHECK(table.all_asleep());
    CHECK(farthest_from_start(table) < 0.03F);
}

TEST_CASE(
    "warm_contacts: a falling heap gains no energy, and ends asleep with no crate in another") {
    Table table{falling_heap(54)};
    const auto energy_of_a_kilogram = [&] {
        float sum = 0;
        for (const Prop& prop : table.props) {
            sum += gravity * prop.position.y + length_squared(prop.velocity) / 2 +
                   length_squared(prop.spin) / 12;
        }
        return sum / static_cast<float>(table.props.size());
    };
    float least = energy_of_a_kilogram();
    for (int tick = 0; tick < 900 && !table.all_asleep(); ++tick) {
        table.step();
        // Parting those that overlap lifts them a little.
        REQUIRE(energy_of_a_kilogram() < least + 0.02F * gravity);
        least = std::min(least, energy_of_a_kilogram());
    }
    CHECK(table.all_asleep());
    std::vector<Convex> crates;
    float deepest = 0;
    for (const Prop& prop : table.props) {
        crates.push_back(placed_shape({}, prop.position, prop.rotation));
        for (std::size_t i = 0; i + 1 < crates.size(); ++i) {
            if (length(table.props[i].position - prop.position) < 1.8F) {
                deepest = std::max(deepest, overlap_of(crates[i], crates.back()));
            }
        }
    }
    CHECK(deepest < 0.005F);
}

TEST_CASE("warm_contacts: the impulses are saved and hashed, and nothing else is carried over") {
    const Scene scene = make_scene(falling_heap(27), default_tuning()).value();
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    std::vector<std::uint32_t> words;
    int warm_ticks = 0;
    for (int tick = 0; tick < 90; ++tick) {
        save_world(world, words);
        World loaded = load_world(words).value();
        World cold = world;
        for (Prop& prop : cold.props) {
            prop.contacts = {};
        }
        const bool is_warm = cold != world;
        warm_ticks += is_warm ? 1 : 0;
        REQUIRE((hash_world(cold) != hash_world(world)) == is_warm);
        simulator.step(world, {});
        Simulator{scene}.step(loaded, {});
        REQUIRE((loaded == world));
    }
    CHECK(warm_ticks > 30);
}

TEST_CASE("two boxes touch as deeply as they overlap, at points that lie on both") {
    Random random{5};
    int met = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        CAPTURE(trial);
        std::array<OrientedBox, 2> boxes;
        std::array<Convex, 2> shapes;
        for (std::size_t i = 0; i < 2; ++i) {
            const Vec3 size{random.between(0.3F, 2), random.between(0.3F, 2), 1};
            const Vec3 place{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
            const Quat turn = any_turn(random, trial % 2 == 0 ? 180.0F : 3.0F);
            shapes[i] = placed_shape({.size = size}, place, turn);
            boxes[i] = {
                place,
                {rotated({1, 0, 0}, turn), rotated({0, 1, 0}, turn), rotated({0, 0, 1}, turn)},
                {size.x / 2, size.y / 2, size.z / 2}};
        }
        const float overlap = overlap_of(shapes[0], shapes[1]);
        if (std::fabs(overlap) < 0.03F || overlap > 0.1F) {
            continue;
        }
        Touches touches;
        touches.add(boxes[0], boxes[1], {.reach = 0.02F});
        REQUIRE(touches.empty() == (overlap < 0));
        if (overlap > 0) {
            ++met;
            const Touch deepest = std::ranges::min(touches.take_patch(), {}, &Touch::gap);
            CHECK(std::fabs(-deepest.gap - overlap) < 0.03F);
            CHECK(std::fabs(nearest_on(shapes[0], deepest.point).distance) < 0.01F);
            CHECK(nearest_on(shapes[1], deepest.point - deepest.normal * deepest.gap).distance <
                  0.05F);
        }
    }
    CHECK(met > 100);
}

TEST_CASE("a tumbling plank keeps its angular momentum") {
    Table table{{.mesh = tiled_floor(), .props = {{.size = {2, 0.2F, 1}, .position = {0, 99, 0}}}}};
    table.props[0].spin = {1, 1, 1};
    const auto momentum = [&] {
        const Prop& plank = table.props[0];
        const Vec3 spin = rotated(plank.spin, inverse(plank.rotation));
        return rotated({spin.x * 1.04F, spin.y * 5, spin.z * 4.04F}, plank.rotation);
    };
    const Vec3 before = momentum();
    table.wait(2);
    CHECK(length(momentum() - before) < 0.05F * length(before));
}

TEST_CASE("props_begin_asleep: a wall sleeps from the first tick where it was put") {
    for (const std::uint32_t rate : {20U, 60U, 240U}) {
        for (const float gap : {0.0F, 0.001F, -0.001F}) {
            CAPTURE(rate);
            CAPTURE(gap);
            Table table{pyramid_of(14, gap), rate, Rules{}};
            table.step();
            CHECK(table.all_asleep());
            CHECK(farthest_from_start(table) == 0);
        }
    }
    Table first_rules{pyramid_of(3), 60, Rules{1}};
    first_rules.step();
    CHECK(std::ranges::none_of(first_rules.props, &Prop::asleep));
}

TEST_CASE("props_begin_asleep: what is in the air, off balance or on a ferry begins awake") {
    Level level = bare_floor();
    level.platforms = {{box_mesh({2, 0.5F, 2}), {{20, 0.25F, 0}, {20, 0.25F, 9}}, 0.001F}};
    level.props = {{.position = {0, 0.52F, 0}},
                   {.position = {5, 0.5F, 0}},
                   {.position = {5.52F, 1.5F, 0}},
                   {.position = {20, 1, 0}},
                   // These two just balance.
                   {.position = {10, 0.5F, 0}},
                   {.position = {10.48F, 1.5F, 0}}};
    Table table{level, 60, Rules{}};
    table.step();
    for (std::size_t i = 0; i < level.props.size(); ++i) {
        CAPTURE(i);
        CHECK(table.props[i].asleep == (i >= 4));
    }
    table.wait(4);
    CHECK(table.props[0].position.y == doctest::Approx(0.5).epsilon(0.002));
    CHECK(table.props[2].position.y < 1);
}

}  // namespace
}  // namespace footfall::props
