# shellcheck shell=bash
# Finds what a command needs and, on Debian, installs what is missing. Sourced by ./dev.

# cmake/Dependencies.cmake looks in the same place.
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/coir
sdl_prefix=$cache/sdl3

# Each line is a group, a Debian package, and what shows its presence on other systems:
# a program, a pkg-config module, a header, or nothing.
packages='
build    gcc                 program cc
build    libc6-dev
build    cmake               program cmake
build    ninja-build         program ninja
build    pkgconf             program pkg-config
build    libstb-dev          header  stb_image.h
build    zlib1g-dev          module  zlib
build    libexpat1-dev       module  expat
build    libcjson-dev        module  libcjson
build    libzstd-dev         module  libzstd
build    libfreetype-dev     module  freetype2
build    libharfbuzz-dev     module  harfbuzz
build    libunibreak-dev     module  libunibreak
build    libfribidi-dev
build    libmpg123-dev
build    libtiff-dev
build    fonts-dejavu-core
graphics libgl1
graphics libegl1
graphics libgles2
graphics libgl1-mesa-dri
graphics libx11-6
graphics libxcursor1
graphics libxext6
graphics libxfixes3
graphics libxi6
graphics libxrandr2
graphics libxss1
test     git                 program git
test     libcmocka-dev       module  cmocka
test     libharfbuzz-bin     program hb-shape
test     fonts-wqy-microhei
test     locales
windows  xvfb                program Xvfb
windows  xauth               program xauth
windows  xdotool             program xdotool
windows  x11-apps            program xwd
windows  x11-utils           program xwininfo
windows  openbox             program openbox
windows  imagemagick         program convert
interop  libchipmunk-dev     header  chipmunk/chipmunk.h
interop  libglfw3-dev        module  glfw3
interop  luajit              program luajit
bench    libev-dev           header  ev.h
fuzz     clang               program clang
fuzz     libclang-rt-dev
fuzz     llvm
format   clang-format        program clang-format
lint     g++                 program g++
lint     clang               program clang
lint     clang-tidy          program clang-tidy
lint     shellcheck          program shellcheck
cross    cmake               program cmake
cross    ninja-build         program ninja
cross    pkgconf             program pkg-config
cross    dpkg-dev            program dpkg-source
cross    libstb-dev          header  stb_image.h
cross    fonts-dejavu-core
mingw    gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc-win32
mingw    g++-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-g++-win32
wine     wine                program wine
wine     wine64
emcc     python3             program python3
browser  chromium            program chromium
msvc     clang               program clang
msvc     libwine-dev
'

# SDL compiles in a driver for each of these that it finds, and loads the library at run time.
sdl_packages=(libx11-dev libxext-dev libxcursor-dev libxi-dev libxfixes-dev libxrandr-dev libxss-dev
    libwayland-dev libxkbcommon-dev libdecor-0-dev libegl-dev libgl-dev libgles-dev
    libasound2-dev libpulse-dev libudev-dev libdbus-1-dev)

# Makes sure of every package in the GROUPS, and of SDL3 if `build` is among them.
need() {
    local rows
    rows=$(while read -r group row; do
        if contains "$group" "$@"; then echo "$row"; fi
    done <<<"$packages")

    local lacks_sdl=false
    if contains build "$@" && ! find_sdl; then
        lacks_sdl=true
    fi

    if grep -qsx 'ID=debian' /etc/os-release; then
        install_missing "$rows" "$lacks_sdl"
    else
        name_missing "$rows" "$lacks_sdl"
    fi
}

# Whether there is an SDL3. One that pkg-config knows is shown to CMake too.
find_sdl() {
    if pkg-config --atleast-version=3.2 sdl3 2>/dev/null; then
        CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$(pkg-config --variable=prefix sdl3)
        export CMAKE_PREFIX_PATH
    else
        sdl_is_cached
    fi
}

sdl_is_cached() {
    [[ -f $sdl_prefix/lib/cmake/SDL3/SDL3Config.cmake ]]
}

is_present() {
    case $1 in
    program) command -v "$2" >/dev/null ;;
    module) pkg-config --exists "$2" 2>/dev/null ;;
    header) cc -E -I/usr/include/stb -I/usr/local/include/stb - <<<"#include <$2>" &>/dev/null ;;
    esac
}

