# shellcheck shell=bash
# What the checks of the bindings share.

# shellcheck source=tests/full/server.bash
source tests/full/server.bash

# plays COMMAND... runs bindings/c/walk.c, however it was built, alone on a new server. The server
# must have seen it run and jump, and never have corrected it.
plays() {
    rm -rf "$work/recordings" "$work/serve.log"
    start_server --workers 1
    "$@" "$address" | tr -d '\r' | tee "$work/walk.txt"
    stop_server
    grep -qx 'prediction on, 0 corrections' "$work/walk.txt"
    grep -qx 'player 1: jump' "$work/walk.txt"
    "$footfall" replay export "$work"/recordings/*.ffr >"$work/trace.jsonl"
    grep -q '"state": *"run"' "$work/trace.jsonl"
}
