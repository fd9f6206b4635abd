#include "sim/tick/fingerprint.hpp"

#include <map>

#include <doctest/doctest.h>

#include "sim/state/fields.hpp"
#include "sim/tick/probe_course.hpp"
#include "sim/tick/probe_match.hpp"
#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {
namespace {

std::uint64_t fingerprint_under(const Tuning& tuning) {
    return fingerprint(make_scene({.mesh = flat_floor()}, tuning).value());
}

}  // namespace

TEST_CASE("rules 1 with nothing new have the fingerprint that the first release published") {
    INFO("A change to a released rule must be a correction: see sim/state/rules.hpp");
    CHECK(fingerprint_under(default_tuning(Rules{1})) == 0xad544b018a654b60);
}

TEST_CASE("the fingerprint depends on the rules and on each feature, and on no other key") {
    const std::uint64_t plain = fingerprint_under(default_tuning());
    CHECK(plain != fingerprint_under(default_tuning(Rules{1})));
    for (const TuningKey& key : tuning_keys()) {
        CAPTURE(key.name);
        Tuning tuning = default_tuning();
        key.value(tuning) = key.feature ? key.probe : std::max(key.default_value * 0.5F, key.min);
        CHECK((fingerprint_under(tuning) != plain) == key.feature);
    }
}

TEST_CASE("the fingerprint depends on whether surfaces are tuned, and not on how") {
    Tuning icy = default_tuning(Rules{1});
    Tuning muddy = icy;
    REQUIRE(set_named("surface.ice.response", icy, 0.1));
    REQUIRE(set_named("surface.mud.speed", muddy, 0.5));
    CHECK(fingerprint_under(icy) != fingerprint_under(default_tuning(Rules{1})));
    CHECK(fingerprint_under(icy) == fingerprint_under(muddy));
}

TEST_CASE("the fingerprint's course shows each key of each move that it is played for") {
    const auto hashes_under = [](const Tuning& tuning) {
        std::vector<std::uint64_t> hashes;
        play_probe_course(tuning, [&](const World& world) { hashes.push_back(hash_world(world)); });
        return hashes;
    };
    for (const std::string table : {"crouch.", "ledge.", "ladder.", "grab."}) {
        const Tuning probed = probe_tuning(Rules{}, find_tuning_key(table + "enabled"));
        const auto plain = hashes_under(probed);
        for (const TuningKey& key : tuning_keys()) {
            if (key.name.starts_with(table)) {
                CAPTURE(key.name);
                Tuning tuning = probed;
                key.value(tuning) = key.kind == KeyKind::flag ? 0 : 0.8F * key.probe;
                CHECK(hashes_under(tuning) != plain);
            }
        }
    }
}

TEST_CASE("the fingerprint's matches enter every state, take every action and raise every event") {
    for (std::uint32_t version = 1; version <= latest_rules_version; ++version) {
        std::map<std::string, int> seen;
        const auto watch = [&](const World& world) {
            for (const Player& player : world.players) {
                ++seen["state " + std::string{name_of(player.state)}];
                ++seen["action " + std::string{action_names[static_cast<int>(player.action)]}];
            }
            for (const Event& event : world.events) {
                ++seen["event " + std::string{event_names[static_cast<int>(event.type)]}];
            }
        };
        play_probe_match(Rules{version}, nullptr, watch);
        for (const TuningKey& key : tuning_keys()) {
            if (key.feature) {
                play_probe_match(Rules{version}, &key, watch);
            }
        }
        const auto check = [&](const std::string& kind, std::span<const std::string_view> names) {
            for (const std::string_view name : names) {
                const std::string entry = kind + " " + std::string{name};
                CHECK_MESSAGE(seen[entry] > 0, "under rules ", version, ", none has the ", entry);
            }
        };
        ++seen["event teleport"];  // Only a game raises it.
        ++seen["event footfall"];  // And only a client this one.
        check("state", state_names);
        check("action", action_names);
        check("event", event_names);
    }
}

}  // namespace footfall::test
