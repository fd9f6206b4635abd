#!/usr/bin/env bash
# 16 sessions of 64 bots over real UDP, encrypted and recorded: the server on one core, the bots on
# another. Arguments go to `footfall serve`.
# runs: alone
# needs: curl jq util-linux
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

pin="taskset -c 0" start_server --workers 1 "$@"
taskset -c 1 "$footfall" bot --connect "$address" --count 1024 --sessions 16 --behavior wander \
    --no-predict --json >"$work/bots.json" &
bots=$!
await "1,024 players join" has_players 1024
sleep 3
metrics >"$work/before.json"
sleep "${SCALE_SECONDS:-30}"
metrics >"$work/after.json"
peak_kb=$(awk '$1 == "VmHWM:" { print $2 }' "/proc/$server/status")
kill -INT "$bots"
wait "$bots"
stop_server

jq --slurp --argjson peak_kb "$peak_kb" '
    . as [$before, $after, $bots] | def grew(name): $after[name] - $before[name];
    { players: $after.players,
      core_percent: (100 * grew("process_cpu_seconds_total") / grew("now")),
      late_percent: (100 * grew("late_ticks_total") / (grew("ticks_total") + grew("skipped_ticks_total"))),
      peak_mb: ($peak_kb * 1024 / 1e6),
      mean_tick_ms: (1000 * grew("tick_duration_seconds_sum") / grew("ticks_total")),
      missing_commands_percent: (100 * grew("missing_commands_total") / (64 * grew("ticks_total"))),
      recorded_mb_per_player_hour: (grew("recorded_bytes_total") / 1e6 / 1024 / grew("now") * 3600),
      down_kbit_s: $bots.down_kbit_s, up_kbit_s: $bots.up_kbit_s }' \
    "$work"/{before,after,bots}.json | tee "$work/result.json"
verify_recordings 16
expect '.players == 1024 and .core_percent <= 75 and .late_percent < 1 and .peak_mb <= 256' "$work/result.json"
