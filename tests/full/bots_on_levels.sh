#!/usr/bin/env bash
# 64 mixed bots play 10 simulated minutes on each level, while Bullet checks every capsule. They play
# under the presets `default` and `adventure`, and under that one must hang, mantle and grab.
# REFEREE_SEED gives another match. REFEREE_ONLY picks some, as "adventure" or "zdm2.glb adventure".
set -euo pipefail

REFEREE_SECONDS=${REFEREE_SECONDS:-600} build/tests/referee/referee_test --test-case='bots never*'
