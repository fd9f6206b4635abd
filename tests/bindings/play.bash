# shellcheck shell=bash
# What the checks of the bindings share.

# shellcheck source=tests/full/server.bash
source tests/full/server.bash

# plays COMMAND... runs bindings/c/walk.c, however it was built, alone on a new server. The server
# must have seen it run and jump. It may have corrected it only for commands that a busy machine
# delayed, so with none of those, never.
plays() {
    rm -rf "$work/recordings" "$work/serve.log"
    start_server --workers 1
    "$@" "$address" | tr -d '\r' | tee "$work/walk.txt"
    metrics >"$work/metrics.json"
    stop_server
    local corrections
    corrections=$(sed -n 's/^prediction on, \([0-9]*\) corrections$/\1/p' "$work/walk.txt")
    expect "${corrections:?prediction is off} <= .late_commands_total + .missing_commands_total" \
        "$work/metrics.json"
    grep -qx 'player 1: jump' "$work/walk.txt"
    "$footfall" replay export "$work"/recordings/*.ffr >"$work/trace.jsonl"
    grep -q '"state": *"run"' "$work/trace.jsonl"
}
