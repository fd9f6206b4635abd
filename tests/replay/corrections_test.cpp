#include <fmt/format.h>

#include "sim/state/rules.hpp"
#include "tests/replay/project.hpp"

namespace footfall::test {
namespace {

/// A scenario that meets one correction, and the ticks between which it first does.
struct Showcase {
    std::string_view correction;
    std::string scenario;
    std::uint64_t earliest = 0;
    std::uint64_t latest = 0;
};

constexpr std::string_view walker =
    "[[player]]\nposition = [-2, 0, 3]\ninput = [{ tick = 0, move = [0, 1] }]\n";

std::string thin_ledges() {
    std::string text;
    for (int i = 0; i < 8; ++i) {
        text += fmt::format("[[platform]]\nsize = [2, 0.25, 2]\npath = [[4, {}, {}]]\n",
                            0.125 + 0.25 * i, -3 - 0.005 * i);
    }
    return text + "[[player]]\nposition = [4, 0, 0]\ninput = [{ tick = 0, move = [0, 1] }]\n";
}

std::vector<Showcase> showcases() {
    return {
        // The jump begins in tick 30, and lasts 48 ticks.
        {"platform_frame", R"(
platform = [{ size = [2, 0.5, 2], path = [[4, 1, 0], [4, 100, 0]], speed = 10 }]
[[player]]
position = [4, 1.25, 0]
input = [{ tick = 30, press = ["jump"] }]
)",
         30, 78},
        // The head meets the roof's edge 0.3 m into a jump that begins in tick 30.
        {"contacts_add_no_speed", R"(
platform = [{ size = [2, 0.5, 2], path = [[5.1, 2.35, 0]] }]
[[player]]
position = [4, 0, 0]
input = [{ tick = 30, press = ["jump"] }]
)",
         32, 35},
        // The wall is 1.72 m off, at 2 m/s after a start that costs 0.1 s.
        {"thin_ledges", thin_ledges(), 55, 59},
        // The crate falls, and the lift rises, by 0.5 m together in 0.23 s.
        {"props_rest_on_riders", R"(
platform = [{ size = [3, 0.2, 3], path = [[4, 0.1, 0], [4, 20, 0]] }]
prop = [{ position = [4, 3.5, 0], size = [2, 2, 2], mass = 200 }]
[[player]]
position = [4, 0.2, 0]
)",
         11, 16},
        // The platform closes gaps of 0.22 and 0.42 m at 1 m/s.
        {"grounded_against_props", R"(
platform = [{ size = [1, 2, 4], path = [[2, 1, 0], [40, 1, 0]] }]
prop = [{ position = [4.2, 0.5, 0], mass = 5 }]
[[player]]
position = [3, 0, 0]
)",
         36, 40},
        // The crate is 0.5 m up, and lands at 0.32 s.
        {"warm_contacts", "prop = [{ position = [4, 1, 0], yaw = 10 }]\n", 17, 20},
        {"props_begin_asleep", "prop = [{ position = [4, 0.5, 0] }]\n", 0, 0},
    };
}

/// Records a scenario under rules 1, with a second player whose feet step from the first tick.
void record_match(const Project& project, std::string_view scenario, bool hashes_only) {
    project.folder.write("match.toml",
                         fmt::format("level = \"floor.obj\"\nticks = 100\n{}{}", scenario, walker));
    Arguments arguments{"run", "match.toml", "--record", "match.ffr", "--force"};
    if (hashes_only) {
        arguments.emplace_back("--hashes-only");
    }
    project.run(0, arguments);
}

nlohmann::json causes_under_latest_rules(const Project& project) {
    return project.json(1, {"replay", "verify", "match.ffr", "--rules",
                            "latest"})["recordings"][0]["divergence"]["causes"];
}

}  // namespace

TEST_CASE("verify --rules latest names the correction that changes play, and the tick") {
    const Project project;
    for (const Showcase& showcase : showcases()) {
        for (const bool hashes_only : {false, true}) {
            record_match(project, showcase.scenario, hashes_only);
            const nlohmann::json causes = causes_under_latest_rules(project);
            INFO(showcase.correction, causes.dump(1));
            // Any prop meets the corrections to props too, and they may come first.
            const auto cause = std::ranges::find_if(causes, [&](const nlohmann::json& one) {
                const std::string key = one.value("key", "");
                return key == showcase.correction ||
                       (key != "warm_contacts" && key != "props_begin_asleep");
            });
            REQUIRE(cause != causes.end());
            CHECK((*cause)["key"] == std::string{showcase.correction});
            const auto tick = (*cause)["play_tick"].get<std::uint64_t>();
            CHECK(tick >= showcase.earliest);
            CHECK(tick <= showcase.latest);
            CHECK(std::ranges::any_of(causes, [](const nlohmann::json& one) {
                return one["key"] == "planted_feet" && one["play_tick"].is_null();
            }));
            CHECK(causes.back()["kind"] == "play");
            CHECK(causes.back()["play_tick"] == causes.front()["play_tick"]);
            CHECK(contains(
                project.run(1, {"replay", "verify", "match.ffr", "--rules", "latest"}).out,
                fmt::format("with the correction {} of rules 2, play changes from tick {}, in ",
                            showcase.correction, tick)));
        }
    }
    // `planted_feet` never changes play, and three corrections act before a level is recorded.
    CHECK(showcases().size() + 4 == corrections.size());
}

TEST_CASE("verify --rules latest says so when planted feet are all that changes") {
    const Project project;
    record_match(project, "", true);
    const nlohmann::json causes = causes_under_latest_rules(project);
    REQUIRE(causes.size() == 2);
    CHECK(causes[0]["key"] == "planted_feet");
    CHECK(causes[0]["play_tick"].is_null());
    CHECK(causes[1]["play_tick"].is_null());
    CHECK(contains(project.run(1, {"replay", "verify", "match.ffr", "--rules", "latest"}).out,
                   "play apart from the IK targets is the same in every tick"));
}

}  // namespace footfall::test
