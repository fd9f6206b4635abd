# shellcheck shell=bash
# What the C# binding must do on every runtime. The caller defines `check`, which runs Check.cs.

# shellcheck source=tests/bindings/play.bash
source tests/bindings/play.bash

check_binding() {
    tests/bindings/describe_header.py >"$work/header.txt"
    check layout "$work/header.txt"
    check local
    check script tests/capi/game.lua
    plays check play
    start_server --game tests/capi/game.lua
    check served-script "$address"
    stop_server
}
