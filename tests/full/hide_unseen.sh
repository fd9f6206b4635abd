#!/usr/bin/env bash
# Bots play the dungeon with --hide-unseen, and rays check every frame of every client.
set -euo pipefail

build/tests/visibility/visibility_test --no-skip --test-suite=full
