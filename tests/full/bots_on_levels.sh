#!/usr/bin/env bash
# 64 mixed bots play 10 simulated minutes on each level, while Bullet checks every capsule.
# REFEREE_SEED gives another match.
set -euo pipefail

REFEREE_SECONDS=${REFEREE_SECONDS:-600} build/tests/referee/referee_test --test-case='bots never*'
