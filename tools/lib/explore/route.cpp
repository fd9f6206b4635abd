#include "tools/lib/explore/route.hpp"

#include <algorithm>
#include <cmath>

#include "sim/math/angle.hpp"

namespace footfall::explore {
namespace {

/// A route that takes longer than this to its last foothold starts on the way.
constexpr float longest_approach_seconds = 6;
constexpr float shortest_approach_seconds = 3;
/// For the player to come down after the last step.
constexpr float slack_seconds = 3;
constexpr float longest_fall_seconds = 300;
/// Of the search for a shorter route.
constexpr std::uint64_t budget_ticks = 150'000;
/// In cells' sides: how far from the finding's exit a fall is still the same one.
constexpr float same_exit = 1.5F;

/// The world before a step.
struct Waypoint {
    World world;
    std::uint32_t held = 0;
    /// Where it would come to rest with no input, if it walks or runs on the fixed level. That
    /// place moves at exactly the speed that the stick asks for, so routes can be joined there.
    std::optional<Vec3> rest;
};

class Router {
public:
    Router(const Finding& finding, const Archive& archive)
        : finding_{finding}, archive_{archive}, driver_{archive.scene(), lone_player} {}

    /// Cuts the route where the finding shows, and adds its end. False if it does not show.
    bool conclude(Route& route) {
        driver_.resume(world_at(route.start, driver_.simulator()));
        std::vector<Command> played;
        if (!shows_finding(route.steps, &played)) {
            return false;
        }
        const Command idle{.yaw = played.empty() ? std::int16_t{} : played.back().yaw};
        const bool is_trap = finding_.kind == FindingKind::trap;
        for (std::uint32_t left = driver_.ticks_in(is_trap ? 0.5F : longest_fall_seconds);
             left > 0 && driver_.player().state != State::dead; --left) {
            driver_.play(played.emplace_back(idle));
        }
        route.steps = steps_of(played);
        route.meets_npcs = driver_.world().npcs_made > 0;
        return true;
    }

    void straighten(Route& route) {
        std::vector<Waypoint> points = waypoints_of(route);
        for (std::size_t from = 0; from + 2 < points.size() && has_budget(); ++from) {
            // Long cuts first, and fewer of those.
            for (std::size_t span = points.size() - 1 - from; span >= 2 && points[from].rest;
                 span -= 1 + span / 4) {
                if (try_run(route, points, from, from + span)) {
                    points = waypoints_of(route);
                    break;
                }
            }
        }
    }

    void start_late(Route& route) {
        const std::vector<Waypoint> points = waypoints_of(route);
        const auto lead_of = [&](std::size_t i) {
            return last_foothold_ - std::min(last_foothold_, points[i].world.tick);
        };
        if (lead_of(0) <= driver_.ticks_in(longest_approach_seconds)) {
            return;
        }
        std::vector<std::size_t> order;
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (points[i].rest && lead_of(i) >= driver_.ticks_in(shortest_approach_seconds)) {
                order.push_back(i);
            }
        }
        const auto wanted = static_cast<std::int64_t>(driver_.ticks_in(longest_approach_seconds));
        std::ranges::stable_sort(order, {}, [&](std::size_t i) {
            return std::abs(static_cast<std::int64_t>(lead_of(i)) - wanted * 3 / 4);
        });
        for (const std::size_t i : order) {
            if (!has_budget() || try_start(route, points[i], i)) {
                return;
            }
        }
    }

    void renew_budget() { budget_end_ = driver_.ticks_played() + budget_ticks / 3; }

private:
    bool has_budget() const { return driver_.ticks_played() < budget_end_; }

    bool is_there() const {
        if (finding_.kind == FindingKind::trap) {
            return driver_.is_settled() &&
                   std::ranges::binary_search(finding_.cells,
                                              archive_.find(spot_of(driver_.player())));
        }
        return driver_.fate() == Fate::fell_out &&
               length(driver_.exit() - finding_.position) <= same_exit * archive_.cell_size();
    }

    /// Plays from the driver's world, with the last command kept up for a while at the end.
    bool shows_finding(Steps steps, std::vector<Command>* played = nullptr) {
        steps.push_back(
            {steps.empty() ? Command{} : steps.back().command, driver_.ticks_in(slack_seconds)});
        steps.back().command.pressed = 0;
        for (const Step& step : steps) {
            Command command = step.command;
            const auto goes_on = [&] {
                if (played != nullptr) {
                    played->push_back(command);
                    command.pressed = 0;
                }
                return driver_.fate() == Fate::alive && !is_there();
            };
            if (driver_.fate() != Fate::alive || !driver_.play(step, goes_on)) {
                break;
            }
        }
        return is_there();
    }

