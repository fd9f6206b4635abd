#!/usr/bin/env bash
# libfootfall for Windows, under Wine, and for arm64, under qemu, plays on this build's server.
# needs: g++-mingw-w64-x86-64-posix wine wine64 g++-aarch64-linux-gnu qemu-user
set -euo pipefail
# shellcheck source=tests/bindings/play.bash
source tests/bindings/play.bash

# example_for PLATFORM installs the library in $work/PLATFORM, and builds the C
# example against it in that folder's bin.
example_for() {
    local toolchain=$PWD/cmake/toolchains/$1.cmake build=build/platforms/$1-library prefix=$work/$1
    cmake -G Ninja -B "$build" --toolchain "$toolchain"
    cmake --build "$build"
    cmake --install "$build" --prefix "$prefix"
    cmake -G Ninja -S bindings/c -B "$prefix/bin" --toolchain "$toolchain" "-DCMAKE_PREFIX_PATH=$prefix"
    cmake --build "$prefix/bin"
}

example_for windows
x86_64-w64-mingw32-objdump -p "$work/windows/bin/footfall.dll" >"$work/dll.txt"
if sed -n '/Ordinal\/Name Pointer/,/^$/p' "$work/dll.txt" | grep '^\s*\[ *[0-9]' | grep -v ' footfall_' ||
    grep -i 'DLL Name: lib' "$work/dll.txt"; then
    echo "footfall.dll must export only its own functions, and need only Windows's DLLs" >&2
    exit 1
fi
export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
plays wine "$work/windows/bin/walk.exe"
wineserver --wait

example_for arm64
plays qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/arm64/bin/walk"
plays qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/arm64/bin/walk_static"
