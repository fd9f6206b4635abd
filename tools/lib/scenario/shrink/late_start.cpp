#include "tools/lib/scenario/shrink/late_start.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "tools/lib/scenario/shrink/edits.hpp"
#include "tools/lib/scenario/shrink/steering.hpp"

namespace footfall::scenario {
namespace {

/// The rest is for dropping what a start still has.
constexpr double share_of_budget = 0.6;
/// Before the lead, in which every tick is tried.
constexpr std::uint64_t near_seconds = 2;
/// How much later than the recorded one a fault may come.
constexpr std::uint64_t slack_seconds = 2;
constexpr std::uint64_t seeds_for_a_spawn = 64;
/// A start at the very rim of a hole would not show how it is reached.
constexpr float least_approach = 1.5F;
constexpr float waypoint_spacing = 0.5F;
constexpr float resting_speed = 0.05F;
constexpr std::uint32_t combat_buttons = bit(Button::attack) | bit(Button::lock) |
                                         bit(Button::weapon1) | bit(Button::weapon2) |
                                         bit(Button::grab);

/// What becomes of the players besides the one in hand. A script may deal out teams by their
/// number.
enum class Others : std::uint8_t { dropped, idle, playing };

class StartFinder {
public:
    StartFinder(Trials& trials, const Transcript& transcript, const Scenario& frame)
        : trials_{trials},
          symptom_{trials.symptom()},
          whole_{transcript.scenario()},
          moments_{transcript.moments()},
          frame_{frame},
          rate_{frame.stage.scene.tick_rate},
          culprit_{is_npc(symptom_.miss.player) ? 0 : symptom_.miss.player} {
        if (culprit_ != 0) {
            suspects_ = {culprit_};
        } else {
            std::ranges::transform(moments_.back().people, std::back_inserter(suspects_),
                                   &Footing::id);
        }
        if (!can_drop_players(symptom_, frame.expectations.front())) {
            suspects_.clear();
        }
    }

    bool find(std::uint64_t lead) {
        const Course& course = symptom_.course;
        std::uint64_t onset = symptom_.onset();
        onset = symptom_.is_lack ? std::min(onset, frame_.expectations.front().tick) : onset;
        std::uint64_t latest = onset - std::min(onset - whole_.first_tick, lead);
        if (culprit_ != 0 && !symptom_.is_lack && course.spawned >= latest) {
            if (try_fresh_spawn()) {
                return true;
            }
            latest = std::min(course.spawned + rate_ / 4, onset);
        }
        const std::uint64_t earliest =
            latest - std::min(latest - whole_.first_tick, near_seconds * rate_);
        return try_near(starts_between(earliest, latest)) || try_far(earliest);
    }

private:
    using Starts = std::vector<const Moment*>;

    bool can_start(const Moment& moment) const {
        if (symptom_.miss.prop != 0) {
            return symptom_.miss.prop <= moment.props->size() &&
                   length((*moment.props)[symptom_.miss.prop - 1].velocity) < resting_speed;
        }
        const Footing* footing = moment.find(culprit_);
        return culprit_ == 0 || (footing != nullptr && footing->steady);
    }

    /// The latest first.
    Starts starts_between(std::uint64_t earliest, std::uint64_t latest) const {
        Starts starts;
        auto moment = std::ranges::lower_bound(moments_, earliest, {}, &Moment::tick);
        for (; moment != moments_.end() && moment->tick <= latest; ++moment) {
            if (can_start(*moment)) {
                starts.push_back(&*moment);
            }
        }
        std::ranges::reverse(starts);
        if (culprit_ != 0 && symptom_.course.fell) {
            std::ranges::stable_partition(starts, [&](const Moment* start) {
                return length(start->find(culprit_)->position - symptom_.course.place) >=
                       least_approach;
            });
        }
        return starts;
    }

