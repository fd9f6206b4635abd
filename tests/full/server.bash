# shellcheck shell=bash
# What the long checks of a running server share. FOOTFALL names another build of the program.

footfall=${FOOTFALL:-$PWD/build/footfall}
work=$(mktemp -d)

finish() {
    local job
    for job in $(jobs -p); do
        disown "$job"
        kill -KILL "$job" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap finish EXIT

needs_built() {
    if [[ ! -e $1 ]]; then
        echo "$1 has not been built; run this check through tools/test --full" >&2
        exit 2
    fi
}

# await WHAT COMMAND... tries the command until it succeeds, for at most two minutes.
await() {
    local deadline=$((SECONDS + 120))
    until "${@:2}" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            echo "never happened: $1" >&2
            cat "$work/serve.log" >&2
            return 1
        fi
        sleep 0.2
    done
}

# start_server [FLAG...] starts a recording server on free ports, through the command in $pin if
# that is set, and sets $server, $address and $admin.
start_server() {
    needs_built "$footfall"
    # Or the wait below may read an earlier server's log.
    : >"$work/serve.log"
    ${pin:-} "$footfall" serve --json --listen 127.0.0.1:0 --admin 127.0.0.1:0 \
        --record "$work/recordings" "$@" >"$work/serve.json" 2>"$work/serve.log" &
    server=$!
    await "the server listens" grep -q 'listening on' "$work/serve.log"
    # shellcheck disable=SC2034
    address=$(sed -n 's/.*listening on //p' "$work/serve.log")
    admin=$(sed -n 's#.*admin pages at http://##p' "$work/serve.log")
}

stop_server() {
    kill -TERM "$server"
    wait "$server" || { cat "$work/serve.log" >&2 && return 1; }
}

fetch() {
    curl --silent --fail --noproxy '*' --max-time 10 "$@"
}

# Prints the server's metrics as one JSON object, with the time as "now". Labels are summed over.
metrics() {
    fetch "http://$admin/metrics" | jq --raw-input --null-input '
        reduce (inputs | select(startswith("#") | not) | split(" ")) as [$name, $value]
            ({now: now}; .[$name | sub("^footfall_|{.*"; ""; "g")] += ($value | tonumber))'
}

has_players() {
    metrics | jq --exit-status ".players >= $1"
}

# expect CONDITION FILE fails, and says so, unless the jq condition holds for the file.
expect() {
    if ! jq --exit-status "$1" "$2" >/dev/null; then
        printf 'not true: %s\nof: %s\n' "$1" "$(jq --compact-output . "$2" | cut -c -2000)" >&2
        return 1
    fi
}

# verify_recordings COUNT checks that there are that many, and that each is whole and verifies.
verify_recordings() {
    "$footfall" replay verify --json "$work/recordings" >"$work/verify.json" || cat "$work/verify.json" >&2
    expect ".ok and (.recordings | length == $1 and all(.truncated | not))" "$work/verify.json"
    echo "$1 recordings verify"
}
