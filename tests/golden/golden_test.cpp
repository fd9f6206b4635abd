#include <set>

#include "server/archive/recording_file.hpp"
#include "tests/recording/match.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

/// The names of the states, actions, weapons and events that have occurred.
struct Coverage {
    std::set<std::string> seen;

    void add(const World& world) {
        for (const Player& player : world.players) {
            seen.insert("state " + std::string{name_of(player.state)});
            seen.insert("action " + std::string{action_names[static_cast<int>(player.action)]});
        }
        for (const Projectile& projectile : world.projectiles) {
            seen.insert("weapon " + std::to_string(projectile.weapon));
        }
        for (const Event& event : world.events) {
            seen.insert("event " + std::string{event_names[static_cast<int>(event.type)]});
        }
    }

    void check(const std::string& kind, std::span<const std::string_view> names) const {
        for (const std::string_view name : names) {
            const std::string entry = kind + " " + std::string{name};
            CHECK_MESSAGE(seen.contains(entry), ("no golden recording has the " + entry));
        }
    }
};

}  // namespace

TEST_CASE("the golden recordings verify, and cover every state, action, weapon and event") {
    Coverage coverage;
    for (const auto& entry : std::filesystem::directory_iterator{source_path("tests/golden")}) {
        if (entry.path().extension() != ".toml") {
            continue;
        }
        const auto file = std::filesystem::path{entry}.replace_extension(".ffr");
        INFO("To see what changed: build/footfall replay verify ", file.string());
        INFO("If a rule was changed on purpose: tests/golden/update");
        const auto recording = must(archive::open_recording(file));
        const auto watch = [&](const recording::Playback& playback) {
            coverage.add(playback.world());
            return true;
        };
        CHECK_FALSE(recording.truncated());
        CHECK(recording.build().fingerprint ==
              recording::this_build(recording.scene()).fingerprint);
        CHECK(must(verify(recording, recording.scene(), {.on_tick = watch})).ticks ==
              recording.ticks().size());
    }
    coverage.check("state", state_names);
    coverage.check("action", action_names);
    coverage.check("weapon", std::to_array<std::string_view>({"1", "2"}));
    coverage.check("event", event_names);
}

}  // namespace footfall::test
