#!/usr/bin/env bash
# `explore` finds the one fault of each of 20 seeded levels within 15 s, and nothing in their sound
# versions. Each scenario fails, and passes on the sound level. Arguments pick other levels' seeds,
# and EXPLORE_SEED another search.
# runs: alone
# needs: jq python3
set -euo pipefail

footfall=${FOOTFALL_PROGRAM:-$PWD/build/footfall}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
(($#)) || set -- {1..20}
python3 tests/full/planted_levels.py "$folder" "$@"
cd "$folder"

explore() {
    "$footfall" explore --level "$1.obj" --duration "${EXPLORE_SECONDS:-10}" --threads 2 \
        --seed "${EXPLORE_SEED:-1}" --out out --json >"$1.json" || (($? == 1))
}

is_found() {
    jq -e --slurpfile fault "fault-$1.json" '$fault[0] as $f | .seconds < 15
        and (.findings | length == 1 and .[0].kind == $f.kind)
        and ([.findings[0].position, $f.position] | transpose | map(pow(.[0] - .[1]; 2)) | add
             | sqrt < $f.within)' "faulty-$1.json" >/dev/null
}

fails_until_mended() {
    local scenario status=0
    scenario=$(jq -r '.findings[0].scenario' "faulty-$1.json")
    "$footfall" run "$scenario" --json >played.json || status=$?
    ((status == 1)) && "$footfall" run "$scenario" --level "sound-$1.obj" >/dev/null
}

missed=0
for seed in "$@"; do
    explore "faulty-$seed"
    explore "sound-$seed"
    if ! is_found "$seed"; then
        verdict="MISSED: $(jq -c '[.findings[].message]' "faulty-$seed.json")"
    elif ! jq -e '.findings == []' "sound-$seed.json" >/dev/null; then
        verdict="FALSE ALARM: $(jq -c '[.findings[].message]' "sound-$seed.json")"
    elif ! fails_until_mended "$seed"; then
        verdict="BAD SCENARIO"
    else
        verdict="found, with a scenario of $(jq '.scenarios[0].ticks' played.json) ticks"
    fi
    [[ $verdict == found* ]] || ((++missed))
    echo "$seed $(jq -r .fault "fault-$seed.json"), $(jq -r '"\(.seconds) s, \(.ticks) ticks"' \
        "faulty-$seed.json"): $verdict"
done
((missed == 0))
