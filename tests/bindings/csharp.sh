#!/usr/bin/env bash
# Checks the C# binding under Mono: its layout against the header's, and a game on a real server.
set -euo pipefail
if ! command -v mcs >/dev/null; then
    echo "SKIPPED: needs the package mono-mcs"
    exit 77
fi
# shellcheck source=tests/bindings/play.bash
source tests/bindings/play.bash

mcs -warnaserror -optimize -out:"$work/check.exe" bindings/unity/Runtime/*.cs tests/bindings/*.cs
check() {
    LD_LIBRARY_PATH=$(dirname "$footfall") mono "$work/check.exe" "$@"
}
tests/bindings/describe_header.py >"$work/header.txt"
check layout "$work/header.txt"
check local
check script tests/capi/game.lua
plays check play
start_server --game tests/capi/game.lua
check served-script "$address"
stop_server
