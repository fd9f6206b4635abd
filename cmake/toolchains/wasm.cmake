# WebAssembly with WASI, for the simulation and recordings. Debian's packages: clang-19, lld-19,
# llvm-19, wasi-libc, libc++-19-dev-wasm32, libc++abi-19-dev-wasm32 and libclang-rt-19-dev-wasm32.
# Debian 12's Emscripten will not do: its C++ library lacks the ranges of C++20.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT -fno-exceptions)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-z,stack-size=8388608)
set(FOOTFALL_PARTS verifier CACHE STRING "")
