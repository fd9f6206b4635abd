#!/usr/bin/env bash
# Builds a clone of HEAD. With the clone deleted, `footfall demo` runs both from `cmake --install` and
# from the .deb, installed in a new root of this machine's Debian. Run it as root.
# needs: mmdebstrap git dpkg-dev file nodejs npm systemd
set -euo pipefail
# shellcheck source=tests/full/debian.bash
source tests/full/debian.bash

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"

git clone --quiet "file://$PWD" "$work/footfall"
cd "$work/footfall"
cmake --preset release -DFOOTFALL_TESTS=OFF -DFOOTFALL_VIEWER=ON
cmake --build --preset release --parallel "$(nproc)"
cmake --install build --prefix "$work/prefix"
cpack --config build/CPackConfig.cmake
mv build/footfall_*.deb "$work/footfall.deb"
cd "$work"
rm -rf footfall

prefix/bin/footfall demo --duration 2
bash -ec 'source prefix/share/bash-completion/completions/footfall && complete -p footfall'
# With the prefix in the place of ~/.local, a user's own systemd finds the unit and its program.
complaints=$(XDG_DATA_HOME="$work/prefix/share" XDG_RUNTIME_DIR="$work" \
    systemd-analyze --user verify --recursive-errors=no footfall.service 2>&1)
[[ -z $complaints ]] || { echo "$complaints" && exit 1; }
dpkg-deb --info footfall.deb

# shellcheck disable=SC2016
debian_root "$(own_suite)" "$work/root" --quiet --customize-hook="copy-in $work/footfall.deb /tmp" \
    --customize-hook='chroot "$1" apt-get install -qq --no-install-recommends /tmp/footfall.deb' \
    --customize-hook='chroot --userspec=nobody:nogroup "$1" env -i /usr/bin/footfall demo --duration 2'

# The unit is well formed, and names a program that the package has.
complaints=$(systemd-analyze verify --root="$work/root" --recursive-errors=no footfall.service 2>&1)
if [[ -n $complaints ]]; then
    echo "$complaints"
    exit 1
fi
