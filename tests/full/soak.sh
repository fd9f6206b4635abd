#!/usr/bin/env bash
# SOAK_MINUTES (default 30) of real UDP with players and sessions coming and going: memory and file
# descriptors stay flat, and every recording verifies.
# runs: alongside
# needs: curl jq
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

start_server --workers 2 --empty-timeout 1
"$footfall" bot --connect "$address" --session lasting --count 8 --churn 10 >"$work/lasting.txt" &
lasting=$!

# Each round starts two sessions and lets them end. It is sampled when only the lasting one is left.
only_one_session() {
    metrics | jq --exit-status '.sessions == 1'
}
end=$((SECONDS + ${SOAK_MINUTES:-30} * 60))
for ((round = 1; SECONDS < end; ++round)); do
    "$footfall" bot --connect "$address" --session "round-$round" --count 8 --sessions 2 --churn 4 \
        --duration 12 --seed "$round" --latency 60 --loss 2 --log-level warning >/dev/null
    await "the round's sessions end" only_one_session
    fetch "http://$admin/sessions" >/dev/null
    metrics >>"$work/samples.json"
done
kill -INT "$lasting"
wait "$lasting"
stop_server

jq --slurp '
    def median: sort | .[length / 2 | floor];
    def sixth(n; field): .[length * n / 6 | floor : length * (n + 1) / 6 | ceil] | map(field) | median;
    { sessions: last.sessions_started_total, connections: last.connections_total,
      early_mb: sixth(1; .process_resident_memory_bytes / 1e6),
      late_mb: sixth(5; .process_resident_memory_bytes / 1e6),
      early_descriptors: sixth(1; .process_open_fds), late_descriptors: sixth(5; .process_open_fds),
      recording_errors: last.recording_errors_total }' "$work/samples.json" | tee "$work/result.json"
expect '.late_mb < 1.1 * .early_mb and .late_descriptors <= .early_descriptors' "$work/result.json"
verify_recordings "$(jq .sessions "$work/serve.json")"
