# shellcheck shell=bash disable=SC2154
# Sets $released to the first release's program, which it builds from git in $work unless
# FOOTFALL_FIRST_RELEASE names one that is already built.

released=${FOOTFALL_FIRST_RELEASE:-}
if [[ -z $released ]]; then
    mkdir "$work/released"
    git archive 4f745f9 | tar --extract --directory "$work/released"
    # That release lacks these includes, and so does not compile on Debian 13 without them.
    cmake -G Ninja -S "$work/released" -B "$work/released/build" -DCMAKE_BUILD_TYPE=Release \
        -DFOOTFALL_TESTS=OFF "-DFOOTFALL_SOURCE_CACHE=$PWD/build/sources" \
        "-DCMAKE_CXX_FLAGS=-include cstdint -include algorithm"
    cmake --build "$work/released/build" --target footfall --parallel "$(nproc)"
    released=$work/released/build/footfall
fi
