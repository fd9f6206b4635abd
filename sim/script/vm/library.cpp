// The part of Lua's standard library that a script may have.

#include "sim/script/vm/sandbox.hpp"

// After lua.h.
#include "lualib.h"

namespace footfall::script {
namespace {

/// Copies from what Lua's own opener gives, so that a name which is not listed does not exist.
void open_part(Sandbox& box, lua_CFunction opener, Value into,
               std::initializer_list<std::string_view> names) {
    opener(box.state);
    const Value whole = pop(box.state);
    for (const std::string_view name : names) {
        box.vm.set(into, name, box.vm.get(whole, name));
    }
}

void open_base(Sandbox& box) {
    // This opener fills the table of globals, so it is lent another.
    const Value globals = box.vm.globals();
    push(box.state, box.vm.table());
    lua_rawseti(box.state, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    open_part(box, luaopen_base, globals,
              {"assert", "ipairs", "next", "rawequal", "rawget", "rawlen", "select", "tonumber",
               "tostring", "type", "_VERSION"});
    push(box.state, globals);
    lua_rawseti(box.state, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    box.vm.set(globals, "_G", globals);
}

void open_strings(Sandbox& box) {
    const Value strings = box.vm.library("string");
    open_part(box, luaopen_string, strings,
              {"byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep",
               "reverse", "sub", "upper"});
    TValue metatable{};
    sethvalue(box.state, &metatable, G(box.state)->mt[LUA_TSTRING]);
    box.vm.set(from_lua(&metatable), "__index", strings);
}

Value print_line(Sandbox& box, Call& call) {
    std::array<char, limits::message_bytes> line;
    std::size_t size = 0;
    box.vm.charge(100);
    for (int i = 0; i < call.size(); ++i) {
        for (const std::string_view part :
             {std::string_view{i == 0 ? "" : "\t"}, box.vm.to_display(call[i])}) {
            size += part.copy(line.data() + size, line.size() - size);
        }
    }
    box.vm.charge(static_cast<std::int64_t>(size));
    if (box.options.print) {
        box.options.print({line.data(), size});
    }
    return {};
}

/// `pairs`, which also takes a handle that is an array.
HostFunction make_pairs(Sandbox& box) {
    const Value next = box.vm.get(box.vm.globals(), "next");
    const Value next_item = box.vm.function("pairs", [&box](Call& call) -> Value {
        const auto index =
            static_cast<std::int64_t>(static_cast<std::uint64_t>(call.integer(1)) + 1);
        push(box.state, call[0]);
        if (index > luaL_len(box.state, -1)) {
            pop(box.state);
            return {};
        }
        lua_geti(box.state, -1, index);
        const Value item = pop(box.state);
        pop(box.state);
        call.also_return(item);
        return index;
    });
    return [&box, next, next_item](Call& call) {
        const TValue object = to_lua(call[0]);
        const bool array = sandbox::is_array(box.state, &object);
        call.also_return(array ? call[0] : call.table(0));
        call.also_return(array ? Value{0} : Value{});
        return array ? next_item : next;
    };
}

}  // namespace

void open_library(Sandbox& box) {
    Vm& vm = box.vm;
    open_base(box);
    open_strings(box);
    open_part(box, luaopen_table, vm.library("table"),
              {"concat", "insert", "move", "pack", "remove", "sort", "unpack"});
    open_part(box, luaopen_utf8, vm.library("utf8"),
              {"char", "charpattern", "codepoint", "codes", "len", "offset"});
    open_part(box, luaopen_math, vm.library("math"),
              {"abs",  "acos", "asin", "atan", "ceil", "cos",        "deg",        "exp",  "floor",
               "fmod", "huge", "log",  "max",  "min",  "maxinteger", "mininteger", "modf", "pi",
               "rad",  "sin",  "sqrt", "tan",  "type", "tointeger",  "ult"});

    const auto define = [&](std::string_view name, HostFunction body) {
        vm.set(vm.globals(), name, vm.function(name, std::move(body)));
    };
    define("pairs", make_pairs(box));
    define("print", [&box](Call& call) { return print_line(box, call); });
    define("error", [&box](Call& call) -> Value {
        const std::int64_t level =
            call[1].is_nil() ? 1 : std::max<std::int64_t>(call.integer(1), 1);
        const std::string_view message = box.vm.to_display(call[0]);
        raise_at(box, locate(box, level), message);
    });
}

namespace sandbox {

void describe_top(lua_State* state) {
    const Value value = pop(state);
    const TValue object = to_lua(value);
    if (value.is_vec3()) {
        charge(state, 72);
        std::array<std::array<char, 24>, 3> parts{};
        const Vec3 vector = value.vec3();
        for (std::size_t i = 0; const double part : {vector.x, vector.y, vector.z}) {
            print_value(parts[i++].data(), parts[0].size(), "%.7g", part);
        }
        lua_pushfstring(state, "vec3(%s, %s, %s)", parts[0].data(), parts[1].data(),
                        parts[2].data());
    } else if (value.is_handle()) {
        lua_pushfstring(state, "%s %I", type_name(state, &object), lua_Integer{value.handle().id});
    } else {
        lua_pushstring(state, type_name(state, &object));
    }
}

/// The others would be placed by their address, and so `pairs` would differ from run to run.
bool can_be_key(const TValue* key) {
    return ttisstring(key) || ttisnumber(key) || ttisboolean(key) || checktag(key, LUA_VHANDLE);
}

int compare_texts(lua_State* state, const TValue* a, const TValue* b) {
    const std::string_view first = view(tsvalue(a));
    const std::string_view second = view(tsvalue(b));
    charge(state, static_cast<std::int64_t>(std::min(first.size(), second.size()) / 64));
    return first.compare(second);
}

double remainder(lua_State* state, double a, double b) {
    // fmod is exact, and takes a step for each bit of the quotient.
    const auto exponent = [](double x) { return std::bit_cast<std::int64_t>(x) >> 52 & 0x7FF; };
    debit(state, std::max<std::int64_t>(exponent(a) - exponent(b), 0) / 2);
    return std::fmod(a, b);
}

bool too_long_for_number(const char* text) {
    std::size_t length = 0;
    while (length <= limits::numeral_bytes && text[length] != '\0') {
        ++length;
    }
    return length > limits::numeral_bytes;
}

}  // namespace sandbox
}  // namespace footfall::script
