#!/usr/bin/env bash
# Runs each fuzz target, or those named, for FUZZ_SECONDS each (default 120) under ASan and UBSan.
# What it learns stays in build-fuzz/corpus, and an input that fails goes to build-fuzz/findings.
# needs: clang-19 libclang-rt-19-dev lld-19 llvm-19
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh

# Prints the edge values, and the words in the folders that a target names after "// Words:".
dictionary() {
    local folders
    cat tests/fuzz/extremes.dict
    read -ra folders <<<"$(sed -n 's|^// Words:||p' "tests/fuzz/$1.cpp")"
    if ((${#folders[@]} > 0)); then
        grep --recursive --no-filename --only-matching -E '"[-A-Za-z0-9_.]{2,40}"' "${folders[@]}" | sort -u
    fi
}

fuzz() {
    local name=$1 corpus=build-fuzz/corpus/$1 log=build-fuzz/$1.log
    mkdir -p "$corpus" build-fuzz/findings
    dictionary "$name" >"$corpus.dict"
    if ! "build-fuzz/tests/fuzz/fuzz_$name" -max_total_time="${FUZZ_SECONDS:-120}" -timeout=25 \
        -dict="$corpus.dict" -artifact_prefix="build-fuzz/findings/$name-" \
        "$corpus" "tests/fuzz/inputs/$name" 2>"$log"; then
        tail -n 60 "$log"
        echo "$name FAILED. Once it is mended, move the input to tests/fuzz/inputs/$name."
        return 1
    fi
    awk -v name="$name" '$2 == "DONE" { printf "%s: %s inputs, %s edges\n", name, substr($1, 2), $4 }' "$log"
}
export -f dictionary fuzz

if (($# == 0)); then
    set -- tests/fuzz/inputs/*
fi
build fuzz fuzzers
# shellcheck disable=SC2016
basename -a "$@" | xargs -n 1 -P "$(processors)" bash -c 'fuzz "$1"' -
