// Calls from Lua to the host. A host function is a closure whose first value points to its record.

#include "sim/script/vm/sandbox.hpp"

namespace footfall::script {
namespace {

const CClosure& running_closure(const lua_State* state) {
    return *clCvalue(s2v(state->ci->func.p));
}

const HostRecord& running_record(const lua_State* state) {
    return *static_cast<const HostRecord*>(pvalue(&running_closure(state).upvalue[0]));
}

}  // namespace

int Sandbox::call_host(lua_State* state) {
    const StackValue* first = state->ci->func.p + 1;
    Call call{sandbox_of(state), static_cast<int>(state->top.p - first)};
    // The first result has its place before those of `also_return`.
    StackValue* results = state->top.p++;
    store(s2v(results), running_record(state).body(call));
    return static_cast<int>(state->top.p - results);
}

Value Vm::function(std::string_view name, HostFunction body) {
    lua_State* state = sandbox_->state;
    assert(sandbox::meter(state).frozen == 0);
    sandbox_->functions.push_back({std::string{name}, std::move(body)});
    lua_pushlightuserdata(state, &sandbox_->functions.back());
    lua_pushcclosure(state, Sandbox::call_host, 1);
    return pop(state);
}

Value Vm::bind(Value function, std::initializer_list<Value> values) {
    lua_State* state = sandbox_->state;
    const TValue original = to_lua(function);
    assert(ttisCclosure(&original) && clCvalue(&original)->f == Sandbox::call_host);
    const int count = static_cast<int>(values.size()) + 1;
    luaD_checkstack(state, count);
    push(state, from_lua(&clCvalue(&original)->upvalue[0]));
    for (const Value value : values) {
        push(state, value);
    }
    lua_pushcclosure(state, Sandbox::call_host, count);
    return pop(state);
}

Vm& Call::vm() const {
    return sandbox_.vm;
}

Value Call::operator[](int index) const {
    return index < size_ ? from_lua(s2v(sandbox_.state->ci->func.p + 1 + index)) : Value{};
}

Value Call::bound(int index) const {
    const CClosure& closure = running_closure(sandbox_.state);
    assert(index + 1 < closure.nupvalues);
    return from_lua(closure.upvalue + 1 + index);
}

void Call::also_return(Value value) {
    luaD_checkstack(sandbox_.state, 1);
    push(sandbox_.state, value);
}

/// As the script sees it, where a method's arguments start after the colon.
std::string Call::describe(int index) const {
    const std::string& name = running_record(sandbox_.state).name;
    const int number = name.find(':') == std::string::npos ? index + 1 : index;
    return number == 0 ? "the value before the colon of " + name
                       : "argument " + std::to_string(number) + " of " + name;
}

// Each words the argument only once it is known to be wrong.

std::int64_t Call::integer(int index) const {
    const std::optional<std::int64_t> whole = whole_number((*this)[index]);
    return whole ? *whole : vm().to_integer((*this)[index], describe(index));
}

double Call::number(int index) const {
    const Value value = (*this)[index];
    return is_finite_number(value) ? value.number() : vm().to_number(value, describe(index));
}

Vec3 Call::vec3(int index) const {
    const Value value = (*this)[index];
    return is_finite_vec3(value) ? value.vec3() : vm().to_vec3(value, describe(index));
}

std::string_view Call::text(int index) const {
    const Value value = (*this)[index];
    return value.is_text() ? value.text() : vm().to_text(value, describe(index));
}

Handle Call::handle(int index, std::uint16_t type) const {
    const Value value = (*this)[index];
    return value.is_handle(type) ? value.handle() : vm().to_handle(value, type, describe(index));
}

Value Call::table(int index) const {
    if (!(*this)[index].is_table()) {
        vm().refuse((*this)[index], describe(index), "a table");
    }
    return (*this)[index];
}

Value Call::function(int index) const {
    if (!(*this)[index].is_function()) {
        vm().refuse((*this)[index], describe(index), "a function");
    }
    return (*this)[index];
}

}  // namespace footfall::script
