#!/usr/bin/env bash
# Checks the manifests, and the tests' stand-in for the sidecar, against Agones's own definitions.
# AGONES_SOURCE names a checkout of Agones; without it, a release is cloned.
# needs: git python3-jsonschema python3-yaml
set -euo pipefail

source=${AGONES_SOURCE:-build/sources/agones}
if [[ -z ${AGONES_SOURCE:-} && ! -d $source ]]; then
    if ! git clone --quiet --depth 1 --branch v1.56.0 https://github.com/googleforgames/agones "$source"; then
        echo "SKIPPED: Agones could not be cloned; set AGONES_SOURCE to a checkout of it"
        exit 77
    fi
fi
/usr/bin/python3 -B tests/agones/check_definitions.py "$source"
