#!/usr/bin/env bash
# Under ThreadSanitizer: 8 sessions of 16 bots on 2 workers and 2 threads, with bots joining and leaving and the
# admin pages being read, end by SIGTERM with 8 recordings that verify.
# needs: clang-19 libclang-rt-19-dev lld-19 llvm-19 curl jq python3
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

build tsan footfall
export TSAN_OPTIONS=halt_on_error=1
footfall=build-tsan/footfall start_server --workers 2 --drain-timeout 1 --record-limit 1000
build-tsan/footfall bot --connect "$address" --count 128 --sessions 8 --churn 10 --no-predict \
    --threads 2 --duration 12 >/dev/null &
bots=$!
await "most of the players are in" has_players 120
for _ in {1..15}; do
    sleep 1
    fetch "http://$admin/"{sessions,metrics} >/dev/null
done
wait "$bots"
stop_server
cat "$work/serve.json"
verify_recordings 8

# This adds the sidecar's thread, and sessions that end while the server goes on.
python3 -B tests/agones/lifecycle.py build-tsan/footfall >/dev/null
