#pragma once

// The inside of a `Vm`, for the files of this folder alone.

#include <array>
#include <cassert>
#include <cstring>
#include <limits>
#include <list>
#include <utility>
#include <vector>

#include "sim/script/vm/memory.hpp"
#include "sim/script/vm/vm.hpp"

// Lua's headers define short macros, so they come last, and lua.h first of them.
// clang-format off
#define LUA_CORE
#include "lua.h"
#include "lauxlib.h"
#include "ldebug.h"
#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"
// clang-format on

namespace footfall::script {

struct Member {
    Value name;
    Value method;  ///< Nil for a field.
    int field = 0;
    Access access = Access::read;
    std::string_view advice;
};

struct TypeRecord {
    HandleType type;
    std::vector<Member> members;
    std::vector<std::uint32_t> by_name;  ///< From a name's number to 1 + its place in `members`.
};

struct HostRecord {
    std::string name;
    HostFunction body;
};

/// Lua's two stacks, at their full size. Like the arena's, their pages are touched only by need.
struct Stacks {
    // Lua, and the sandbox after it, push a few values without asking.
    std::array<StackValue, limits::stack_values + 32> values;
    std::array<CallInfo, limits::call_depth> frames;
};

/// The type whose record holds the members of vectors.
inline constexpr std::uint16_t vector_type = 0;

struct Sandbox {
    Sandbox(Vm& owner, VmOptions chosen);

    /// What Lua calls for any host function.
    static int call_host(lua_State* state);

    Vm& vm;
    VmOptions options;
    lua_State* state = nullptr;

    Heap heap;
    Arena arena;
    std::unique_ptr<Stacks> stacks;
    std::int64_t memory_left = 0;
    TString* arena_texts = nullptr;  ///< The interned ones, newest first, linked by `next`.

    int runs = 0;             ///< How many are under way, `load` included.
    std::int64_t budget = 0;  ///< The innermost one's.
    Value last_called;
    ScriptError error;

    std::vector<std::unique_ptr<TypeRecord>> types;
    std::uintptr_t names = 0;  ///< How many have been numbered.
    std::list<HostRecord> functions;

    bool loading = false;
    std::span<const SourceFile> files;
    std::string_view compiled_file;
    std::string missing_file;
    std::vector<const Proto*> chunks;
    /// With `options.on_line`: each function, and a flag for each of its instructions.
    std::list<std::pair<const Proto*, std::vector<std::uint8_t>>> traced;
    Value modules;  ///< What each file returned, by its name.
};

inline Sandbox& sandbox_of(lua_State* state) {
    return *sandbox::meter(state).owner;
}

// A Value is laid out as Lua's own, except that Lua has several tags for nil.
inline Value from_lua(const TValue* value) {
    struct Fields {
        std::int64_t bits;
        std::uint8_t tag;
    };
    Fields fields{0, ttisnil(value) ? std::uint8_t{0} : value->tt_};
    std::memcpy(&fields.bits, &value->value_, sizeof fields.bits);
    return std::bit_cast<Value>(fields);
}

inline TValue to_lua(Value value) {
    return std::bit_cast<TValue>(value);
}

/// Leaves alone the rest of a table's node, which shares the value's padding.
inline void store(TValue* place, Value value) {
    const TValue source = to_lua(value);
    place->value_ = source.value_;
    place->tt_ = source.tt_;
}

inline void push(lua_State* state, Value value) {
    store(s2v(state->top.p++), value);
}

inline Value pop(lua_State* state) {
    return from_lua(s2v(--state->top.p));
}

inline std::string_view view(const TString* text) {
    return {getstr(text), tsslen(text)};
}

inline std::string in_quotes(std::string_view name) {
    return "'" + std::string{name.substr(0, 2 * limits::name_bytes)} + "'";
}

inline std::optional<std::int64_t> whole_number(Value value) {
    lua_Integer whole = value.integer();
    const bool exact = value.is_integer() ||
                       (value.is_number() && luaV_flttointeger(value.number(), &whole, F2Ieq) != 0);
    return exact ? std::optional<std::int64_t>{whole} : std::nullopt;
}

/// Even in the simulation's single precision.
inline bool is_finite_number(Value value) {
    return value.is_number() && std::fabs(value.number()) <= std::numeric_limits<float>::max();
}

inline bool is_finite_vec3(Value value) {
    return value.is_vec3() && is_finite(value.vec3());
}

// memory.cpp
/// `cost` is what the block takes on a 64-bit platform, and what every platform is charged.
void* allocate(Sandbox& box, std::size_t size, std::size_t cost);
void clear_arena(Sandbox& box);

// coverage.cpp
/// Makes the interpreter note the instructions of a function, and of those inside it.
void trace(Sandbox& box, Proto& function);
void report_lines(const Sandbox& box);

// errors.cpp
/// Of the innermost Lua function, or with a higher `level` of one that called it.
Location locate(const Sandbox& box, std::int64_t level = 1);
[[noreturn]] void raise_at(Sandbox& box, Location where, std::string_view message);
std::string unknown_name(Sandbox& box, Value table, std::string_view name);

// vector.cpp, library.cpp and loader.cpp
void open_vectors(Sandbox& box);
void open_library(Sandbox& box);
void open_require(Sandbox& box);

}  // namespace footfall::script
