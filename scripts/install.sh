# shellcheck shell=bash
# ./dev install. Sourced by ./dev.

# Sets `prefix` to the absolute path, and `existing` to the part of it that is there already.
choose_prefix() {
    [[ $# -eq 1 && -n $1 && $1 != -* ]] ||
        wrong_call "usage: ./dev install [windows|web] PREFIX, or ./dev install runtime linux|windows|web PREFIX"
    prefix=$1
    [[ $prefix == /* ]] || prefix=$PWD/$prefix
    existing=$prefix
    while [[ ! -e $existing ]]; do existing=$(dirname "$existing"); done
    [[ -d $existing ]] || fail "$existing is not a folder"
    [[ -w $existing ]] || can_be_root || fail "cannot write in $existing, and there is no sudo"
}

# copy_to_prefix PRESET [CMAKE FLAGS]
copy_to_prefix() {
    local built=${root:?}/build/$1
    if [[ -w $existing ]]; then
        quietly cmake --install "$built" --prefix "$prefix" "${@:2}"
    else
        # Only the copy is made as root, so the build folder stays the user's.
        rm -rf "$built/stage"
        quietly env DESTDIR="$built/stage" cmake --install "$built" --prefix "$prefix" "${@:2}"
        say "will copy to $prefix with sudo"
        as_root mkdir -p "$prefix"
        as_root cp -RPf "$built/stage$prefix/." "$prefix"
    fi
    prefix=$(cd "$prefix" && pwd)
}

install_runtime() {
    contains "${1:-}" linux "${platforms[@]:?}" || wrong_call "usage: ./dev install runtime linux|windows|web PREFIX"
    choose_prefix "${@:2}"
    build_runtime "$1"
    copy_to_prefix "$(preset_of "$1")" --component runtime
    say "installed in $prefix. To pack a Lua game with it:
  $(printf %q "$prefix")/bin/coir pack FOLDER --for $1"
}

install_for_platform() {
    choose_prefix "${@:2}"
    need_libraries "$1"
    build "$1" coir-installed
    copy_to_prefix "$1"
    say "installed in $prefix. To build a game for $1, in its folder:
  cmake -B build/$1 --toolchain $(printf %q "$root")/cmake/toolchains/$1.cmake -DCMAKE_PREFIX_PATH=$(printf %q "$prefix")
  cmake --build build/$1"
}

install_here() {
    choose_prefix "$@"
    need build
    build release coir-installed
    copy_to_prefix release
    say "installed in $prefix. To build a game in C:
  export PKG_CONFIG_PATH=$(printf %q "$prefix")/lib/pkgconfig
  cc game.c \$(pkg-config --cflags --libs coir-main)
To start one in Lua:
  $(printf %q "$prefix")/bin/coir new --lua NAME"
}

command_install() {
    local prefix existing
    if [[ ${1:-} == runtime ]]; then
        install_runtime "${@:2}"
    elif contains "${1:-}" "${platforms[@]:?}"; then
        install_for_platform "$@"
    else
        install_here "$@"
    fi
}
