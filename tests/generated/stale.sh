#!/usr/bin/env bash
set -euo pipefail
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

cp -r --parents bindings client/capi docs examples proto/schema tools/viewer/web/src "$copy"
sed -i 's/FOOTFALL_STATE_SLIDE = 4/FOOTFALL_STATE_SLIDE = 5/' "$copy/client/capi/footfall.h"
if said=$("$1" "$copy" --check); then
    echo "the edit went unnoticed" >&2
    exit 1
fi
[[ $said == "client/capi/footfall.h is out of date"* ]]
"$1" "$copy"
cmp client/capi/footfall.h "$copy/client/capi/footfall.h"
