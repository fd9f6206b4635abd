#!/usr/bin/env bash
# In a town of 1 km², a bot runs from inside one corner's house to inside the opposite one's, and a
# server keeps its tick rate while it builds the navmesh for an NPC. Prints the build's time and memory.
# runs: alone
# needs: python3 time jq curl
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash
needs_built "$footfall"

mkdir -p "$work/game/levels"
python3 tests/full/town.py "$work/game/levels/town.obj"
/usr/bin/time -f '%e s, %U s of processor time, %M KiB' \
    "$footfall" level "$work/game/levels/town.obj" --navmesh --json >"$work/level.json"
jq --compact-output .navmesh "$work/level.json"
expect '.navmesh | .covers_level and .cut_off_spawns == [] and .reached_area > 950000' "$work/level.json"

cat >"$work/game/game.lua" <<'LUA'
local from, to = table.unpack(level.markers("spawn"))
function on.start() npcs.add { position = from.position } end
function on.tick()
  for p in players.all() do
    if (p.position - to.position):length() < 1 then finish { seconds = now() / seconds(1) } end
  end
end
function bots.think(p) p:go_to(to.position) end
LUA
# The straight line is 1,344 m, which takes 252 s at a run.
printf 'game = "game"\nticks = 18000\n[[expect]]\ntick = 17999\nmax.result.seconds = 290\n' >"$work/run.toml"
"$footfall" run "$work/run.toml"

start_server --game "$work/game"
"$footfall" bot --connect "$address" --duration 5 --behavior idle --json >"$work/bot.json"
metrics >"$work/metrics.json"
stop_server
jq --compact-output '{ticks_total, late_ticks_total, skipped_ticks_total}' "$work/metrics.json"
expect '.ticks_total >= 290 and .skipped_ticks_total == 0' "$work/metrics.json"