name_missing() {
    local rows=$1 lacks_sdl=$2 missing='' package kind name
    while read -r package kind name; do
        is_present "$kind" "$name" || missing+=$'\n'"  the $kind $name ($package on Debian)"
    done <<<"$rows"
    if $lacks_sdl; then
        missing+=$'\n'"  SDL 3.2 or later, where pkg-config finds it (https://libsdl.org)"
    fi
    [[ -z $missing ]] || fail "packages are installed for you only on Debian. Please install:$missing"
}

install_missing() {
    local rows=$1 lacks_sdl=$2 wanted=() missing=() package installed
    while read -r package _; do wanted+=("$package"); done <<<"$rows"

    local builds_sdl=false
    if $lacks_sdl && grep -qx 'VERSION_ID="12"' /etc/os-release; then
        builds_sdl=true
        wanted+=(dpkg-dev "${sdl_packages[@]}")
    elif $lacks_sdl; then
        wanted+=(libsdl3-dev)
    fi

    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done

    if ((${#missing[@]})); then say "will install with apt-get: ${missing[*]}"; fi
    if $builds_sdl; then say "will build SDL3 from Debian 13's source in $sdl_prefix (once; a few minutes)"; fi

    if ((${#missing[@]})); then apt_install "${missing[@]}"; fi
    if $builds_sdl; then build_once "$sdl_prefix" libsdl3/trixie build_sdl; fi
}

# One unreachable repository fails an update, though the others may have all that is wanted.
apt_update() {
    as_root apt-get -qq update >&2 || true
}

apt_install() {
    can_be_root || fail "that takes root, and there is no sudo. As root, run:
  apt-get update && apt-get install --no-install-recommends $*"
    apt_update
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# download_source PACKAGE/SUITE [APT FLAGS] downloads a source package into this folder. Apt checks its signature,
# and keeps a list of its own, so the system's is untouched.
download_source() (
    local state=$cache/apt mirror suite=${1#*/}
    [[ -n $(debian_mirror) ]] || apt_update
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || fail "apt knows no Debian mirror to take the source of ${1%/*} from"

    mkdir -p "$state/$suite/lists/partial"
    exec 8>"$state/lock"
    flock 8
    state+=/$suite
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
    local apt=(apt-get -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Acquire::Retries=3)
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --download-only "${@:2}" "${1%/*}"
)

# Unpacks the downloaded package as ./source, with Debian's patches if they came with it.
unpack_source() {
    if compgen -G '*.dsc' >/dev/null; then
        quietly dpkg-source --no-check --extract ./*.dsc source
    else
        mkdir source
        tar -xf ./*.orig.tar.* -C source --strip-components=1
    fi
}

# build_once PREFIX RECIPE COMMAND... runs the command in an empty folder, to fill $stage, which then becomes
# PREFIX. That is skipped if PREFIX was made by the same RECIPE, which is any text.
#
# The prefix appears whole, by a rename, so an interrupted build leaves only a folder that the next
# one clears. The lock makes a second ./dev wait for the first.
# shellcheck disable=SC2030 # the command reads these variables
build_once() (
    local prefix=$1 recipe=$2 work=$1.partial
    local stage=$work/stage$prefix
    mkdir -p "${prefix%/*}"
    exec 9>"$prefix.lock"
    flock 9
    if [[ -f $prefix/recipe && $(<"$prefix/recipe") == "$recipe" ]]; then return; fi

    rm -rf "$work"
    mkdir -p "$stage"
    cd "$work" || exit
    "${@:3}"
    echo "$recipe" >"$stage/recipe"
    if [[ -e $prefix ]]; then mv "$prefix" outdated; fi
    mv "$stage" "$prefix"
    rm -rf "$work"
)

# cmake_sdl [CMAKE FLAGS] builds ./source for build_once, without the parts that Coir never uses.
# shellcheck disable=SC2031,SC2120 # it runs inside build_once, and gets flags from libraries.sh
cmake_sdl() {
    quietly cmake -G Ninja -S source -B build -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DSDL_TEST_LIBRARY=OFF -DSDL_GPU=OFF -DSDL_RENDER_GPU=OFF -DSDL_VULKAN=OFF -DSDL_CAMERA=OFF "$@"
    compile build
    quietly env DESTDIR="$PWD/stage" cmake --install build
}

build_sdl() {
    say "building SDL3"
    download_source libsdl3/trixie
    unpack_source
    # shellcheck disable=SC2119 # this system's build needs no more flags
    cmake_sdl
}
