#!/usr/bin/env bash
# The README's two commands, on a clone of HEAD, in a new Debian 12 root that has only git.
# needs: mmdebstrap git
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
git bundle create --quiet "$work/footfall.bundle" HEAD
# The new root installs from wherever this machine does.
apt-get update --print-uris |
    sed -nE "s#^'([^']+)/dists/(bookworm[a-z-]*)/InRelease'.*#deb \1 \2 main#p" >"$work/sources.list"
apt-config dump | sed -n '/^Acquire::https\?::/p' >"$work/apt.conf"

# shellcheck disable=SC2016
mmdebstrap --variant=apt --include=git,ca-certificates --format=null --aptopt="$work/apt.conf" \
    --customize-hook="copy-in $work/footfall.bundle /root" \
    --customize-hook='chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh -ec "
        cd /root && git clone --quiet footfall.bundle footfall && cd footfall
        tools/demo
        tools/test"' \
    bookworm /dev/null "$work/sources.list"
