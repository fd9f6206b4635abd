#!/usr/bin/env bash
# Version 1 of the C API never breaks: each line of footfall_v1.txt must still describe the header,
# and the library must export the header's functions and nothing else.
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash
build=$(dirname "$footfall")

tests/bindings/describe_header.py >"$work/header.txt"
if grep --fixed-strings --line-regexp --invert-match --file "$work/header.txt" \
    tests/bindings/footfall_v1.txt; then
    echo "footfall.h has changed or lost these" >&2
    exit 1
fi

if grep --quiet '^#define FOOTFALL_API_VERSION 1$' client/capi/footfall.h &&
    ! grep --invert-match '^growable ' "$work/header.txt" |
    diff tests/bindings/footfall_v1.txt -; then
    echo "footfall.h has gained these, so raise FOOTFALL_API_VERSION" >&2
    exit 1
fi

# A member that a later version put in padding would not change its struct's size.
awk '$1 == "struct" || $1 == "growable" { padding[name = $2] = $3 }
     $1 == "member" { padding[name] -= $4 }
     END { for (name in padding) if (padding[name]) { print name " has padding"; exit 1 } }' \
    "$work/header.txt"

sed -n 's/^function \([a-z_]*\).*/\1/p' "$work/header.txt" | sort >"$work/functions.txt"
symbols() {
    nm --defined-only --extern-only --format=just-symbols "$@" |
        sed -n '/^FOOTFALL_[0-9]*$/d; s/@.*//; /^[^:]\+$/p' | sort
}
symbols --dynamic "$build/libfootfall.so" | diff "$work/functions.txt" -
symbols "$build/libfootfall.a" | diff "$work/functions.txt" -

if nm --dynamic --undefined-only "$build/libfootfall.so" |
    grep -E 'pthread_create|_M_start_thread|\<(signal|sigaction|fork)\>'; then
    echo "libfootfall must start no thread and set no signal handler" >&2
    exit 1
fi
