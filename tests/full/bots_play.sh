#!/usr/bin/env bash
# Eight bots play each template to its end on a server, over UDP with 80 ms of latency and 2 % loss.
# In ctf both teams must capture, and in waves every NPC must chase the bots up the keep's stairs.
# Arguments pick some of race, waves and ctf.
# needs: jq
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

# play GAME [FLAG...] leaves the match's events in events.json, and its last tick in last.json.
play() {
    rm -rf "$work/recordings"
    start_server --game "examples/games/$1" "${@:2}"
    "$footfall" bot --connect "$address" --behavior game --count 8 --latency 80 --loss 2 \
        --duration 900 --json >"$work/bots.json"
    stop_server
    verify_recordings 1
    "$footfall" replay export "$work"/recordings/*.ffr >"$work/trace.jsonl"
    jq '.events[]' "$work/trace.jsonl" | jq --slurp . >"$work/events.json"
    tail -n 1 "$work/trace.jsonl" >"$work/last.json"
    jq --compact-output --arg game "$1" '{$game, tick, result: .game.result}' "$work/last.json"
}

play_race() {
    play race --param laps=2
    expect '.game.result.places | length == 8' "$work/last.json"
}

play_waves() {
    play waves --level keep --param waves=1
    expect '.game.result.won' "$work/last.json"
    expect 'map(select(.name == "trigger_stairs") | .player | select(. >= 2147483648))
            | unique | length == 10' "$work/events.json"
}

play_ctf() {
    play ctf
    expect '.game.result.winner > 0' "$work/last.json"
    jq 'select(any(.events[]; .type == "captured")) | .game.match.score' "$work/trace.jsonl" |
        jq --slurp 'transpose | map(max)' >"$work/best.json"
    expect 'min > 0' "$work/best.json"
}

(($# > 0)) || set -- race waves ctf
for game in "$@"; do
    "play_$game"
done
