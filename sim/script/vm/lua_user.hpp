#pragma once

// Lua's LUA_USER_H: its settings, and the functions that cmake/LuaChanges.cmake has it call.

#include <cstddef>
#include <cstdint>

#include "sim/script/vm/limits.hpp"
#include "sim/script/vm/numerals.hpp"
#include "sim/script/vm/real.hpp"

struct lua_State;
struct CallInfo;
struct TValue;

namespace footfall::script {
struct Sandbox;
}

namespace footfall::script::sandbox {

/// What the interpreter reads at every step. It lies just before the `lua_State`.
struct alignas(16) Meter {
    std::int64_t instructions_left = 0;
    Sandbox* owner = nullptr;
    const int* compiled_line = nullptr;  ///< While a file compiles.
    std::uint8_t frozen = 0;             ///< `lasting_mark` in a run, and otherwise 0.
};

// With no collector, an object's `marked` and `next` are free for other uses.
inline constexpr std::uint8_t lasting_mark = 0x80;  ///< It is not in the arena.
inline constexpr std::uint8_t strict_mark = 0x40;   ///< Reading an absent key is an error.

inline Meter& meter(lua_State* state) {
    return reinterpret_cast<Meter*>(state)[-1];
}

[[noreturn]] void refuse_instructions(lua_State* state);

/// Spends budget where Lua cannot raise an error. The next `charge` notices.
inline void debit(lua_State* state, std::int64_t instructions) {
    meter(state).instructions_left -= instructions;
}

inline void charge(lua_State* state, std::int64_t instructions) {
    debit(state, instructions);
    if (meter(state).instructions_left < 0) [[unlikely]] {
        refuse_instructions(state);
    }
}

[[noreturn]] void raise_top(lua_State* state);
[[noreturn]] void refuse_stack(lua_State* state);
[[noreturn]] void refuse_nesting(lua_State* state);
[[noreturn]] void refuse_key(lua_State* state, const TValue* key);
[[noreturn]] void refuse_unknown(lua_State* state, const TValue* table, const TValue* key);
[[noreturn]] void refuse_upvalue(lua_State* state, int index);
/// Without `key`, it is found from `slot`.
[[noreturn]] void refuse_write(lua_State* state, const TValue* table, const TValue* slot,
                               const TValue* key);
void check_gmatch(lua_State* state);
bool can_be_key(const TValue* key);

CallInfo* new_frame(lua_State* state);
void grow_string_table(lua_State* state);
char* grow_buffer(lua_State* state, const char* old, std::size_t used, std::size_t size);

void get_member(lua_State* state, const TValue* object, const TValue* key, TValue* result);
void set_member(lua_State* state, const TValue* object, const TValue* key, const TValue* value);
bool is_array(lua_State* state, const TValue* object);
bool get_length(lua_State* state, const TValue* object, TValue* result);
bool equal_vectors(const TValue* a, const TValue* b);
bool vector_arithmetic(lua_State* state, const TValue* a, const TValue* b, TValue* result,
                       int event);
const char* type_name(lua_State* state, const TValue* value);
void describe_top(lua_State* state);

int compare_texts(lua_State* state, const TValue* a, const TValue* b);
double remainder(lua_State* state, double a, double b);
bool too_long_for_number(const char* text);

}  // namespace footfall::script::sandbox

#define LUA_VHANDLE makevariant(LUA_TLIGHTUSERDATA, 1)
#define LUA_VVECTOR makevariant(LUA_TLIGHTUSERDATA, 2)
#define sandbox_frozen(L, object) l_unlikely((object)->marked& sandbox::meter(L).frozen)
/// Of any object but a short string.
#define sandbox_owner(object) reinterpret_cast<lua_State*>((object)->next)

#undef LUA_EXTRASPACE
#define LUA_EXTRASPACE sizeof(footfall::script::sandbox::Meter)
#define LUAI_MAXCCALLS footfall::script::limits::nesting
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 256
#define MINSTRTABSIZE 1024
#define STRCACHE_N 1
#define STRCACHE_M 1

#define luai_makeseed(L) 0x2545F491U
#define l_randomizePivot() 0x9E3779B9U
#define luai_numpow(L, a, b) footfall::script::real::pow(a, b)
#define luai_nummod(L, a, b, m)                           \
    {                                                     \
        (m) = sandbox::remainder(L, a, b);                \
        if (((m) > 0) ? (b) < 0 : ((m) < 0 && (b) > 0)) { \
            (m) += (b);                                   \
        }                                                 \
    }

// Left undefined, the two for hexadecimal numerals are Lua's own.
#undef lua_strx2number
#undef lua_number2strx
#undef lua_str2number
#define lua_str2number(text, end) footfall::script::parse_real(text, end)
#undef l_sprintf
#define l_sprintf(out, size, format, value) footfall::script::print_value(out, size, format, value)
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'

#ifdef __cpp_exceptions
#define LUAI_THROW(L, jump) throw(jump)
#define LUAI_TRY(L, jump, body) \
    try {                       \
        body                    \
    } catch (lua_longjmp*) {    \
    }
#define luai_jmpbuf int
#else
#include "sim/script/vm/wasm_jump.hpp"
#define LUAI_THROW(L, jump) longjmp(&(jump)->b, 1)
#define LUAI_TRY(L, jump, body)    \
    if (setjmp(&(jump)->b) == 0) { \
        body                       \
    }
#define luai_jmpbuf footfall::script::WasmJump
#endif
