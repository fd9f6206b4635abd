#!/usr/bin/env bash
# Prometheus scrapes a running server with the Compose file's settings, and promtool finds no fault.
# needs: prometheus curl jq iproute2
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

start_server --drain-timeout 0
"$footfall" bot --connect "$address" --count 3 --session 'a"b}' >/dev/null &
await "the players join" has_players 3
fetch "http://$admin/metrics" | promtool check metrics

sed "s/server:27501/$admin/" docker/prometheus.yml >"$work/prometheus.yml"
prometheus --config.file "$work/prometheus.yml" --storage.tsdb.path "$work/series" \
    --web.listen-address 127.0.0.1:0 2>"$work/prometheus.log" &
prometheus=$!

answers() {
    local web
    web=$(ss --tcp --listening --numeric --processes | awk "/pid=$prometheus,/ { print \$4 }")
    fetch --get --data-urlencode "query=$1" "http://$web/api/v1/query" |
        jq --exit-status '.data.result | length > 0'
}
await "Prometheus sees the players" answers 'footfall_players == 3'
await "Prometheus can time the ticks" answers \
    'histogram_quantile(0.99, rate(footfall_tick_duration_seconds_bucket[1m])) > 0'
stop_server
echo "Prometheus scraped the server, and promtool found no fault"
