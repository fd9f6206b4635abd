#!/usr/bin/env bash
# Builds the image from docker/Dockerfile with no container engine. Then, as the image's own user, it
# makes a key, serves bots, passes its health check and verifies the recording. Run it as root.
# needs: mmdebstrap buildah jq
set -euo pipefail
# shellcheck source=tests/full/debian.bash
source tests/full/debian.bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
limits=(--ulimit nofile=1024:1024 --ulimit nproc=1024:1024)
export BUILDAH_ISOLATION=chroot

# With a store of its own, so that this machine's images are left alone.
buildah() {
    command buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs "$@"
}

debian_root bookworm "$work/base.tar" --quiet
base=$(buildah from scratch)
buildah add --quiet "$base" "$work/base.tar" /
buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin \
    --env NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "$base"
buildah commit --quiet --rm "$base" localhost/base
# Only Docker's format keeps the health check.
buildah bud --format docker --pull-never "${limits[@]}" --build-arg BASE=localhost/base \
    --file docker/Dockerfile --tag localhost/footfall .

buildah inspect --type image localhost/footfall | jq --exit-status '.Docker.config |
    .Healthcheck.Test == ["CMD", "footfall", "health"] and .Volumes == {"/recordings": {}} and
    .Entrypoint + .Cmd == ["footfall", "serve", "--record", "/recordings", "--resume"]'

container=$(buildah from --pull-never "${limits[@]}" localhost/footfall)
echo "Unpacked, the image takes $(du -sxm "$(buildah mount "$container")" | cut -f1) MB"
# This shares the machine's network, so it keeps to free ports on loopback.
# shellcheck disable=SC2016
buildah run "$container" -- bash -ec '
    test "$(id -u)" = 10001
    footfall demo --duration 1
    footfall keygen --if-missing --out "$FOOTFALL_KEY_FILE"
    export FOOTFALL_LISTEN=127.0.0.1:0 FOOTFALL_ADMIN=127.0.0.1:0
    footfall serve --record /recordings --resume --duration 120 2>/tmp/log &
    server=$!
    timeout 60 sh -c "until grep -q listening /tmp/log; do sleep 0.1; done"
    footfall health --admin "$(sed -n "s#.*http://##p" /tmp/log)"
    footfall bot --connect "$(sed -n "s/.*listening on //p" /tmp/log)" --count 16 --duration 5
    kill -TERM "$server"
    wait "$server"
    footfall replay verify /recordings'
