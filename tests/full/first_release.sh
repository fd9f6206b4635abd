#!/usr/bin/env bash
# Builds the first release from git, and plays it against today's build as a client and as a server.
# FOOTFALL_FIRST_RELEASE names a `footfall` of that release that is already built.
# needs: git jq libcli11-dev
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash
# shellcheck source=tests/full/released.bash
source tests/full/released.bash

# Long enough for a bot to jump. Its choices depend on its spawn point and on the network's timing.
seconds=30
# A snapshot that a client cannot read is not counted, so this also shows that it could read them.
every_snapshot=".ok and .snapshots >= 0.97 * 30 * $seconds"

# play BOT SERVER [FLAG...] plays one bot of the first program on a server of the second.
play() {
    footfall=$2 start_server "${@:3}"
    "$1" bot --json --connect "$address" --duration $seconds --latency 100 \
        >"$work/bot.json" 2>"$work/bot.log" || { cat "$work/bot.log" >&2 && return 1; }
    stop_server
    jq --compact-output '{snapshots, corrections}' "$work/bot.json"
}

# logged COUNT TEXT FILE fails, and says so, unless the file has that many lines with the text.
logged() {
    if (($(grep --count --fixed-strings -- "$2" "$3") != $1)); then
        echo "not $1 lines with: $2" >&2
        cat "$3" >&2
        return 1
    fi
}

predicted_without_fault() {
    expect "$every_snapshot and .corrections == 0 and .events.jump > 0" "$work/bot.json"
    logged 0 "prediction is off" "$work/bot.log"
    logged 0 "without prediction" "$work/serve.log"
}

echo "The first release's bot, on today's server under rules 1"
play "$released" "$footfall" --rules 1
predicted_without_fault

echo "Today's bot, on the first release's server"
play "$footfall" "$released"
predicted_without_fault

echo "The first release's bot, on today's server under the latest rules"
play "$released" "$footfall"
expect "$every_snapshot" "$work/bot.json"
logged 1 "it would predict on a server that ran with --rules 1" "$work/serve.log"

echo "The first release's bot, in a state, with a weapon and among events that it does not know"
cat >"$work/game.lua" <<'LUA'
local hovered = event("hovered", { by = "player" })
weapon("rifle", { kind = "hitscan" })
move("hover", {
  duration = 1,
  looks_like = "wall_grab",
  starts = function() return now() % seconds(2) == 0 end,
  enter = function(p) hovered { by = p } end,
})
function on.spawn(p) p:equip("rifle") end
LUA
play "$released" "$footfall" --game "$work/game.lua"
# The default tuning has no wall moves, so this state can only be the script's move.
expect "$every_snapshot and .states.wall_grab > 0" "$work/bot.json"
logged 1 "without the game's script" "$work/serve.log"

verify_recordings 4