    std::vector<Waypoint> waypoints_of(const Route& route) {
        std::vector<Waypoint> points;
        driver_.resume(world_at(route.start, driver_.simulator()));
        last_foothold_ = driver_.world().tick;
        for (const Step& step : route.steps) {
            const Player& player = driver_.player();
            Waypoint& point = points.emplace_back(Waypoint{driver_.world(), driver_.held()});
            if (player.grounded && player.support == 0 && !player.frozen &&
                (player.state == State::idle || player.state == State::walk ||
                 player.state == State::run)) {
                const float share = driver_.tuning().move.response.per_tick;
                const float coast = driver_.scene().tick_seconds() * (1 - share) / share;
                point.rest = player.position + with_height(player.ground_velocity * coast, 0);
            }
            driver_.play(step, [&] {
                last_foothold_ = driver_.is_settled() ? driver_.world().tick : last_foothold_;
                return true;
            });
        }
        return points;
    }

    /// Puts one straight run in place of the steps between two waypoints.
    bool try_run(Route& route, const std::vector<Waypoint>& points, std::size_t from,
                 std::size_t to) {
        if (!points[to].rest || !has_budget()) {
            return false;
        }
        driver_.resume(points[from].world, points[from].held);
        const Vec2 way = horizontal(*points[to].rest - *points[from].rest);
        const float stride = driver_.tuning().move.run_speed * driver_.scene().tick_seconds();
        const float ticks = std::round(length(way) / std::max(stride, 1e-3F));
        if (ticks < 1 ||
            ticks > static_cast<float>(points[to].world.tick - points[from].world.tick)) {
            return false;
        }
        Step run{make_command(0, 1, std::round(10 * yaw_of(way)) / 10, 0),
                 static_cast<std::uint32_t>(ticks)};
        run.command.held = bit(Button::run);
        driver_.play(run, [&] { return driver_.fate() == Fate::alive; });
        const Vec3 goal = find_player(points[to].world, lone_player)->position;
        Steps rest{route.steps.begin() + static_cast<std::ptrdiff_t>(to), route.steps.end()};
        if (length(driver_.player().position - goal) > 2 * archive_.cell_size() ||
            !shows_finding(rest)) {
            return false;
        }
        route.steps.resize(from);
        route.steps.push_back(run);
        route.steps.insert(route.steps.end(), rest.begin(), rest.end());
        return true;
    }

    bool try_start(Route& route, const Waypoint& point, std::size_t index) {
        const auto rounded = [](float metres) { return std::round(metres * 1000) / 1000; };
        Route late{route.start,
                   {route.steps.begin() + static_cast<std::ptrdiff_t>(index), route.steps.end()}};
        late.start.place = {
            {rounded(point.rest->x), rounded(point.rest->y), rounded(point.rest->z)},
            std::round(find_player(point.world, lone_player)->yaw)};
        driver_.resume(world_at(late.start, driver_.simulator()));
        if (!driver_.player().grounded) {
            return false;
        }
        // A game may begin with a countdown, and platforms go by the tick's number.
        Step wait{first_command(late.start), 0};
        for (; driver_.player().frozen && wait.ticks + 1 < point.world.tick; ++wait.ticks) {
            driver_.play(wait.command);
        }
        if (wait.ticks > 0) {
            late.steps.insert(late.steps.begin(), wait);
        }
        if (!driver_.scene().level->platforms.empty()) {
            late.start.tick = point.world.tick - 1 - wait.ticks;
        }
        driver_.resume(world_at(late.start, driver_.simulator()));
        if (!shows_finding(late.steps)) {
            return false;
        }
        route = std::move(late);
        return true;
    }

    const Finding& finding_;
    const Archive& archive_;
    Driver driver_;
    std::uint64_t budget_end_ = 0;
    std::uint64_t last_foothold_ = 0;  ///< The tick, in the route whose waypoints were last found.
};

}  // namespace

Route route_to(const Finding& finding, const Archive& archive, std::span<const Start> starts) {
    const std::vector<ArrivalId> arrivals = archive.route_to(finding.arrival);
    Route route{starts[arrivals.front()]};
    for (const ArrivalId id : arrivals) {
        const Steps& steps = archive.arrival(id).steps;
        route.steps.insert(route.steps.end(), steps.begin(), steps.end());
    }
    Router{finding, archive}.conclude(route);
    return route;
}

Route shortened(Route route, const Finding& finding, const Archive& archive) {
    Router router{finding, archive};
    Route shorter = route;
    for (const auto edit : {&Router::straighten, &Router::start_late, &Router::straighten}) {
        router.renew_budget();
        (router.*edit)(shorter);
    }
    return router.conclude(shorter) ? std::move(shorter) : std::move(route);
}

}  // namespace footfall::explore
