// Making values, reading tables, and checking what a script hands over.

#include "sim/script/vm/value.hpp"

#include "sim/script/vm/sandbox.hpp"

namespace footfall::script {
namespace {

constexpr bool is_tag(Value::Tag tag, int luas) {
    return static_cast<int>(tag) == luas;
}

using Tag = Value::Tag;
static_assert(is_tag(Tag::nil, LUA_VNIL) && is_tag(Tag::no, LUA_VFALSE) &&
              is_tag(Tag::yes, LUA_VTRUE));
static_assert(is_tag(Tag::integer, LUA_VNUMINT) && is_tag(Tag::real, LUA_VNUMFLT));
static_assert(is_tag(Tag::handle, LUA_VHANDLE) && is_tag(Tag::vec3, LUA_VVECTOR));
static_assert(is_tag(Tag::short_text, ctb(LUA_VSHRSTR)) &&
              is_tag(Tag::long_text, ctb(LUA_VLNGSTR)));
static_assert(is_tag(Tag::table, ctb(LUA_VTABLE)) && is_tag(Tag::lua_function, ctb(LUA_VLCL)));
static_assert(is_tag(Tag::c_function, LUA_VLCF) && is_tag(Tag::c_closure, ctb(LUA_VCCL)));
static_assert(limits::name_bytes == LUAI_MAXSHORTLEN);

Table* checked_table(Vm& vm, Value value) {
    if (!value.is_table()) {
        vm.refuse(value, "this value", "a table");
    }
    const TValue object = to_lua(value);
    return hvalue(&object);
}

}  // namespace

std::string_view Value::text() const {
    const TValue object = to_lua(*this);
    return view(tsvalue(&object));
}

Value Vm::text(std::string_view text) {
    lua_pushlstring(sandbox_->state, text.data(), text.size());
    return pop(sandbox_->state);
}

Value Vm::table(int items, int fields) {
    lua_createtable(sandbox_->state, items, fields);
    return pop(sandbox_->state);
}

Value Vm::globals() const {
    return from_lua(&hvalue(&G(sandbox_->state)->l_registry)->array[LUA_RIDX_GLOBALS - 1]);
}

Value Vm::get(Value table, Value key) {
    const TValue index = to_lua(key);
    return from_lua(luaH_get(checked_table(*this, table), &index));
}

void Vm::set(Value table, Value key, Value value) {
    lua_State* state = sandbox_->state;
    Table* target = checked_table(*this, table);
    const TValue index = to_lua(key);
    if ((target->marked & sandbox::meter(state).frozen) != 0) {
        const TValue object = to_lua(table);
        sandbox::refuse_write(state, &object, nullptr, &index);
    }
    TValue item = to_lua(value);
    luaH_set(state, target, &index, &item);
}

std::int64_t Vm::length(Value table) {
    return static_cast<std::int64_t>(luaH_getn(checked_table(*this, table)));
}

bool Vm::next(Value table, Value& key, Value& value) {
    std::array<StackValue, 2> entry{};
    store(s2v(entry.data()), key);
    if (luaH_next(sandbox_->state, checked_table(*this, table), entry.data()) == 0) {
        return false;
    }
    key = from_lua(s2v(&entry[0]));
    value = from_lua(s2v(&entry[1]));
    return true;
}

std::string_view Vm::to_display(Value value) {
    if (value.is_text()) {
        return value.text();
    }
    push(sandbox_->state, value);
    luaL_tolstring(sandbox_->state, -1, nullptr);
    const Value shown = pop(sandbox_->state);
    pop(sandbox_->state);
    return shown.text();
}

std::int64_t Vm::to_integer(Value value, std::string_view what) {
    const std::optional<std::int64_t> whole = whole_number(value);
    if (!whole) {
        refuse(value, what, "an integer");
    }
    return *whole;
}

double Vm::to_number(Value value, std::string_view what) {
    if (!is_finite_number(value)) {
        refuse(value, what, value.is_number() ? "finite" : "a number");
    }
    return value.number();
}

Vec3 Vm::to_vec3(Value value, std::string_view what) {
    if (!is_finite_vec3(value)) {
        refuse(value, what, value.is_vec3() ? "finite" : "a vec3");
    }
    return value.vec3();
}

std::string_view Vm::to_text(Value value, std::string_view what) {
    if (!value.is_text()) {
        refuse(value, what, "a string");
    }
    return value.text();
}

Handle Vm::to_handle(Value value, std::uint16_t type, std::string_view what) {
    if (!value.is_handle(type)) {
        const std::string& name = sandbox_->types.at(type)->type.name;
        refuse(value, what, (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name);
    }
    return value.handle();
}

}  // namespace footfall::script
