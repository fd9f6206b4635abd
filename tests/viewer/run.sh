#!/usr/bin/env bash
# Runs one of the page's npm scripts, from its folder. Status 77 means that it cannot run here.
set -euo pipefail

if [[ $1 == test:browser ]]; then
    if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
        echo "needs the package chromium"
        exit 77
    fi
fi
if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci --ignore-scripts
fi
npm run --silent "$1"
