# shellcheck shell=bash
# The compiler of each platform, and the libraries built with it. They are built once, in CACHE/prebuilt, so that every preset
# shares them. Sourced by ./dev.

emscripten=${cache:?}/emscripten-4.0.9
# Emscripten comes with an older one, which fails to optimise for size.
binaryen=$cache/binaryen-121

# conda_package PREFIX installs the package that PREFIX is named after. It cannot be moved into place, so a mark
# shows that it is whole.
conda_package() (
    local package=${1##*/}
    mkdir -p "$cache"
    exec 9>"$1.lock"
    flock 9
    if [[ -f $1/installed ]]; then return; fi

    command -v micromamba >/dev/null ||
        fail "$package is installed from conda-forge with the program micromamba. Please install that, and put it in PATH"
    say "installing $package from conda-forge in $1"
    rm -rf "$1"
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${package%-*}=${package##*-}"
    touch "$1/installed"
)

need_compiler() {
    case $1 in
    windows) need cmake mingw ;;
    arm) need cmake arm ;;
    web)
        need cmake
        conda_package "$emscripten"
        conda_package "$binaryen"
        export EM_BINARYEN_ROOT=$binaryen EMSDK_PYTHON=$emscripten/bin/python3
        ;;
    esac
}

# build_project FOLDER PLATFORM builds and installs a CMake project, for build_once.
build_project() {
    local flags=()
    [[ $2 == native ]] || flags+=(--toolchain "${root:?}/cmake/toolchains/$2.cmake")
    say "building $1 for ${2/native/this system}, once, in ${prefix:?}"
    quietly cmake -G Ninja -S "$root/$1" -B build "${flags[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib
    compile build
    quietly env DESTDIR="$PWD/stage" cmake --install build
}

# prebuilt_prefix NAME FILES... prints a folder that is named after what the files hold, so any change leads to a new build.
prebuilt_prefix() {
    echo "$cache/prebuilt/$1-$(cat "${@:2}" | cksum | cut -d ' ' -f 1)"
}

# need_libraries PLATFORM makes sure of the compiler and the libraries. `configure` then passes them to CMake.
need_libraries() {
    local name sdl others
    need_compiler "$1"
    need_sources
    name=${1/native/$(uname -sm | tr ' ' -)}
    sdl=$(prebuilt_prefix "$name-sdl3" "$root/libraries/sdl3/CMakeLists.txt" "${library_sources:?}/sdl3/debian-version")
    others=$(prebuilt_prefix "$name" "$root"/libraries/*.{txt,cmake} "$library_sources"/*/debian-version)

    build_once "$sdl" "$1" build_project libraries/sdl3 "$1"
    build_once "$others" "$1" build_project libraries "$1"
    printf -v "prebuilt_sdl_$1" %s "$sdl"
    printf -v "prebuilt_libraries_$1" %s "$others"
}
