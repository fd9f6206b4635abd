#pragma once

#include <algorithm>
#include <utility>

#include "sim/script/limits.hpp"
#include "sim/script/runtime.hpp"

namespace footfall::script {

/// Calls a script's functions within their budgets, and reports those that fail.
class Runner {
public:
    explicit Runner(TickScratch& scratch);

    /// Starts a tick or a thought, with a whole budget and nothing reported.
    void begin(World& world);

    /// Runs `body`, which may call the script and raise errors. Returns whether it came to its end.
    template <class Body>
    bool run(const Caller& caller, Body body) {
        const Caller outer = std::exchange(runtime.caller, caller);
        const std::int64_t budget = budget_of_call();
        ++depth_;
        const Outcome outcome = runtime.vm.run(std::min(budget, left_in_tick()), body);
        --depth_;
        std::int64_t spent = outcome.instructions;
        if (!outcome.ok) {
            report_failure(budget > left_in_tick() && spent >= left_in_tick());
            spent = std::max(spent, std::min(limits::failure_instructions, left_in_tick()));
        }
        // A call within another has spent the budget of that one.
        runtime.output.instructions += depth_ == 0 ? spent : 0;
        runtime.caller = outer;
        return outcome.ok;
    }

    /// Runs a hook of `on`, if the script has it. `body` gets the hook.
    template <class Body>
    void run_on_server(Hook which, Body body) {
        if (const Value hook = runtime.hook(which); !hook.is_nil()) {
            run({Realm::server}, [&] { body(hook); });
        }
    }

    template <class Body>
    void run_predicted(Hook which, PlayerId player, Body body) {
        if (const Value hook = runtime.hook(which); !hook.is_nil()) {
            run({Realm::predicted, player}, [&] { body(hook); });
        }
    }

    /// Counts work between the calls against the tick's budget. False once that is spent.
    bool spend(std::int64_t instructions);

    Value player(PlayerId id) const { return Handle{runtime.types.player, 0, id}; }
    Value input(PlayerId id) const { return Handle{runtime.types.input, 0, id}; }

    Runtime runtime;
    /// What the script printed as it loaded, which a match reports in its first tick.
    std::vector<std::string> printed_at_load;

private:
    std::int64_t budget_of_call() const {
        return runtime.is_predicted() ? limits::predicted_instructions
                                      : limits::call_instructions(runtime.world->players.size());
    }
    std::int64_t budget_of_tick() const {
        return runtime.scratch->predicting
                   ? limits::prediction_instructions
                   : limits::tick_instructions(runtime.world->players.size());
    }
    std::int64_t left_in_tick() const { return budget_of_tick() - runtime.output.instructions; }
    void report_failure(bool tick_is_spent);
    void report(const Location& where, std::string message);
    std::string spent_message() const;

    int depth_ = 0;
};

}  // namespace footfall::script
