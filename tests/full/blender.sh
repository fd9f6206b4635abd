#!/usr/bin/env bash
# A course with markers, exported by Blender as GLB, glTF and OBJ, plays the same from each.
# needs: blender python3 python3-numpy
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# Blender takes its Python library from the first python3 on PATH, which must be Debian's.
if ! PATH=/usr/bin:$PATH blender --background --factory-startup --python-exit-code 1 \
    --python tests/level/blender/export_course.py -- "$folder" >"$folder/log" 2>&1; then
    cat "$folder/log"
    exit 1
fi
python3 tests/level/blender/compare.py build/footfall "$folder"