    /// Each way is tried from all the starts before a less readable one is.
    bool try_near(const Starts& starts) {
        const auto any = [&](std::size_t stride, const auto& way) {
            for (std::size_t i = 0; i < starts.size() && trials_.has_budget(share_of_budget);
                 i += stride) {
                if (way(*starts[i])) {
                    return true;
                }
            }
            return false;
        };
        const std::size_t fine = std::max<std::size_t>(1, suspects_.size());
        const std::size_t coarse = fine * rate_ / 6;
        return any(coarse, [&](const Moment& start) { return try_straight(start); }) ||
               any(fine, [&](const Moment& start) { return try_alone(start, Others::dropped); }) ||
               any(coarse, [&](const Moment& start) { return try_path(start, Others::dropped); }) ||
               any(coarse, [&](const Moment& start) { return try_beside_idlers(start); }) ||
               any(3, [&](const Moment& start) { return try_everyone(start); });
    }

    bool try_far(std::uint64_t from) {
        for (std::uint64_t back = rate_; trials_.has_budget(share_of_budget); back += back / 4) {
            const std::uint64_t latest = from - std::min(from - whole_.first_tick, back);
            const Starts starts =
                starts_between(latest - std::min(latest - whole_.first_tick, back / 4), latest);
            if (!starts.empty() &&
                (try_straight(*starts[0]) || try_alone(*starts[0], Others::dropped) ||
                 try_path(*starts[0], Others::dropped) || try_beside_idlers(*starts[0]) ||
                 try_everyone(*starts[0]))) {
                return true;
            }
            if (latest == whole_.first_tick) {
                break;
            }
        }
        return false;
    }

    /// A fault soon after a spawn may be the spawn point's, so the scenario must choose that too.
    bool try_fresh_spawn() {
        const std::uint64_t tick = symptom_.course.spawned;
        const Part& recorded = *whole_.part_of(culprit_);
        Scenario candidate = opening(tick);
        candidate.parts = {recorded.join == tick ? recorded
                                                 : Part{.id = culprit_,
                                                        .join = tick,
                                                        .input = input_from(recorded.input, tick),
                                                        .params = recorded.params}};
        const std::uint64_t seeds = candidate.parts[0].position ? 0 : seeds_for_a_spawn;
        for (std::uint64_t seed = 1; !trials_.attempt(candidate); ++seed) {
            if (seed > seeds) {
                return false;
            }
            candidate.seed = seed;
        }
        return true;
    }

    bool try_everyone(const Moment& start) {
        return attempt(cut(start, culprit_, Others::playing));
    }

    bool try_alone(const Moment& start, Others others) {
        return std::ranges::any_of(suspects_, [&](PlayerId id) {
            return is_alive(start, id) && attempt(cut(start, id, others));
        });
    }

    bool try_beside_idlers(const Moment& start) {
        return frame_.stage.scene.script && start.people.size() > 1 &&
               (try_alone(start, Others::idle) || try_path(start, Others::idle));
    }

    bool try_straight(const Moment& start) {
        if (culprit_ == 0 || symptom_.is_lack || start.tick < symptom_.course.spawned) {
            return false;
        }
        const std::array route{Waypoint{on_stage(symptom_.course.place)}};
        return try_route(start, culprit_, Others::dropped, route, true) ||
               try_route(start, culprit_, Others::dropped, route, false);
    }

    bool try_path(const Moment& start, Others others) {
        return !symptom_.is_lack && std::ranges::any_of(suspects_, [&](PlayerId id) {
            std::vector<Waypoint> route = path_of(id, start);
            if (route.empty() || try_route(start, id, others, route, true)) {
                return !route.empty();
            }
            const bool had_presses = std::ranges::any_of(route, &Waypoint::press);
            std::ranges::for_each(route, [](Waypoint& point) { point.press = 0; });
            return had_presses && try_route(start, id, others, route, true);
        });
    }

    bool try_route(const Moment& start, PlayerId id, Others others, std::span<const Waypoint> route,
                   bool runs) {
        Scenario candidate = cut(start, id, others);
        candidate.part_of(id)->leave.reset();
        trials_.spend(steer(candidate, id, route, runs));
        return attempt(std::move(candidate));
    }

    bool attempt(Scenario candidate) {
        return trials_.has_budget(share_of_budget) &&
               (culprit_ != 0 ? trials_.attempt_from_ground(std::move(candidate))
                              : trials_.attempt(std::move(candidate)));
    }

