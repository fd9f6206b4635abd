#!/usr/bin/env bash
# A level of a million triangles loads within 500 MB of address space. Prints the time and memory.
# runs: alone
# needs: python3 time
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
python3 tests/level/large_terrain.py "$folder"
ulimit -v 488281
for file in hills.obj hills.glb; do
    /usr/bin/time -f "$file: %e s, %M KiB" build/footfall level "$folder/$file" >"$folder/out"
    grep -F '1,002,528 solid' "$folder/out"
done
