#include "tools/lib/scenario/expectation_checker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lib/report/trace.hpp"

namespace footfall::scenario {
namespace {

bool is_real(const Field& field) {
    return field.type == FieldType::real || field.type == FieldType::point;
}

/// The straight distance from the expected value; for an angle, the short way round.
double distance_from(const FieldCheck& check, std::span<const std::uint32_t> words,
                     const Level& level) {
    const Field& field = *check.field;
    double sum = 0;
    for (std::size_t i = 0; i < field.words; ++i) {
        const double actual = report::shown_number(field, words, i, level);
        double gap = actual - check.numbers[i];
        if (field.name == "yaw" || field.name == "move_angle") {
            gap = std::remainder(gap, 360.0);
        }
        // A number copied from the trace is the shortest text of a float, and not quite that float.
        const bool same_float = is_real(field) && std::fabs(check.numbers[i]) < 1e30 &&
                                static_cast<float>(check.numbers[i]) == actual;
        sum += same_float ? 0 : gap * gap;
    }
    return std::sqrt(sum);
}

}  // namespace

ExpectationChecker::ExpectationChecker(std::span<const Expectation> expectations) {
    for (const Expectation& expectation : expectations) {
        waiting_.push_back({&expectation});
    }
    std::ranges::stable_sort(waiting_, {}, [](const Watch& at) { return at.expectation->tick; });
    std::ranges::reverse(waiting_);
}

void ExpectationChecker::watch(const World& world, const Level& level) {
    while (!waiting_.empty() && waiting_.back().expectation->tick < world.tick) {
        open_.push_back(waiting_.back());
        waiting_.pop_back();
    }
    std::size_t kept = 0;
    for (Watch& watch : open_) {
        if (!judge(watch, world, level)) {
            open_[kept++] = watch;
        }
    }
    open_.resize(kept);
}

bool ExpectationChecker::judge(Watch& watch, const World& world, const Level& level) {
    const Expectation& expectation = *watch.expectation;
    const std::uint64_t tick = world.tick - 1;
    const std::size_t misses_before = misses_.size();
    const auto miss = [&](std::string_view field, std::string expected,
                          std::string actual) -> Miss& {
        return misses_.emplace_back(Miss{expectation.line, tick, expectation.player,
                                         std::string{field}, std::move(expected), std::move(actual),
                                         std::nullopt, expectation.within});
    };

    if (const Player* player = find_player(world, expectation.player)) {
        const Words all = to_words(*player);
        for (const FieldCheck& check : expectation.fields) {
            const Field& field = *check.field;
            const auto words = std::span{all}.subspan(field.first_word);
            const double distance = distance_from(check, words, level);
            if (!(distance <= (is_real(field) ? expectation.within : 0))) {
                miss(field.name, check.text, report::value_json(field, words, level)).off_by =
                    is_real(field) ? std::optional{distance} : std::nullopt;
            }
        }
    } else if (!expectation.fields.empty()) {
        miss("present", "true", "false");
    }

    watch.saw_event =
        watch.saw_event || std::ranges::any_of(world.events, [&](const Event& event) {
            return event.type == expectation.event && event.player == expectation.player;
        });
    if (tick == expectation.until && expectation.event && !watch.saw_event) {
        miss("event",
             fmt::format("\"{}\"", event_names[static_cast<std::size_t>(*expectation.event)]),
             "null");
    }
    return tick == expectation.until || misses_.size() > misses_before;
}

}  // namespace footfall::scenario
