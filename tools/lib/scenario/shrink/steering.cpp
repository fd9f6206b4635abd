#include "tools/lib/scenario/shrink/steering.hpp"

#include <cmath>

#include "sim/math/angle.hpp"
#include "tools/lib/scenario/match.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"

namespace footfall::scenario {
namespace {

constexpr float passing_distance = 0.6F;
constexpr float arriving_distance = 0.2F;
/// Each correction is a line of the scenario.
constexpr float degrees_off_course = 8;
constexpr std::uint64_t seconds_until_stuck = 6;

}  // namespace

std::uint64_t steer(Scenario& scenario, PlayerId player, std::span<const Waypoint> route,
                    bool runs) {
    Part& part = *scenario.part_of(player);
    part.input.clear();
    const Result<Vec3> start = in_simulation(*part.position, *scenario.stage.scene.level);
    if (!start) {
        return 0;
    }
    Vec3 position = *start;
    part.yaw = std::round(yaw_of(horizontal(route.front().place - position)));
    Result<Match> match = Match::start(scenario);
    InputChange change{.move = std::array{0.0F, 1.0F},
                       .look = std::array{*part.yaw, 0.0F},
                       .hold = runs ? bit(Button::run) : 0,
                       .rewind = 0};
    const std::uint64_t patience = seconds_until_stuck * scenario.stage.scene.tick_rate;
    std::uint64_t cost = 0;
    for (std::uint64_t waited = 0; match && !match->at_end(); ++waited) {
        const auto ahead = [&] { return horizontal(route.front().place - position); };
        change.tick = match->world().tick;
        change.press = 0;
        for (; route.size() > 1 && length(ahead()) < passing_distance; route = route.subspan(1)) {
            change.press |= route.front().press;
            waited = 0;
        }
        if (length(ahead()) < arriving_distance || waited > patience) {
            change.move = {0, 0};
            change.hold = 0;
            append_change(part.input, change);
            break;
        }
        if (std::fabs(wrapped(yaw_of(ahead()) - (*change.look)[0])) > degrees_off_course) {
            change.look = {std::round(yaw_of(ahead())), 0};
        }
        append_change(part.input, change);
        match->step();
        cost += match->world().players.size() + 1;
        position = find_player(match->world(), player)->position;
    }
    return cost;
}

}  // namespace footfall::scenario