    /// Empty if the player dies on the way.
    std::vector<Waypoint> path_of(PlayerId id, const Moment& start) const {
        const bool fell = id == culprit_ && symptom_.course.fell;
        const std::uint64_t last = fell ? symptom_.course.grounded + 1 : symptom_.miss.tick;
        std::vector<Waypoint> route;
        if (!is_alive(start, id)) {
            return route;
        }
        const std::vector<InputChange>& input = whole_.part_of(id)->input;
        auto change = std::ranges::lower_bound(input, start.tick, {}, &InputChange::tick);
        for (const Moment& moment : std::span{&start, &moments_.back() + 1}) {
            if (moment.tick > last) {
                break;
            }
            if (!is_alive(moment, id)) {
                return {};
            }
            const Vec3 place = on_stage(moment.find(id)->position);
            if (route.empty() || length(place - route.back().place) >= waypoint_spacing) {
                route.push_back({place});
            }
            for (; change != input.end() && change->tick <= moment.tick; ++change) {
                route.back().press |= change->press & ~(combat_buttons | bit(Button::run));
            }
        }
        const Footing* end = moments_.back().find(id);
        if (id == culprit_ || end != nullptr) {
            route.push_back({on_stage(id == culprit_ ? symptom_.course.place : end->position)});
        }
        return route;
    }

    static bool is_alive(const Moment& moment, PlayerId id) {
        const Footing* footing = moment.find(id);
        return footing != nullptr && footing->alive;
    }

    /// Today's level may have another origin.
    Vec3 on_stage(Vec3 recorded) const {
        return in_simulation(place_of(recorded, *whole_.stage.scene.level),
                             *frame_.stage.scene.level)
            .value_or(recorded);
    }

    Scenario opening(std::uint64_t tick) const {
        Scenario candidate = frame_;
        candidate.first_tick = tick;
        candidate.ticks = whole_.end_tick() + slack_seconds * rate_ - tick;
        Expectation& expectation = candidate.expectations.front();
        expectation.tick = std::max(expectation.tick, tick);
        candidate.messages = {
            std::ranges::lower_bound(whole_.messages, tick, {}, &TimedMessage::tick),
            whole_.messages.end()};
        return candidate;
    }

    Scenario cut(const Moment& start, PlayerId chosen, Others others) const {
        Scenario candidate = opening(start.tick);
        for (const Part& part : whole_.parts) {
            const bool plays = part.id == chosen || others == Others::playing;
            if (plays && part.join >= start.tick) {
                candidate.parts.push_back(part);
            } else if (plays && is_alive(start, part.id)) {
                candidate.parts.push_back(resumed(part, start));
            } else if (others != Others::dropped && start.find(part.id) != nullptr) {
                candidate.parts.push_back(
                    {.id = part.id, .join = start.tick, .params = part.params});
            }
        }
        candidate.poses =
            poses_of(*start.props, *whole_.stage.scene.level, *frame_.stage.scene.level);
        return candidate;
    }

    Part resumed(const Part& part, const Moment& start) const {
        const Footing& footing = *start.find(part.id);
        Part rest{.id = part.id,
                  .position = place_of(footing.position, *whole_.stage.scene.level),
                  .yaw = footing.yaw,
                  .join = start.tick,
                  .leave = part.leave,
                  .input = input_from(part.input, start.tick),
                  .params = part.params};
        // A script may arm a player as it spawns, and the press would put that weapon away.
        if (!rest.input.empty() && !frame_.stage.scene.script) {
            rest.input.front().press ^= footing.draw;
        }
        return rest;
    }

    Trials& trials_;
    const Symptom& symptom_;
    const Scenario& whole_;
    const std::vector<Moment>& moments_;
    const Scenario& frame_;
    std::uint64_t rate_;
    PlayerId culprit_;                ///< The person whom the miss is about, or 0.
    std::vector<PlayerId> suspects_;  ///< Those who may bring the fault about alone.
};

}  // namespace

bool start_late(Trials& trials, const Transcript& transcript, const Scenario& frame,
                std::uint64_t lead) {
    return StartFinder{trials, transcript, frame}.find(lead);
}

}  // namespace footfall::scenario
