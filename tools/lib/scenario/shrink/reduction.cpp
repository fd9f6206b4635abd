#include "tools/lib/scenario/shrink/reduction.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "sim/math/angle.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"

namespace footfall::scenario {
namespace {

/// Time is dropped in pieces of at least this share of a second.
constexpr std::uint32_t slices_a_second = 4;

using Edit = std::function<void(Scenario&)>;

/// Something of which a scenario has a series of items.
struct Series {
    std::function<std::size_t(const Scenario&)> count;
    std::function<void(Scenario&, std::size_t first, std::size_t end)> remove;
};

/// An edit may put the fault off by half a second.
bool try_edit(Trials& trials, const Edit& edit) {
    if (!trials.has_budget()) {
        return false;
    }
    Scenario candidate = trials.best();
    candidate.ticks += candidate.stage.scene.tick_rate / 2;
    edit(candidate);
    return trials.best_starts_on_ground() ? trials.attempt_from_ground(std::move(candidate))
                                          : trials.attempt(std::move(candidate));
}

/// `items` gives a scenario's vector, or null if it has none.
template <class Items>
Series series_of(Items items) {
    return {[items](const Scenario& scenario) {
                const auto* all = items(scenario);
                return all != nullptr ? all->size() : 0;
            },
            [items](Scenario& scenario, std::size_t first, std::size_t end) {
                auto& all = *items(scenario);
                all.erase(all.begin() + static_cast<std::ptrdiff_t>(first),
                          all.begin() + static_cast<std::ptrdiff_t>(end));
            }};
}

/// The player at fault is not one of its items, or no piece that had it could ever go.
Series other_players(PlayerId culprit) {
    return {[culprit](const Scenario& scenario) {
                return scenario.parts.size() - (scenario.part_of(culprit) != nullptr ? 1 : 0);
            },
            [culprit](Scenario& scenario, std::size_t first, std::size_t end) {
                std::vector<Part> kept;
                std::size_t index = 0;
                for (const Part& part : scenario.parts) {
                    if (part.id == culprit || index < first || index >= end) {
                        kept.push_back(part);
                    }
                    index += part.id != culprit ? 1 : 0;
                }
                scenario.parts = std::move(kept);
            }};
}

Series time_slices(std::uint32_t tick_rate) {
    const std::uint64_t slice = tick_rate / slices_a_second;
    return {[slice](const Scenario& scenario) { return (scenario.ticks - 1) / slice; },
            [slice, tick_rate](Scenario& scenario, std::size_t first, std::size_t end) {
                remove_ticks(scenario, scenario.first_tick + first * slice,
                             scenario.first_tick + end * slice);
                // A fault that then comes just as late has not been brought any nearer.
                scenario.ticks -= tick_rate / 2 - slice / 2;
            }};
}

Series presses_of(PlayerId player) {
    return {[player](const Scenario& scenario) -> std::size_t {
                const Part* part = scenario.part_of(player);
                return part != nullptr ? std::ranges::count_if(part->input, &InputChange::press)
                                       : 0;
            },
            [player](Scenario& scenario, std::size_t first, std::size_t end) {
                std::size_t index = 0;
                for (InputChange& change : scenario.part_of(player)->input) {
                    index += change.press != 0 ? 1 : 0;
                    if (first < index && index <= end) {
                        change.press = 0;
                    }
                }
            }};
}

std::vector<Series> all_series(const Trials& trials) {
    const Scenario& best = trials.best();
    const Symptom& symptom = trials.symptom();
    std::vector<Series> all;
    if (can_drop_players(symptom, best.expectations.front())) {
        all.push_back(other_players(symptom.miss.player));
    }
    if (symptom.is_lack) {
        return all;
    }
    all.push_back(series_of([](auto& scenario) { return &scenario.messages; }));
    all.push_back(series_of([](auto& scenario) { return &scenario.poses; }));
    all.push_back(time_slices(best.stage.scene.tick_rate));
    for (const Part& part : best.parts) {
        all.push_back(series_of([id = part.id](auto& scenario) {
            auto* found = scenario.part_of(id);
            return found != nullptr ? &found->input : nullptr;
        }));
        all.push_back(presses_of(part.id));
    }
    return all;
}

/// From the back, so that what is left to try keeps its place.
bool drop_pieces(Trials& trials, const Series& series, std::size_t size) {
    bool dropped = false;
    for (std::size_t end = series.count(trials.best()); end > 0 && trials.has_budget();) {
        const std::size_t first = end - std::min(size, end);
        dropped |=
            try_edit(trials, [&](Scenario& scenario) { series.remove(scenario, first, end); });
        end = std::min(first, series.count(trials.best()));
    }
    return dropped;
}

/// Every series is tried in large pieces before any is in small ones, to make the most of a budget.
bool reduce_once(Trials& trials) {
    bool dropped = false;
    bool has_finer = true;
    for (std::size_t pieces = 1; has_finer && trials.has_budget(); pieces *= 2) {
        has_finer = false;
        for (const Series& series : all_series(trials)) {
            const std::size_t count = series.count(trials.best());
            if (count > pieces / 2) {
                dropped |= drop_pieces(trials, series, (count + pieces - 1) / pieces);
                has_finer = true;
            }
        }
    }
    return dropped;
}

/// Gives true too if there was nothing to change.
bool try_on_part(Trials& trials, PlayerId id, const std::function<void(Part&)>& edit) {
    const Part* before = trials.best().part_of(id);
    if (before == nullptr) {
        return true;
    }
    Part after = *before;
    edit(after);
    const bool is_same = after.input == before->input && after.yaw == before->yaw &&
                         (!after.position || after.position->at == before->position->at);
    return is_same || try_edit(trials, [&](Scenario& scenario) { *scenario.part_of(id) = after; });
}

bool try_on_input(Trials& trials, PlayerId id, const std::function<void(InputChange&)>& edit) {
    return try_on_part(trials, id, [&](Part& part) { std::ranges::for_each(part.input, edit); });
}

/// Takes the coarsest step that keeps the fault.
void try_steps(std::initializer_list<double> steps, const std::function<bool(double)>& attempt) {
    static_cast<void>(std::ranges::any_of(steps, attempt));
}

void round_each(std::array<float, 2>& pair, double step) {
    for (float& number : pair) {
        number = static_cast<float>(rounded(number, step));
    }
}

/// The same course, with the stick straight ahead.
void look_where_going(InputChange& change) {
    const auto [right, forward] = *change.move;
    if (right != 0 || forward != 0) {
        (*change.look)[0] = wrapped((*change.look)[0] - arc_tangent(right, forward));
        change.move = {0, std::min(1.0F, length(Vec2{right, forward}))};
    }
}

void simplify_input(Trials& trials, PlayerId id) {
    try_on_input(trials, id, [](InputChange& change) { change.rewind = 0; });
    try_on_input(trials, id, [](InputChange& change) { (*change.look)[1] = 0; });
    try_on_input(trials, id, [](InputChange& change) { *change.hold &= bit(Button::run); });
    try_on_input(trials, id, look_where_going);
    try_steps({1, 0.1, 0.01}, [&](double step) {
        return try_on_input(trials, id, [&](InputChange& one) { round_each(*one.move, step); });
    });
    try_steps({5, 1, 0.1, 0.01}, [&](double step) {
        return try_on_input(trials, id, [&](InputChange& one) { round_each(*one.look, step); });
    });
}

void simplify_start(Trials& trials, PlayerId id) {
    try_steps({0.1, 0.01, 0.001}, [&](double step) {
        return try_on_part(trials, id, [&](Part& part) {
            for (std::size_t axis = 0; part.position && axis < 3; ++axis) {
                // A player is set down only from 1 cm above the ground.
                double& number = part.position->at[axis];
                number = rounded(number, axis == 1 ? step / 10 : step);
            }
        });
    });
    const bool faces_its_look = try_on_part(trials, id, [](Part& part) {
        if (part.yaw) {
            part.yaw = part.input.empty() ? 0 : (*part.input.front().look)[0];
        }
    });
    if (!faces_its_look) {
        try_on_part(trials, id, [](Part& part) { part.yaw = std::round(*part.yaw); });
    }
}

bool may_name_a_player(const Expectation& expectation) {
    const auto may_be_an_id = [](const Value& value) {
        return std::holds_alternative<std::int64_t>(value.data) ||
               std::holds_alternative<List>(value.data) ||
               std::holds_alternative<Table>(value.data);
    };
    return std::ranges::any_of(expectation.event_fields, may_be_an_id, &NamedValue::value) ||
           std::ranges::any_of(expectation.fields, [&](const FieldCheck& check) {
               const bool can_refer = check.field == nullptr || check.name == "id" ||
                                      check.field->type == FieldType::reference;
               return can_refer && check.relation == Relation::equal &&
                      may_be_an_id(check.expected);
           });
}

void let_go(Trials& trials, PlayerId id) {
    const std::uint64_t rate = trials.best().stage.scene.tick_rate;
    const std::uint64_t onset = trials.best_symptom().onset();
    for (const std::uint64_t tick : {onset + rate / 4, onset + rate / 2, onset + rate}) {
        const auto stop = [&](Part& part) {
            std::erase_if(part.input,
                          [&](const InputChange& change) { return change.tick > tick; });
            if (!part.input.empty()) {
                append_change(part.input, {tick, std::array<float, 2>{}, part.input.back().look, 0,
                                           0, part.input.back().rewind});
            }
        };
        if (tick >= trials.best().end_tick() || try_on_part(trials, id, stop)) {
            return;
        }
    }
}

}  // namespace

void reduce(Trials& trials) {
    while (reduce_once(trials)) {
    }
}

void simplify(Trials& trials) {
    const Scenario& best = trials.best();
    if (best.first_tick != 0) {
        try_edit(trials, count_from_zero);
    }
    if (best.secret_seed) {
        try_edit(trials, [](Scenario& scenario) { scenario.secret_seed.reset(); });
    }
    if (best.seed != 1) {
        try_edit(trials, [](Scenario& scenario) { scenario.seed = 1; });
    }
    std::vector<PlayerId> ids;
    std::ranges::transform(best.parts, std::back_inserter(ids), &Part::id);
    for (const PlayerId id : ids) {
        if (!trials.symptom().is_lack) {
            simplify_input(trials, id);
        }
        simplify_start(trials, id);
    }
}

void conclude(Trials& trials) {
    const PlayerId culprit = trials.symptom().miss.player;
    if (!trials.symptom().is_lack) {
        let_go(trials, culprit);
    }
    const Scenario& best = trials.best();
    if (best.last_player_id() == best.parts.size() ||
        may_name_a_player(best.expectations.front())) {
        return;
    }
    if (const Part* part = best.part_of(culprit)) {
        trials.rename_player(static_cast<PlayerId>(part - best.parts.data() + 1));
    }
    if (!try_edit(trials, renumber)) {
        trials.rename_player(culprit);
    }
}

}  // namespace footfall::scenario
