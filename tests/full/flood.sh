#!/usr/bin/env bash
# With 20,000 junk datagrams a second on loopback, 64 players keep their tick rate and the log stays
# short.
# runs: alone
# needs: curl jq python3
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

start_server --max-players 64
"$footfall" bot --connect "$address" --count 64 --json >"$work/bots.json" &
bots=$!
await "64 players join" has_players 64
lines=$(wc -l <"$work/serve.log")
metrics >"$work/before.json"
sent=$(python3 tests/full/junk.py "${address##*:}" 20000 20)
metrics >"$work/after.json"
lines=$(($(wc -l <"$work/serve.log") - lines))
kill -INT "$bots"
wait "$bots"
stop_server

jq --slurp --argjson sent "$sent" --argjson lines "$lines" '
    . as [$before, $after] | def grew(name): $after[name] - $before[name];
    { junk_per_second: ($sent / grew("now")),
      junk_counted_percent: (100 * grew("dropped_datagrams_total") / $sent),
      ticks_per_second: (grew("ticks_total") / grew("now")),
      late_percent: (100 * grew("late_ticks_total") / grew("ticks_total")),
      core_percent: (100 * grew("process_cpu_seconds_total") / grew("now")),
      players: $after.players, log_lines: $lines }' "$work"/{before,after}.json | tee "$work/result.json"
expect '.junk_per_second > 19000 and .junk_counted_percent > 99.9' "$work/result.json"
expect '.players == 64 and .ticks_per_second > 59.5 and .late_percent < 1 and .log_lines < 30' "$work/result.json"
verify_recordings 1
