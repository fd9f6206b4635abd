#include "tools/lib/scenario/shrink/edits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/state/game_fields.hpp"

namespace footfall::scenario {
namespace {

bool has_same_state(const InputChange& one, const InputChange& other) {
    return one.move == other.move && one.look == other.look && one.hold == other.hold &&
           one.rewind == other.rewind;
}

void map_ticks(Scenario& scenario, const auto& moved) {
    const std::uint64_t end = moved(scenario.end_tick());
    scenario.first_tick = moved(scenario.first_tick);
    scenario.ticks = end - scenario.first_tick;
    for (Part& part : scenario.parts) {
        part.join = moved(part.join);
        if (part.leave) {
            part.leave = moved(*part.leave);
        }
        for (InputChange& change : part.input) {
            change.tick = moved(change.tick);
        }
    }
    for (TimedMessage& timed : scenario.messages) {
        timed.tick = moved(timed.tick);
    }
    for (Expectation& expectation : scenario.expectations) {
        expectation.tick = moved(expectation.tick);
        expectation.until = expectation.until == open_ended ? open_ended : moved(expectation.until);
    }
}

void settle_part(Part& part, std::uint64_t end) {
    if (part.leave && *part.leave >= end) {
        part.leave.reset();
    }
    for (const InputChange& change : std::exchange(part.input, {})) {
        if (change.tick < part.leave.value_or(end)) {
            append_change(part.input, change);
        }
    }
}

/// Keeps the value only if it differs from the one in force, which it then becomes.
template <class Held>
void keep_if_new(std::optional<Held>& value, std::optional<Held>& in_force) {
    if (value == in_force) {
        value.reset();
    } else {
        in_force = value;
    }
}

}  // namespace

void append_change(std::vector<InputChange>& input, InputChange change) {
    if (!input.empty() && input.back().tick == change.tick) {
        change.press |= input.back().press;
        input.pop_back();
    }
    if (input.empty() || change.press != 0 || !has_same_state(change, input.back())) {
        input.push_back(change);
    }
}

std::vector<InputChange> input_from(const std::vector<InputChange>& input, std::uint64_t tick) {
    auto first = std::ranges::upper_bound(input, tick, {}, &InputChange::tick);
    first -= first != input.begin() ? 1 : 0;
    std::vector<InputChange> rest{first, input.end()};
    if (!rest.empty() && rest.front().tick < tick) {
        rest.front().tick = tick;
        rest.front().press = 0;
    }
    return rest;
}

void remove_ticks(Scenario& scenario, std::uint64_t first, std::uint64_t end) {
    const auto is_removed = [&](std::uint64_t tick) { return first <= tick && tick < end; };
    for (Part& part : scenario.parts) {
        for (InputChange& change : part.input) {
            change.press = is_removed(change.tick) ? 0 : change.press;
        }
    }
    std::erase_if(scenario.messages, [&](const TimedMessage& one) { return is_removed(one.tick); });
    map_ticks(scenario, [&](std::uint64_t tick) {
        return tick < end ? std::min(tick, first) : tick - (end - first);
    });
}

void count_from_zero(Scenario& scenario) {
    map_ticks(scenario, [first = scenario.first_tick](std::uint64_t tick) { return tick - first; });
}

void renumber(Scenario& scenario) {
    const auto new_id = [&](PlayerId id) {
        const Part* part = scenario.part_of(id);
        return part != nullptr ? static_cast<PlayerId>(part - scenario.parts.data() + 1) : id;
    };
    for (TimedMessage& timed : scenario.messages) {
        timed.message.from = new_id(timed.message.from);
    }
    for (Expectation& expectation : scenario.expectations) {
        if (expectation.subject.sort == Subject::Sort::player) {
            expectation.subject.id = new_id(expectation.subject.id);
        }
    }
    PlayerId next = 1;
    for (Part& part : scenario.parts) {
        part.id = next++;
    }
}

void settle(Scenario& scenario) {
    const std::uint64_t end = scenario.end_tick();
    std::erase_if(scenario.parts, [&](const Part& part) {
        return part.join >= part.leave.value_or(end) || part.join >= end;
    });
    for (Part& part : scenario.parts) {
        settle_part(part, end);
    }
    std::erase_if(scenario.messages, [&](const TimedMessage& timed) {
        const Part* sender = scenario.part_of(timed.message.from);
        return timed.tick >= end ||
               (timed.message.from != 0 &&
                (sender == nullptr || !sender->is_present(timed.tick))) ||
               !check_message(timed.message, scenario.stage.scene.declared());
    });
}

void abridge(Part& part) {
    InputChange in_force{.move = std::array<float, 2>{}, .hold = 0, .rewind = 0};
    // With neither, the look starts at a spawn point's yaw, which is not known here.
    if (part.yaw || part.position) {
        in_force.look = {part.yaw.value_or(0), 0};
    }
    for (InputChange& change : part.input) {
        change.press &= ~(*change.hold & ~*in_force.hold);
        keep_if_new(change.move, in_force.move);
        keep_if_new(change.look, in_force.look);
        keep_if_new(change.hold, in_force.hold);
        keep_if_new(change.rewind, in_force.rewind);
    }
    std::erase_if(part.input,
                  [](const InputChange& change) { return change == InputChange{change.tick}; });
}

double rounded(double value, double step) {
    // Dividing by 10 gives the double that prints as 0.3, and multiplying by 0.1 does not.
    const double count = std::round(value / step);
    return step < 1 ? count / std::round(1 / step) : count * step;
}

}  // namespace footfall::scenario
