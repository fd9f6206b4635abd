#!/usr/bin/env bash
# A client of the C library joins a server on 2 million triangles, and no update takes 100 ms. An
# argument is another number of triangles.
# runs: alone
# needs: curl jq python3
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

library=$(dirname "$footfall")/libfootfall.so
needs_built "$library"

PYTHONPATH=tests/level python3 -B -c '
import math, pathlib, sys
from large_terrain import hills, write_obj
write_obj(pathlib.Path(sys.argv[1]), *hills(1 + math.ceil(math.sqrt(int(sys.argv[2]) / 2))))
' "$work/hills.obj" "${1:-2000000}"
start_server --level "$work/hills.obj"
"$footfall" token --server "$address" --out "$work/token"
python3 -B tests/full/large_join.py "$library" "$work/token"
