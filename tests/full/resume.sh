#!/usr/bin/env bash
# Resuming 64 sessions of 4 players on 200,000 triangles takes at most twice as long as a cold start.
# Arguments are other sizes of the level, in triangles; 0 is the built-in level.
# runs: alone
# needs: python3
set -euo pipefail
# shellcheck source=tests/full/server.bash
source tests/full/server.bash

needs_built "$footfall"
PYTHONPATH=tests/level python3 -B tests/full/resume.py "$footfall" "${@:-200000}"
