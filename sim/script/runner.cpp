#include "sim/script/runner.hpp"

#include <cassert>

namespace footfall {

std::string to_string(const ScriptFailure& failure) {
    return to_string(script::ScriptError{{failure.file, failure.line}, failure.message}) +
           " (tick " + std::to_string(failure.tick) + ")";
}

namespace script {

Runner::Runner(TickScratch& scratch) : runtime{scratch.scene} {
    // It has loaded once before, for `with_script`, and depends on nothing but the scene.
    [[maybe_unused]] const Result<> loaded = runtime.load(scratch.scene.script->files);
    assert(loaded && runtime.declared == scratch.scene.declared());
    printed_at_load = std::exchange(runtime.output.printed, {});
    runtime.scratch = &scratch;
    runtime.widest_capsule = scratch.scene.tuning.capsule.radius;
    for (const Tuning& tuning : scratch.scene.classes) {
        runtime.widest_capsule = std::max(runtime.widest_capsule, tuning.capsule.radius);
    }
    runtime.draws.ids.reserve(256);
    runtime.draws.words.reserve(256);
}

void Runner::begin(World& world) {
    runtime.world = &world;
    runtime.output.failures.clear();
    runtime.output.failure_count = 0;
    runtime.output.printed.clear();
    runtime.output.instructions = 0;
    runtime.draws.ids.clear();
    runtime.draws.words.clear();
    runtime.events_raised = 0;
}

bool Runner::spend(std::int64_t instructions) {
    if (instructions > left_in_tick()) {
        report({runtime.scene.script->files.front().name, 1}, spent_message());
        return false;
    }
    runtime.output.instructions += instructions;
    return true;
}

void Runner::report_failure(bool tick_is_spent) {
    const ScriptError& error = runtime.vm.error();
    // Before its first line, a hook has no place of its own.
    const Location first_line{runtime.scene.script->files.front().name, 1};
    report(error.where.file.empty() ? first_line : error.where,
           tick_is_spent ? spent_message() : error.message);
}

void Runner::report(const Location& where, std::string message) {
    if (++runtime.output.failure_count <= max_reported_failures) {
        runtime.output.failures.push_back(
            {where.file, where.line, runtime.world->tick, std::move(message)});
    }
}

std::string Runner::spent_message() const {
    return "the hooks of one tick ran past their total budget of " +
           std::to_string(budget_of_tick()) + " instructions";
}

}  // namespace script
}  // namespace footfall
