# shellcheck shell=bash
# Finds what a command needs and, on Debian, installs what is missing. Sourced by ./dev.

# libraries/Sources.cmake looks in the same place.
# shellcheck disable=SC2034 # the other scripts use it
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/coir

# Each line is a group, a Debian package, and what shows its presence on other systems: a program, a header, or nothing.
# SDL compiles in a driver for each of the group `drivers` that it finds, and loads the library at run time.
packages='
cmake    cmake               program cmake
cmake    ninja-build         program ninja
cmake    python3             program python3
native   gcc                 program cc
native   g++                 program c++
native   libc6-dev
drivers  pkgconf
drivers  libx11-dev
drivers  libxext-dev
drivers  libxcursor-dev
drivers  libxi-dev
drivers  libxfixes-dev
drivers  libxrandr-dev
drivers  libxss-dev
drivers  libwayland-dev
drivers  libxkbcommon-dev
drivers  libdecor-0-dev
drivers  libegl-dev
drivers  libgl-dev
drivers  libgles-dev
drivers  libasound2-dev
drivers  libpulse-dev
drivers  libudev-dev
drivers  libdbus-1-dev
download dpkg-dev
download debian-archive-keyring
graphics libgl1
graphics libegl1
graphics libgles2
graphics libgl1-mesa-dri
test     git                 program git
test     gdb                 program gdb
test     procps              program pgrep
test     unzip               program unzip
test     pkgconf             program pkg-config
test     unicode-data
test     libharfbuzz-bin     program hb-shape
test     fonts-wqy-microhei
test     locales
windows  xvfb                program Xvfb
windows  xauth               program xauth
windows  xdotool             program xdotool
windows  xclip               program xclip
windows  x11-apps            program xwd
windows  x11-utils           program xwininfo
windows  openbox             program openbox
windows  imagemagick         program convert
interop  libglfw3-dev        header  GLFW/glfw3.h
bench    libev-dev           header  ev.h
peers    love
fuzz     clang               program clang
fuzz     libclang-rt-dev
fuzz     llvm
format   clang-format        program clang-format
lint     clang               program clang
lint     clang-tidy          program clang-tidy
lint     mypy                program mypy
lint     shellcheck          program shellcheck
arm      gcc-aarch64-linux-gnu program aarch64-linux-gnu-gcc
arm      g++-aarch64-linux-gnu program aarch64-linux-gnu-g++
arm      qemu-user           program qemu-aarch64
mingw    gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc-win32
mingw    g++-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-g++-win32
chroot   debootstrap         program debootstrap
wine     wine                program wine
wine     wine64
browser  chromium            program chromium
browsers firefox-esr         program firefox-esr
browsers pulseaudio          program pulseaudio
browsers webkit2gtk-driver   program WebKitWebDriver
browsers xvfb                program Xvfb
browser  fonts-wqy-microhei
msvc     clang               program clang
msvc     libwine-dev
'

# Ubuntu, and others that are made from Debian, name their packages as it does.
has_apt() {
    grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release
}

# Makes sure of every package in the GROUPS. The group `build` is all that this system's engine is built from.
need() {
    local groups=("$@") rows
    if contains build "$@"; then groups+=(cmake native drivers); fi
    rows=$(while read -r group row; do
        if contains "$group" "${groups[@]}"; then echo "$row"; fi
    done <<<"$packages")

    if has_apt; then install_missing "$rows"; else name_missing "$rows"; fi
    if contains build "$@"; then need_libraries native; fi
}

is_present() {
    case $1 in
    program) command -v "$2" >/dev/null ;;
    header) cc -E - <<<"#include <$2>" &>/dev/null ;;
    esac
}

name_missing() {
    local missing='' package kind name
    while read -r package kind name; do
        is_present "$kind" "$name" || missing+=$'\n'"  the $kind $name ($package on Debian)"
    done <<<"$1"
    [[ -z $missing ]] || fail "packages are installed for you only on Debian and Ubuntu. Please install:$missing"
}

install_missing() {
    local wanted=() missing=() package installed
    while read -r package _; do wanted+=("$package"); done <<<"$1"
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        say "will install with apt-get: ${missing[*]}"
        apt_install "${missing[@]}"
    fi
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
