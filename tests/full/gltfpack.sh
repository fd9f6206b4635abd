#!/usr/bin/env bash
# A level that current gltfpack has compressed in each of its ways cooks to the same triangles.
# needs: jq nodejs npm
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
npm install --silent --prefix "$folder" gltfpack@1.3.0
pack() { "$folder/node_modules/.bin/gltfpack" "$@"; }
describe() { build/footfall level "$1" --json 2>/dev/null; }

for level in tests/level/meshopt/hills.glb ${FOOTFALL_TEST_LEVELS:+"$FOOTFALL_TEST_LEVELS"/walkable/*}; do
    # Whole numbers, floats that it has rounded, and floats as they were.
    for numbers in -vpi -vpf -noq; do
        pack -i "$level" -o "$folder/c.glb" -kn "$numbers" -cc
        pack -i "$level" -o "$folder/z.glb" -kn "$numbers" -cz
        grep -q KHR_meshopt_compression "$folder/z.glb"
        for name in c z; do
            build/footfall level "$folder/$name.glb" --cook "$folder/$name.ffl" >/dev/null 2>&1
        done
        cmp "$folder/c.ffl" "$folder/z.ffl"
        echo "$level $numbers: the same"
    done
done
pack -i tests/level/meshopt/hills.glb -o "$folder/nameless.glb" -cz
describe "$folder/nameless.glb" | jq -e '.warnings | any(contains("-kn"))' >/dev/null
