#pragma once

// setjmp and longjmp for WebAssembly, which Debian 12's wasi-libc lacks. With -wasm-enable-sjlj,
// Clang turns calls of these two into calls of the three in wasm_jump.cpp.

#include <cstdint>

namespace footfall::script {

struct WasmJump {
    void* invocation;
    std::uint32_t label;
    /// What is thrown, laid out as the compiler's own handler reads it.
    struct {
        WasmJump* target;
        int value;
    } thrown;
};

}  // namespace footfall::script

#ifdef __wasm__
extern "C" {
[[gnu::returns_twice]] int setjmp(footfall::script::WasmJump* jump);
[[noreturn]] void longjmp(footfall::script::WasmJump* jump, int value);
}
#endif
