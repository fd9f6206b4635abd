// Whole matches with --hide-unseen, in which rays check every frame of every client.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "server/visibility/fog_of_war.hpp"
#include "tests/network/test_network.hpp"
#include "tests/sim/yard/pieces.hpp"
#include "tests/support/files.hpp"
#include "tests/visibility/sight_lines.hpp"
#include "tools/lib/level/load_scene.hpp"

namespace footfall::test {
namespace {

struct Audit {
    int missing_in_sight = 0;  ///< In frames, for each pair.
    int unseen = 0;            ///< Of the sampled pairs,
    int withheld = 0;          ///< and of those.

    double withheld_share() const { return 1.0 * withheld / unseen; }
};

std::string describe(const Avatar& player) {
    return fmt::format("player {} ({} for {} ticks, at {:.2f} {:.2f} {:.2f})", player.id,
                       state_names.at(static_cast<std::size_t>(player.state)), player.state_ticks,
                       player.position.x, player.position.y, player.position.z);
}

/// Compares what a client shows with the server's players in the snapshot that it has reached.
class Auditor {
public:
    Auditor(TestNetwork& network, std::uint64_t seed)
        : lines_{network.scene(), 4, seed}, snapshot_interval_{network.snapshot_interval()} {
        network.on_tick = [this](const server::PlayedTick& played) {
            past_[played.world.tick].assign(played.world.players.begin(),
                                            played.world.players.end());
            past_.erase(played.world.tick - 120);
        };
    }

    void check_frame(Guest& guest) {
        const client::View& view = guest.client().view();
        const auto own = std::ranges::find(view.players, guest.id(), &Avatar::id);
        const auto shown = static_cast<std::uint64_t>(view.others_tick);
        const auto then = past_.find(shown - shown % snapshot_interval_);
        if (own == view.players.end() || then == past_.end()) {
            return;
        }
        const bool is_sampled = ++frames_ % 121 == 0;
        for (const Avatar& other : then->second) {
            const bool is_missing = std::ranges::count(view.players, other.id, &Avatar::id) == 0;
            if (!is_missing && !is_sampled) {
                continue;
            }
            const bool in_sight =
                lines_.find_one(own->position, other.position, other.height, is_sampled ? 200 : 2);
            if (is_missing && in_sight) {
                ++audit.missing_in_sight;
                MESSAGE("at tick ", then->first, ", ", describe(*own), " lacks ", describe(other));
            }
            audit.unseen += is_sampled && !in_sight ? 1 : 0;
            audit.withheld += is_sampled && is_missing ? 1 : 0;
        }
    }

    Audit audit;

private:
    SightLines lines_;
    std::uint32_t snapshot_interval_;
    std::map<std::uint64_t, std::vector<Avatar>> past_;
    std::uint64_t frames_ = 0;
};

/// The bots' round trips go from nothing up to `most_latency`, and the slower ones lose packets.
Audit audit_match(visibility::FogOfWar& fog, const Scene& scene, std::uint64_t seed, int bots,
                  Time most_latency, Time duration) {
    TestNetwork network{
        {.scene = scene, .seed = seed, .session = {.interest = {.make_rule = fog.rule_maker()}}}};
    std::vector<Guest*> guests;
    for (int i = 0; i < bots; ++i) {
        const Time latency = most_latency / 2 * std::min(bots - 1, 2 * i) / (bots - 1);
        guests.push_back(&network.add(
            {.behavior = bots::Behavior::mixed,
             .link = {
                 .latency = latency, .jitter = latency / 10, .loss = i % 2 == 1 ? 0.02F : 0}}));
    }
    REQUIRE(network.run_until([&] { return std::ranges::all_of(guests, &Guest::playing); }));
    network.run(500ms);
    Auditor auditor{network, seed};
    for (Guest* guest : guests) {
        guest->on_frame = [&auditor, guest] { auditor.check_frame(*guest); };
    }
    network.run(duration);
    return auditor.audit;
}

/// Three closed rooms in a row, whose doors are at opposite ends of their walls.
Level three_rooms() {
    Level level{.mesh = joined({block({-24, 0, -6}, {24, 4, 6}), block({-8.2F, -1, -7}, {-8, 5, 4}),
                                block({8, -1, -4}, {8.2F, 5, 7})})};
    for (const float x : {-22.0F, -19.0F, -12.0F, 0.0F, 12.0F, 19.0F, 22.0F}) {
        level.spawns.push_back({{x, 0, x > 0 ? 4.0F : -4.0F}});
    }
    return level;
}

}  // namespace

TEST_CASE("in a fight through three rooms, no opponent in sight is ever missing") {
    // So that players die and respawn elsewhere.
    Tuning tuning = default_tuning();
    tuning.combat.health = 20;
    visibility::FogOfWar fog{{}};
    const Audit audit =
        audit_match(fog, make_scene(three_rooms(), tuning).value(), 1, 6, 200ms, 20s);
    CHECK(audit.missing_in_sight == 0);
    CHECK(audit.withheld > 20);
}

TEST_CASE("in the dungeon, 70 % of unseen opponents are withheld, and none in sight" *
          doctest::test_suite("full") * doctest::skip()) {
    const auto levels = public_levels();
    if (!levels) {
        return;
    }
    const Scene scene =
        importer::load_scene({*levels / "walkable" / "dungeon.obj"}, default_tuning()).value();
    visibility::FogOfWar fog{{}};
    Audit all;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Audit audit = audit_match(fog, scene, seed, 16, 200ms, 40s);
        MESSAGE("seed ", seed, ": withheld ", audit.withheld, " of ", audit.unseen, " unseen");
        CHECK(audit.missing_in_sight == 0);
        all.unseen += audit.unseen;
        all.withheld += audit.withheld;
    }
    CHECK(all.withheld_share() >= 0.7);
}

}  // namespace footfall::test
