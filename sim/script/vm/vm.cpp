// Setting Lua up, and running it.

#include "sim/script/vm/vm.hpp"

#include "sim/script/vm/sandbox.hpp"

namespace footfall::script {
namespace {

/// The host's own work, outside any run, is not counted.
constexpr std::int64_t unlimited = INT64_MAX / 2;

/// Lua asks this for its state alone; memory.cpp provides the rest.
void* allocate_state(void* context, void* /*block*/, std::size_t /*tag*/, std::size_t size) {
    auto* box = static_cast<Sandbox*>(context);
    return new (box->heap.allocate(size)) sandbox::Meter{unlimited, box};
}

/// Lua's own stack would move as it grew, and stay grown.
void use_fixed_stack(lua_State* state, Stacks& stacks) {
    luaM_freearray(state, state->stack.p, stacksize(state) + EXTRA_STACK);
    StackValue* first = stacks.values.data();
    store(s2v(first), {});
    state->stack.p = state->tbclist.p = state->base_ci.func.p = first;
    state->top.p = first + 1;
    state->base_ci.top.p = state->top.p + LUA_MINSTACK;
    state->stack_last.p = first + limits::stack_values;
}

void make_strict(Value table, GCObject* name) {
    const TValue object = to_lua(table);
    hvalue(&object)->marked |= sandbox::strict_mark;
    hvalue(&object)->gclist = name;
}

}  // namespace

Sandbox::Sandbox(Vm& owner, VmOptions chosen)
    : vm{owner}, options{std::move(chosen)}, stacks{new Stacks} {
    state = lua_newstate(allocate_state, this);
    use_fixed_stack(state, *stacks);
}

Vm::Vm(VmOptions options) : sandbox_{std::make_unique<Sandbox>(*this, std::move(options))} {
    make_strict(globals(), nullptr);
    open_library(*sandbox_);
    open_vectors(*sandbox_);
    open_require(*sandbox_);
}

Vm::~Vm() {
    report_lines(*sandbox_);
}

Value Vm::library(std::string_view name) {
    const Value names = table();
    make_strict(names, to_lua(text(name)).value_.gc);
    set(globals(), name, names);
    return names;
}

Outcome Vm::run(std::int64_t budget, void (*body)(void*), void* context) {
    Sandbox& box = *sandbox_;
    lua_State* state = box.state;
    sandbox::Meter& meter = sandbox::meter(state);
    const bool outermost = box.runs++ == 0;
    if (outermost) {
        meter.frozen = box.loading ? 0 : sandbox::lasting_mark;
        box.memory_left = box.loading ? limits::load_memory : limits::call_memory;
    }
    const std::int64_t outer_left = meter.instructions_left;
    budget = std::max<std::int64_t>(std::min(budget, outer_left), 0);
    const std::int64_t outer_budget = std::exchange(box.budget, budget);
    const Value outer_called = std::exchange(box.last_called, {});
    meter.instructions_left = budget;

    CallInfo* frame = state->ci;
    StackValue* top = state->top.p;
    struct Task {
        void (*body)(void*);
        void* context;
    } task{body, context};
    const Pfunc perform = [](lua_State* running, void* erased) {
        const auto& [function, argument] = *static_cast<Task*>(erased);
        function(argument);
        sandbox::charge(running, 0);
    };
    const bool ok = luaD_rawrunprotected(state, perform, &task) == LUA_OK;
    if (!ok) {
        luaF_closeupval(state, top);
        state->ci = frame;
        state->top.p = top;
    }

    const std::int64_t used = budget - std::max<std::int64_t>(meter.instructions_left, 0);
    meter.instructions_left = outermost ? unlimited : outer_left - used;
    box.budget = outer_budget;
    box.last_called = outer_called;
    --box.runs;
    if (outermost) {
        meter.frozen = 0;
        clear_arena(box);
    }
    return {ok, used};
}

Value Vm::call(Value function, std::span<const Value> arguments) {
    lua_State* state = sandbox_->state;
    assert(sandbox_->runs > 0);
    luaD_checkstack(state, static_cast<int>(arguments.size()) + 1);
    StackValue* place = state->top.p;
    push(state, function);
    for (const Value argument : arguments) {
        push(state, argument);
    }
    luaD_callnoyield(state, place, 1);
    sandbox_->last_called = function;
    return pop(state);
}

void Vm::charge(std::int64_t instructions) {
    sandbox::charge(sandbox_->state, instructions);
}

const ScriptError& Vm::error() const {
    return sandbox_->error;
}

Location Vm::where() const {
    return locate(*sandbox_);
}

std::size_t Vm::lasting_bytes() const {
    return sandbox_->heap.bytes();
}

}  // namespace footfall::script
