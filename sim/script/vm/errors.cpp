// Where an error happened, and the words for what the sandbox refuses.

#include "sim/script/vm/sandbox.hpp"
#include "sim/text/edit_distance.hpp"

namespace footfall::script {
namespace {

/// Lua's own names that a script cannot have.
bool is_withheld(std::string_view name) {
    constexpr std::string_view names =
        " collectgarbage coroutine debug dofile getmetatable io load loadfile os package pcall "
        "rawset setmetatable warn xpcall math.random math.randomseed string.dump string.pack "
        "string.packsize string.unpack ";
    return names.find(" " + std::string{name} + " ") != std::string_view::npos;
}

const Proto* running_function(const CallInfo* frame) {
    return ci_func(frame)->p;
}

[[noreturn]] void refuse_change(Sandbox& box, const std::string& what) {
    const std::string& advice = box.options.state_advice;
    box.vm.raise(what + " cannot change once the script has loaded" +
                 (advice.empty() ? "" : "; " + advice));
}

/// Nil for a slot of the array part.
Value key_of(const Table* table, const TValue* slot) {
    for (int i = 0; i < sizenode(table); ++i) {
        if (const Node* node = gnode(table, i); gval(node) == slot) {
            const TValue key{keyval(node), keytt(node)};
            return from_lua(&key);
        }
    }
    return {};
}

}  // namespace

std::string to_string(const ScriptError& error) {
    const auto& [file, line] = error.where;
    return file.empty() ? error.message : file + ":" + std::to_string(line) + ": " + error.message;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    std::pair<std::size_t, std::string_view> best{name.size() / 3 + 2, {}};
    for (const std::string_view candidate : known) {
        if (std::max(name.size(), candidate.size()) <= limits::name_bytes) {
            best = std::min(best, {edit_distance(name, candidate), candidate});
        }
    }
    const bool near = !best.second.empty() && best.first < name.size();
    return near ? "; did you mean " + in_quotes(best.second) + "?" : "";
}

Location locate(const Sandbox& box, std::int64_t level) {
    if (const int* line = sandbox::meter(box.state).compiled_line) {
        return {std::string{box.compiled_file}, *line};
    }
    for (const CallInfo* frame = box.state->ci; frame != nullptr; frame = frame->previous) {
        if (isLua(frame) && --level == 0) {
            const Proto* function = running_function(frame);
            const int at = std::max(pcRel(frame->u.l.savedpc, function), 0);
            return {std::string{view(function->source)}, luaG_getfuncline(function, at)};
        }
    }
    if (const TValue last = to_lua(box.last_called); ttisLclosure(&last)) {
        return {std::string{view(getproto(&last)->source)}, getproto(&last)->linedefined};
    }
    return {};
}

void raise_at(Sandbox& box, Location where, std::string_view message) {
    assert(box.runs > 0);
    box.error = {std::move(where), std::string{message.substr(0, limits::message_bytes)}};
    box.compiled_file = {};
    sandbox::meter(box.state).compiled_line = nullptr;
    // Unwinding takes microseconds for each call that passed through C++.
    sandbox::debit(box.state, std::int64_t{1000} * std::max(getCcalls(box.state), 1U));
    luaD_throw(box.state, LUA_ERRRUN);
}

std::string unknown_name(Sandbox& box, Value table, std::string_view name) {
    const TValue object = to_lua(table);
    const auto* library = reinterpret_cast<const TString*>(hvalue(&object)->gclist);
    const std::string full =
        (library == nullptr ? "" : std::string{view(library)} + ".") + std::string{name};
    if (is_withheld(full)) {
        return in_quotes(full) + " is not available to scripts";
    }
    std::vector<std::string_view> known;
    for (Value key, value; box.vm.next(table, key, value);) {
        if (key.is_text()) {
            known.push_back(key.text());
        }
    }
    sandbox::debit(box.state, std::ssize(known) * 64);
    return in_quotes(full) + " is not defined" + suggestion(name, known);
}

void Vm::raise(std::string_view message) {
    raise_at(*sandbox_, locate(*sandbox_), message);
}

void Vm::refuse(Value value, std::string_view what, std::string_view expected) {
    std::string message = std::string{what} + " must be ";
    message += expected;
    message += ", not ";
    const bool shown = value.is_nil() || value.is_number() || value.is_vec3();
    message += shown ? to_display(value) : type_name(value);
    raise(message);
}

namespace sandbox {

void raise_top(lua_State* state) {
    Vm& vm = sandbox_of(state).vm;
    vm.raise(vm.to_display(pop(state)));
}

void refuse_instructions(lua_State* state) {
    Sandbox& box = sandbox_of(state);
    box.vm.raise("the script ran past its budget of " + std::to_string(box.budget) +
                 " instructions");
}

void refuse_stack(lua_State* state) {
    sandbox_of(state).vm.raise("stack overflow: the limits are " +
                               std::to_string(limits::call_depth) + " calls and " +
                               std::to_string(limits::stack_values) + " values");
}

void refuse_nesting(lua_State* state) {
    sandbox_of(state).vm.raise("this is nested too deeply: the limit is " +
                               std::to_string(limits::nesting) + " levels");
}

void refuse_key(lua_State* state, const TValue* key) {
    sandbox_of(state).vm.raise(std::string{"a "} + type_name(state, key) +
                               " cannot be the key of a table");
}

void refuse_unknown(lua_State* state, const TValue* table, const TValue* key) {
    if (Sandbox& box = sandbox_of(state); ttisstring(key)) {
        box.vm.raise(unknown_name(box, from_lua(table), view(tsvalue(key))));
    } else {
        box.vm.refuse(from_lua(key), "a name", "a string");
    }
}

void refuse_upvalue(lua_State* state, int index) {
    const TString* name = running_function(state->ci)->upvalues[index].name;
    refuse_change(sandbox_of(state), "the local " + in_quotes(view(name)));
}

void refuse_write(lua_State* state, const TValue* table, const TValue* slot, const TValue* key) {
    Sandbox& box = sandbox_of(state);
    debit(state, sizenode(hvalue(table)));
    const Value name = key != nullptr ? from_lua(key) : key_of(hvalue(table), slot);
    if (!name.is_text()) {
        refuse_change(box, "this table");
    }
    const bool global =
        hvalue(table) == reinterpret_cast<Table*>(to_lua(box.vm.globals()).value_.gc);
    refuse_change(box, (global ? "the global " : "the field ") + in_quotes(name.text()));
}

void check_gmatch(lua_State* state) {
    if ((gcvalue(s2v(state->ci->func.p))->marked & meter(state).frozen) != 0) {
        refuse_change(sandbox_of(state), "this iterator of string.gmatch");
    }
}

}  // namespace sandbox
}  // namespace footfall::script
