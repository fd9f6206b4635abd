#include <doctest/doctest.h>

#include <deque>

#include "proto/snapshot/player_row.hpp"
#include "proto/snapshot/prop_record.hpp"
#include "sim/math/angle.hpp"
#include "sim/playground/playground.hpp"
#include "sim/tick/simulator.hpp"
#include "tools/bots/behavior/bot.hpp"

namespace footfall::snapshot {
namespace {

struct Errors {
    float metres = 0;
    float degrees = 0;
    bool exact_parts_match = true;

    void add(const Avatar& a, const Avatar& b) {
        metres = std::max({metres, length(a.position - b.position),
                           length(a.ik.left.target - b.ik.left.target),
                           length(a.ik.right.target - b.ik.right.target),
                           length(a.ik.left_hand.target - b.ik.left_hand.target),
                           length(a.ik.right_hand.target - b.ik.right_hand.target),
                           std::fabs(a.ik.pelvis - b.ik.pelvis), std::fabs(a.height - b.height)});
        for (const float angle :
             {a.yaw - b.yaw, a.move_angle - b.move_angle, (a.stride - b.stride) * 360,
              a.ik.left.pitch - b.ik.left.pitch, a.ik.left.roll - b.ik.left.roll,
              a.ik.right.pitch - b.ik.right.pitch, a.ik.right.roll - b.ik.right.roll}) {
            degrees = std::max(degrees, std::fabs(wrapped(angle)));
        }
        const auto exact_parts = [](const Avatar& avatar) {
            return std::tie(avatar.id, avatar.state, avatar.state_ticks, avatar.direction,
                            avatar.variant, avatar.grounded, avatar.near_ground, avatar.far_fall,
                            avatar.health, avatar.weapon, avatar.action, avatar.action_ticks,
                            avatar.target);
        };
        exact_parts_match = exact_parts_match && exact_parts(a) == exact_parts(b);
    }
};

/// Codes a row against a baseline, and decodes it.
std::optional<PlayerRow> relayed(const PlayerRow& row, const PlayerRow& base, Elapsed elapsed) {
    static const Tuning tuning = default_tuning();
    BitWriter out;
    write_player(out, row, base, elapsed, tuning);
    BitReader in{out.bytes()};
    PlayerRow decoded;
    return read_player(in, decoded, base, elapsed, tuning) ? std::optional{decoded} : std::nullopt;
}

}  // namespace

TEST_CASE("decoded players are within 1 cm and 1 degree, IK included, from any baseline") {
    const Scene scene = *make_scene(playground_level(), default_tuning(Rules{1}));
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    TickInput input;
    std::vector<bots::Bot> bots;
    for (PlayerId id = 1; id <= 24; ++id) {
        input.joins.push_back({.id = id});
        bots.emplace_back(id % 2 == 0 ? bots::Behavior::mixed : bots::Behavior::wander, 1);
    }
    std::vector<std::deque<PlayerRow>> past(bots.size());
    Errors errors;
    while (world.tick < 1800) {
        input.commands.clear();
        for (PlayerId id = 1; id <= bots.size(); ++id) {
            input.commands.push_back(bots[id - 1].think(scene, world, id));
        }
        simulator.step(world, input);
        input.joins.clear();
        for (const Player& player : world.players) {
            std::deque<PlayerRow>& rows = past[player.id - 1];
            rows.push_front(quantise(player, 0));
            const auto age = static_cast<std::uint32_t>(world.tick % std::min(rows.size(), 31UL));
            REQUIRE(relayed(rows[0], age != 0 ? rows[age] : PlayerRow{}, {age, 60}) == rows[0]);
            errors.add(restore(rows[0], scene.tuning), player);
        }
    }
    MESSAGE("largest errors: ", errors.metres * 1000, " mm, ", errors.degrees, " degrees");
    CHECK(errors.metres <= 0.01F);
    CHECK(errors.degrees <= 1);
    CHECK(errors.exact_parts_match);
}

TEST_CASE("a player at the edge of the largest level is as precise as one at its centre") {
    Avatar avatar{.id = 0xFFFF'FFFF, .position = {max_coordinate - 0.01F, -max_coordinate, 0.3F}};
    const auto row = relayed(quantise(avatar, 0), {}, {});
    REQUIRE(row);
    CHECK(length(restore(*row, default_tuning()).position - avatar.position) < 0.004F);
}

TEST_CASE("a later server's state or weapon reads as the first, and an absurd place is refused") {
    const auto row =
        relayed(quantise({.id = 1, .state = static_cast<State>(100), .weapon = 255}, 0), {}, {});
    REQUIRE(row);
    CHECK(restore(*row, default_tuning()).state == State::idle);
    CHECK(restore(*row, default_tuning()).weapon == 0);
    CHECK(!relayed(quantise({.id = 1, .position = {1e6F, 0, 0}}, 0), {}, {}));
}

TEST_CASE("a prop comes back exactly, or coarsely within 1 cm and 1 degree") {
    const auto relay = [](const PropRecord& record) {
        BitWriter out;
        write_prop(out, record);
        BitReader in{out.bytes()};
        return read_prop(in);
    };
    const SinCos half = sin_cos(37);
    Prop prop{.position = {12.345F, -6.789F, 1000.1F},
              .rotation = {0.6F * half.sin, 0, 0.8F * half.sin, half.cos},
              .velocity = {0.1F, -2, 0},
              .still_ticks = 3};
    CHECK(relay({prop, true})->prop == prop);

    const Prop coarse = relay({prop, false})->prop;
    CHECK(length(coarse.position - prop.position) < 0.01F);
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
        CHECK(length(rotated(axis, coarse.rotation) - rotated(axis, prop.rotation)) <
              sin_cos(1).sin);
    }

    prop.velocity.x = std::numeric_limits<float>::quiet_NaN();
    CHECK(!relay({prop, true}));
}

}  // namespace footfall::snapshot
