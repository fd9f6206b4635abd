#!/usr/bin/env bash
# The README's two commands, on a clone of HEAD, in new roots of Debian 12 and 13 that have only git.
# The suite verifies the golden recordings, so the two must also compute the same hashes.
# needs: mmdebstrap git
set -euo pipefail
# shellcheck source=tests/full/debian.bash
source tests/full/debian.bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
git bundle create --quiet "$work/footfall.bundle" HEAD

for suite in bookworm trixie; do
    # shellcheck disable=SC2016
    debian_root "$suite" /dev/null --format=null --include=git,ca-certificates \
        --customize-hook="copy-in $work/footfall.bundle /root" \
        --customize-hook='chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh -ec "
            cd /root && git clone --quiet footfall.bundle footfall && cd footfall
            tools/demo
            tools/test"'
done
