# shellcheck shell=bash
# What ./dev's commands share. All of it writes to standard error, leaving the output to the game.

say() {
    echo "dev: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

wrong_call() {
    say "$@"
    exit 2
}

# Whether the first argument is among the rest.
contains() {
    local word=$1 other
    shift
    for other; do
        if [[ $other == "$word" ]]; then return 0; fi
    done
    return 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 1
}

can_be_root() {
    ((EUID == 0)) || command -v sudo >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

job_count() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
}

# configure PRESET [FOLDER [CMAKE FLAGS]] prepares build/FOLDER, which is build/PRESET by default. It comes after
# need_libraries.
configure() {
    local preset=$1 folder=${root:?}/build/${2:-$1} platform=native
    if [[ -f $root/cmake/toolchains/$preset.cmake ]]; then platform=$preset; fi
    local sdl=prebuilt_sdl_$platform libraries=prebuilt_libraries_$platform
    # CMake refuses a folder that was moved or copied along with the checkout.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
    fi
    (cd "$root" && quietly cmake --preset "$preset" -B "$folder" \
        "-DCOIR_PREBUILT_SDL3=${!sdl}" "-DCOIR_PREBUILT_LIBRARIES=${!libraries}" "${@:3}")
}

# compile FOLDER [NINJA ARGUMENTS]. A terminal gets a line of progress, and a log only what went wrong.
compile() {
    local command=(ninja -C "$1" -j "$(job_count)" "${@:2}")
    if [[ -t 2 ]]; then "${command[@]}" >&2; else quietly "${command[@]}"; fi
}

# build PRESET [TARGETS]
build() {
    say "building in build/$1"
    configure "$1"
    compile "$root/build/$1" "${@:2}"
}
