#include "sim/script/vm/wasm_jump.hpp"

#ifdef __wasm__

extern "C" {

void __wasm_setjmp(footfall::script::WasmJump* jump, std::uint32_t label, void* invocation) {
    jump->invocation = invocation;
    jump->label = label;
}

std::uint32_t __wasm_setjmp_test(const footfall::script::WasmJump* jump, const void* invocation) {
    return jump->invocation == invocation ? jump->label : 0;
}

void __wasm_longjmp(footfall::script::WasmJump* jump, int value) {
    constexpr int longjmp_tag = 1;
    jump->thrown = {jump, value};
    __builtin_wasm_throw(longjmp_tag, &jump->thrown);
}
}

#endif
