#!/usr/bin/env bash
# Measures seeking in the viewer, in ten minutes of 64 players.
# runs: alone
# needs: nodejs npm chromium
set -euo pipefail

cd tools/viewer/web
../../../tests/viewer/run.sh measure
