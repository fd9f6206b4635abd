# shellcheck shell=bash disable=SC2034
# What tools/demo, tools/test and .ci/run share: installing packages, and building. All that it
# says goes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build pkg-config xz-utils ca-certificates flatbuffers-compiler
    doctest-dev libboost-dev libdraco-dev libexpected-dev libflatbuffers-dev libfmt-dev
    libmeshoptimizer-dev librecast-dev libsodium-dev libspdlog-dev
    libtomlplusplus-dev libxxhash-dev libzstd-dev nlohmann-json3-dev prometheus-cpp-dev
)
# The suite skips a test whose other tools, such as Mono or Chromium, are missing.
test_packages=(curl jq nodejs python3 python3-flatbuffers python3-jsonschema python3-nacl python3-yaml)

say() {
    if [[ -t 2 && -z ${NO_COLOR:-} ]]; then
        printf '\033[1m==> %s\033[0m\n' "$*" >&2
    else
        printf '==> %s\n' "$*" >&2
    fi
}

# Whether this is one of the systems whose packages have the names used here.
is_known_system() {
    local system
    # shellcheck disable=SC1091
    system=$(source /etc/os-release 2>/dev/null && echo "${ID:-} ${VERSION_ID:-}")
    [[ $system == "debian 12" || $system == "debian 13" || $system == "ubuntu 24.04" ]]
}

is_installed() {
    case $1 in
        # These often come from elsewhere, and Debian's would then be in the way.
        nodejs) command -v node >/dev/null ;;
        npm) command -v npm >/dev/null ;;
        *) [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]] ;;
    esac
}

# Installs those of these Debian packages that are missing. On another system it only names them.
install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! is_known_system; then
        say "This is not Debian 12, Debian 13 or Ubuntu 24.04, so nothing is installed for you." \
            "If the next step fails, install your system's equivalents of: ${missing[*]}"
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Run this as root, and then try again: apt-get install ${missing[*]}"
            exit 2
        fi
        as_root=(sudo)
    fi
    say "Installing with apt-get: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    # One dead source among the machine's own need not stop us; the next line fails if it must.
    "${apt[@]}" update >&2 || true
    quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# Runs a command, and shows its output only if it fails or CMake warns.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if ((status != 0)) || [[ $output == *"CMake Warning"* ]]; then
        printf '%s\n' "$output" >&2
    fi
    return "$status"
}

# build PRESET [TARGET...] builds those targets, or all.
build() {
    local preset=$1
    shift
    say "Building ${*:-everything} (preset $preset)"
    (
        cd "$root" && quietly cmake --preset "$preset" &&
            cmake --build --preset "$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}" \
                --target "${@:-all}" >&2
    )
}

processors() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}
