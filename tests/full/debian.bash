# shellcheck shell=bash

# debian_root TARGET [MMDEBSTRAP FLAG...] makes a minimal Debian 12. It installs from wherever this
# machine does, and trusts what this machine trusts.
debian_root() {
    local settings status=0
    settings=$(mktemp -d)
    chmod a+rx "$settings"
    apt-get update --print-uris |
        sed -nE "s#^'([^']+)/dists/(bookworm[a-z-]*)/InRelease'.*#deb \1 \2 main#p" >"$settings/sources.list"
    apt-config dump | sed -n '/^Acquire::\(https\?::\|Check-\)/p' >"$settings/apt.conf"
    # shellcheck disable=SC2016
    mmdebstrap --variant=apt --aptopt="$settings/apt.conf" \
        --essential-hook='mkdir -p "$1/usr/local/share/ca-certificates"' \
        --essential-hook='sync-in /usr/local/share/ca-certificates /usr/local/share/ca-certificates' \
        "${@:2}" bookworm "$1" "$settings/sources.list" || status=$?
    rm -r "$settings"
    return "$status"
}
