#!/usr/bin/env bash
# A fall through a gap, three minutes or more into a match of 8 bots, shrinks in under 30 s to one
# player and under 10 s of play. The scenario fails, and passes once the gap is closed.
# runs: alone
# needs: jq python3
set -euo pipefail

footfall=${FOOTFALL_PROGRAM:-$PWD/build/footfall}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
python3 tests/full/gap_arena.py "$folder"
cd "$folder"
printf '[[expect]]\nplayer = "all"\nmin.position.y = -1\n' >no-falls.toml

# The bots do as they please, so this takes the first seed in which nobody falls any sooner.
for ((seed = 1; ; seed++)); do
    ((seed <= 200)) || { echo "In none of 200 matches is the first fall after 3:00" >&2 && exit 1; }
    printf 'level = "arena.obj"\nrules = "latest"\nticks = "4:00"\nseed = %d\n' "$seed" >match.toml
    printf '[[player]]\nbot = "mixed"\ncount = 8\n' | cat - no-falls.toml >>match.toml
    "$footfall" run match.toml --record match.ffr --hashes-only --force --json >run.json || true
    if jq -e '.scenarios[0].failures[0].tick >= 3 * 60 * 60' run.json >/dev/null; then
        break
    fi
done

start=$(date +%s%N)
"$footfall" replay shrink match.ffr --expect no-falls.toml --output gap.toml --json >shrunk.json
milliseconds=$((($(date +%s%N) - start) / 1000000))
cat gap.toml
echo "Seed $seed, in $milliseconds ms: $(jq -c '{players, ticks, inputs, trials}' shrunk.json)"
jq -e '.players == 1 and .ticks < 10 * 60' shrunk.json >/dev/null
((milliseconds < 30000))

status=0
"$footfall" run gap.toml || status=$?
((status == 1))
cp mended.obj arena.obj
"$footfall" run gap.toml
