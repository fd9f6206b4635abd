#!/usr/bin/env bash
# The same recordings give the same bits with each compiler, optimisation level and platform.
# needs: clang-19 g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 nodejs
# needs: lld-19 llvm-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32
# needs: libclang-rt-19-dev-wasm32
set -euo pipefail

tests/golden/platforms --crowd {gcc,clang}-{O0,O3,native} arm64 windows wasm
