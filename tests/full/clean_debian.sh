#!/usr/bin/env bash
# The README's two commands, on a clone of HEAD, in a new Debian 12 root that has only git.
# needs: mmdebstrap git
set -euo pipefail
# shellcheck source=tests/full/debian.bash
source tests/full/debian.bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
git bundle create --quiet "$work/footfall.bundle" HEAD

# shellcheck disable=SC2016
debian_root /dev/null --format=null --include=git,ca-certificates \
    --customize-hook="copy-in $work/footfall.bundle /root" \
    --customize-hook='chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh -ec "
        cd /root && git clone --quiet footfall.bundle footfall && cd footfall
        tools/demo
        tools/test"'
