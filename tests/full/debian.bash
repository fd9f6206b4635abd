# shellcheck shell=bash

own_suite() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# debian_root SUITE TARGET [MMDEBSTRAP FLAG...] makes a minimal Debian, such as bookworm or trixie.
# It installs from the mirror that this machine uses, and trusts what this machine trusts.
debian_root() {
    local suite=$1 settings status=0
    settings=$(mktemp -d)
    chmod a+rx "$settings"
    apt-get update --print-uris |
        sed -nE "s#^'([^']+)/dists/$(own_suite)(-updates|-security)?/InRelease'.*#deb \1 $suite\2 main#p" \
            >"$settings/sources.list"
    apt-config dump | sed -n '/^Acquire::\(https\?::\|Check-\)/p' >"$settings/apt.conf"
    # shellcheck disable=SC2016
    mmdebstrap --variant=apt --aptopt="$settings/apt.conf" \
        --essential-hook='mkdir -p "$1/usr/local/share/ca-certificates"' \
        --essential-hook='sync-in /usr/local/share/ca-certificates /usr/local/share/ca-certificates' \
        "${@:3}" "$suite" "$2" "$settings/sources.list" || status=$?
    rm -r "$settings"
    return "$status"
}
