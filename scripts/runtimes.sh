# shellcheck shell=bash
# The runtimes that `coir pack` makes a Lua game's zip from. Sourced by ./dev.

preset_of() {
    echo "${1/linux/release}"
}

# The folder that has the platform's runtime, once that is built.
runtimes_of() {
    echo "${root:?}/build/$(preset_of "$1")/share/coir/runtimes"
}

build_runtime() {
    if [[ $1 == linux ]]; then need build; else need_libraries "$1"; fi
    build "$(preset_of "$1")" coir-runtime
}

# pack_game PLATFORM FOLDER ZIP comes after that platform's runtime is built.
pack_game() {
    need build
    build release coir-tool
    quietly env COIR_RUNTIMES="$(runtimes_of "$1")" "$root/build/release/coir" pack "$2" --for "$1" --out "$3"
}
