#include "tools/lib/scenario/shrink/shrink.hpp"

#include <algorithm>

#include "tools/lib/io/ticks.hpp"
#include "tools/lib/scenario/match.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"
#include "tools/lib/scenario/shrink/late_start.hpp"
#include "tools/lib/scenario/shrink/reduction.hpp"

namespace footfall::scenario {
namespace {

/// What else the table asks for may never come about in a short scenario, mended or not.
void keep_what_broke(Expectation& expectation, const Symptom& symptom) {
    if (symptom.miss.field != "event") {
        expectation.event.reset();
    }
    if (symptom.miss.field != "count") {
        expectation.count.reset();
    }
    if (!expectation.event && expectation.no_events.empty()) {
        expectation.event_fields.clear();
    }
    if (expectation.throughout && !symptom.is_lack) {
        expectation.until = open_ended;
    }
}

Scenario frame_of(const Scenario& whole, const Stage& stage, Expectation expectation) {
    const bool is_scripted = stage.scene.script != nullptr;
    expectation.tick = std::max(expectation.tick, whole.first_tick);
    return {.stage = stage,
            .first_tick = whole.first_tick,
            .ticks = whole.ticks,
            .seed = whole.seed,
            .secret_seed = is_scripted ? whole.secret_seed : std::nullopt,
            .params = is_scripted ? whole.params : Table{},
            .expectations = {std::move(expectation)}};
}

bool find_start(Trials& trials, const Transcript& transcript, Scenario frame, std::uint64_t lead) {
    if (start_late(trials, transcript, frame, lead)) {
        return true;
    }
    const Scenario& whole = transcript.scenario();
    frame.parts = whole.parts;
    frame.messages = whole.messages;
    frame.poses = poses_of(*transcript.moments().front().props, *whole.stage.scene.level,
                           *frame.stage.scene.level);
    return trials.attempt(std::move(frame));
}

/// It runs on for a moment, so that a small change of tuning does not pass by being a tick late.
Scenario finished(Scenario scenario, const Symptom& symptom) {
    Expectation& expectation = scenario.expectations.front();
    if (!symptom.is_lack) {
        const std::uint64_t half_second = scenario.stage.scene.tick_rate / 2;
        scenario.ticks = (scenario.ticks + half_second * 3 / 2) / half_second * half_second;
    }
    expectation.until = std::min(expectation.until, scenario.end_tick() - 1);
    if (!symptom.is_lack && expectation.tick == scenario.first_tick &&
        expectation.until == scenario.end_tick() - 1) {
        expectation.throughout = true;
    }
    for (Part& part : scenario.parts) {
        abridge(part);
        part.params = scenario.stage.scene.script ? std::move(part.params) : Table{};
    }
    return scenario;
}

}  // namespace

Fault fault_of(Transcript transcript, const Miss& miss, const Expectation& broken,
               const World& world) {
    Symptom symptom = symptom_of(miss, broken, transcript.course_of(miss.player), world,
                                 transcript.scenario().stage.scene);
    return {std::move(transcript), std::move(symptom)};
}

std::optional<Shrunk> shrink(const Fault& fault, const Stage& stage, Expectation expectation,
                             const ShrinkOptions& options) {
    const Scenario& whole = fault.transcript.scenario();
    keep_what_broke(expectation, fault.symptom);
    const Scenario frame = frame_of(whole, stage, std::move(expectation));
    Trials trials{fault.symptom, options.budget, options.on_progress};
    const std::uint64_t lead = io::tick_at(options.lead_seconds, stage.scene.tick_rate);
    if (!find_start(trials, fault.transcript, frame, lead)) {
        trials.allow_script_failures();
        if (!stage.scene.script || !find_start(trials, fault.transcript, frame, lead)) {
            return std::nullopt;
        }
    }
    reduce(trials);
    simplify(trials);
    reduce(trials);
    conclude(trials);
    return Shrunk{finished(trials.best(), fault.symptom), trials.best_symptom().miss,
                  trials.count(), !trials.has_budget()};
}

Result<Shrunk> shrink(const Scenario& scenario, const ShrinkOptions& options) {
    Result<Match> match = Match::start(scenario);
    if (!match) {
        return fail(match.error());
    }
    Transcript transcript{match->scene(), match->world()};
    ExpectationChecker checker{scenario};
    while (!match->at_end() && checker.misses().empty()) {
        match->step();
        transcript.add(match->input(), match->world());
        checker.watch(match->world());
    }
    if (checker.misses().empty()) {
        return fail("the scenario meets all of its expectations");
    }
    const Miss& miss = checker.misses().front();
    const Expectation& broken = scenario.expectations[miss.expectation];
    const Fault fault = fault_of(std::move(transcript), miss, broken, match->world());
    std::optional<Shrunk> shrunk = shrink(fault, scenario.stage, broken, options);
    if (!shrunk) {
        return fail("the scenario's commands do not break the expectation a second time");
    }
    return std::move(*shrunk);
}

}  // namespace footfall::scenario
