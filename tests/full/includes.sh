#!/usr/bin/env bash
# Parses each source file by itself, to find the missing includes that a unity build hides.
set -euo pipefail

tools/lint alone
