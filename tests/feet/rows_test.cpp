// Planted feet in snapshots.

#include <deque>

#include "proto/snapshot/plain.hpp"
#include "proto/snapshot/player_row.hpp"
#include "sim/math/angle.hpp"
#include "sim/playground/playground.hpp"
#include "sim/rules/ik/feet.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/feet/checks.hpp"
#include "tools/bots/behavior/bot.hpp"

namespace footfall::test {
namespace {

using snapshot::PlayerRow;

/// Of baselines, in snapshots: those of a round trip of 0, 50 and 150 ms.
constexpr std::array<std::uint32_t, 3> baseline_ages{1, 3, 6};
constexpr std::uint32_t ticks_in_a_snapshot = 2;

struct Match {
    Scene scene;
    std::vector<Join> joins;
    std::uint64_t ticks = 0;
    std::function<Command(const World&, PlayerId)> command;
};

/// Calls `see(player, rows)` for each player in each snapshot, with its newest row first.
void play_snapshots(const Match& match, const auto& see) {
    const Scene& scene = match.scene;
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    TickInput input;
    input.joins = match.joins;
    input.commands.resize(match.joins.size());
    std::vector<std::deque<PlayerRow>> past(match.joins.size());
    while (world.tick < match.ticks) {
        simulator.step(world, input);
        input.joins.clear();
        for (const Player& player : world.players) {
            input.commands[player.id - 1] = match.command(world, player.id);
            if (world.tick % ticks_in_a_snapshot == 0) {
                const std::size_t platforms = scene.level->platforms.size();
                std::deque<PlayerRow>& rows = past[player.id - 1];
                rows.push_front(
                    snapshot::quantise(player, player.support <= platforms ? player.support : 0));
                if (scene.tuning.rules.has(Correction::planted_feet)) {
                    snapshot::put_steps(rows[0], player, platforms, scene.tuning);
                }
                see(player, rows);
            }
        }
    }
}

Match bot_match(bots::Behavior behavior, Rules rules, std::string_view preset = "default") {
    Tuning tuning = default_tuning(rules);
    REQUIRE(apply_preset(preset, tuning));
    Match match{make_scene(playground_level(), tuning).value(), {}, 1200};
    const auto players = std::make_shared<std::vector<bots::Bot>>();
    for (PlayerId id = 1; id <= 24; ++id) {
        match.joins.push_back({id});
        players->emplace_back(behavior, 1);
    }
    match.command = [players, scene = match.scene](const World& world, PlayerId id) {
        return players->at(id - 1).think(scene, world, id);
    };
    return match;
}

/// The mean bits of a moving player's row, for each of the baselines' ages.
std::array<double, 3> bits_of_a_row(const Match& match) {
    std::array<double, 3> bits{};
    double count = 0;
    play_snapshots(match, [&](const Player& player, const std::deque<PlayerRow>& rows) {
        if (rows.size() > baseline_ages.back() && player.ground_speed > 0.1F) {
            for (std::size_t i = 0; i < bits.size(); ++i) {
                const std::uint32_t age = baseline_ages[i];
                snapshot::BitWriter out;
                snapshot::write_player(out, rows[0], rows[age], {age * ticks_in_a_snapshot, 60},
                                       match.scene.tuning);
                bits[i] += static_cast<double>(out.size());
            }
            ++count;
        }
    });
    return {bits[0] / count, bits[1] / count, bits[2] / count};
}

std::array<double, 3> more_bits(const std::function<Match(Rules)>& match) {
    const auto with = bits_of_a_row(match(Rules{}));
    const auto without = bits_of_a_row(match(Rules{}.with(Correction::planted_feet, false)));
    return {with[0] - without[0], with[1] - without[1], with[2] - without[2]};
}

}  // namespace

TEST_CASE("footholds are decoded within 1 cm and 1.5 degrees, from any baseline") {
    const Match match = bot_match(bots::Behavior::mixed, Rules{}, "adventure");
    const Tuning& tuning = match.scene.tuning;
    float metres = 0;
    float degrees = 0;
    float progress = 0;
    bool relayed = true;
    play_snapshots(match, [&](const Player& player, const std::deque<PlayerRow>& rows) {
        const auto age = static_cast<std::uint32_t>((rows.size() - 1) % 16);
        const PlayerRow base = age != 0 ? rows[age] : PlayerRow{};
        const snapshot::Elapsed elapsed{age * ticks_in_a_snapshot, 60};
        snapshot::BitWriter out;
        snapshot::write_player(out, rows[0], base, elapsed, tuning);
        snapshot::BitReader in{out.bytes()};
        PlayerRow row;
        relayed =
            relayed && snapshot::read_player(in, row, base, elapsed, tuning) && row == rows[0];

        const auto seen = snapshot::steps_of(rows[0], tuning).value();
        for (std::size_t i = 0; i < seen.size(); ++i) {
            const Step& step = i == 0 ? player.legs.left : player.legs.right;
            const auto& [place, yaw, pitch, roll] = seen[i].foothold;
            metres = std::max(metres, length(place - step.foothold.place));
            degrees = std::max({degrees, std::fabs(wrapped(yaw - step.foothold.yaw)),
                                std::fabs(pitch - step.foothold.pitch),
                                std::fabs(roll - step.foothold.roll)});
            progress = std::max(progress, std::fabs(seen[i].progress - step.progress));
            relayed = relayed && (seen[i].progress == 0) == (step.progress == 0);
        }
    });
    MESSAGE("largest errors: ", 1000 * metres, " mm, ", degrees, " degrees");
    CHECK(relayed);
    CHECK(metres < 0.01F);
    CHECK(degrees < 1.5F);
    CHECK(progress < 0.05F);
}

TEST_CASE("a plain snapshot says which foot is planted, and how far the other has swung") {
    const Avatar avatar{
        .ik = {.left = {.turn = -12.5F, .planted = true}, .right = {.swing = 0.25F}}};
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(snapshot::plain::details_to_wire(builder, avatar));
    const auto& details = *flatbuffers::GetRoot<wire::PlayerDetails>(builder.GetBufferPointer());
    CHECK(details.left_planted());
    CHECK_FALSE(details.right_planted());
    CHECK(details.left_turn() == -1250);
    CHECK(details.right_swing() == 2500);
}

TEST_CASE("planted feet cost a wandering bot at most one more byte in a snapshot") {
    const auto more =
        more_bits([](Rules rules) { return bot_match(bots::Behavior::wander, rules); });
    MESSAGE("more bits at 0, 50 and 150 ms: ", more[0], ", ", more[1], ", ", more[2]);
    CHECK(std::ranges::max(more) <= 8);
}

TEST_CASE("they cost a bot that fights at most one more byte, up to a round trip of 50 ms") {
    const auto more =
        more_bits([](Rules rules) { return bot_match(bots::Behavior::mixed, rules); });
    MESSAGE("more bits at 0, 50 and 150 ms: ", more[0], ", ", more[1], ", ", more[2]);
    CHECK(std::max(more[0], more[1]) <= 8);
}

TEST_CASE("on every ground, planted feet cost at most one more byte against the last snapshot") {
    std::array<double, 3> worst{};
    for (const Course& course : courses()) {
        for (const Routine& routine : routines()) {
            if (routine.facing != Facing::free) {
                continue;
            }
            const auto command = [&](const World& world, PlayerId /*id*/) {
                const double seconds = static_cast<double>(world.tick) / 60;
                return routine.command(course, world.players[0].position, seconds);
            };
            const auto more = more_bits([&](Rules rules) {
                return Match{scene_for(course, 60, rules), {{1, course.start}}, 300, command};
            });
            CHECK_MESSAGE(more[0] <= 8, course.name, ", ", routine.name);
            std::ranges::transform(worst, more, worst.begin(),
                                   [](double a, double b) { return std::max(a, b); });
        }
    }
    MESSAGE("at worst, more bits at 0, 50 and 150 ms: ", worst[0], ", ", worst[1], ", ", worst[2]);
}

}  // namespace footfall::test
