#!/usr/bin/env bash
# Builds a user's programs against Coir in each supported way. Usage: packaging.sh CASE
set -euo pipefail

source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace
cd "$work"

checkout="$work/a checkout"
prefix=$work/prefix
sdl_cache=${XDG_CACHE_HOME:-$HOME/.cache}/coir/sdl3
export XDG_CACHE_HOME=$work/cache

# Most cases are about linking, and need not wait for the optimiser.
unoptimised=-DCMAKE_BUILD_TYPE=None
no_sdl=-DCMAKE_DISABLE_FIND_PACKAGE_SDL3=ON

copy_sources() {
    mkdir "$checkout"
    cp -R "$source"/{CMakeLists.txt,CMakePresets.json,LICENSE,dev,cmake,examples,include,scripts,src,tools} "$checkout"
    cp -R "$source/tests/packaging/consumer" game
}

# Offers the SDL3 that the tests were built with. A cached one is copied, so that it can be deleted.
prepare_engine() {
    cp "$source"/examples/{hello.c,assets/ship.png} game
    if [[ $SDL3_DIR -ef $sdl_cache/lib/cmake/SDL3 ]]; then
        mkdir -p "$XDG_CACHE_HOME/coir"
        cp -RP "$sdl_cache/." "$XDG_CACHE_HOME/coir/sdl3"
        unset SDL3_DIR
    else
        export PKG_CONFIG_PATH=$SDL3_DIR/../../pkgconfig
    fi
}

delete_checkout_and_cache() {
    rm -rf "$checkout" "$XDG_CACHE_HOME"
}

# says WORDS COMMAND...: the command succeeds, and prints the words.
says() {
    "${@:2}" 2>&1 | tee said
    grep -qF -- "$1" said
}

fails() {
    ! "$@"
}

check_timer() {
    [[ $(env -i "$1") == "8 beats" ]]
}

# Run in game/, the program finds its picture there.
check_hello() {
    (cd game && env -i "$work/$1" --headless --frames 90 --screenshot "$work/hello.png") >beats
    printf 'beat %d at x=%d\n' 1 300 2 500 3 500 | diff - beats
    [[ $(head -c 4 hello.png | tail -c 3) == PNG ]]
    rm hello.png
}

# with_pkg_config NAME MODULE compiles game/NAME.c to NAME, with no other variable set.
with_pkg_config() {
    env -i PATH="$PATH" PKG_CONFIG_PATH="$prefix/lib/pkgconfig" \
        sh -c "cc game/$1.c \$(pkg-config --cflags --libs $2) -o $1"
}

# Builds game/ in game-build/, and checks that of Coir's flags and folders only those for exact replay reached it.
with_cmake() {
    cmake -S game -B game-build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    cmake --build game-build --parallel 2
    grep '"command".*/game/[a-z]*\.c' game-build/compile_commands.json >commands
    fails grep -v -e ' -ffp-contract=off' commands
    sed -i 's/ -ffp-contract=off//; s/ -fno-tree-slp-vectorize//' commands
    fails grep -E -e ' -(W|f|std)|/src |/stb|sdl3' commands
}

check_installed_engine() {
    says "width=96" env -i "$prefix/bin/coir" inspect game/ship.png
    with_pkg_config hello coir-main
    check_hello hello
    with_pkg_config timer coir-scheduler
    check_timer ./timer

    with_cmake -DCMAKE_PREFIX_PATH="$prefix"
    check_hello game-build/hello
    check_timer game-build/timer
}

# The other tests replay these with little optimisation, so the two builds must agree to the last bit.
check_optimised_replays() {
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs coir-main)"
    cc -O2 -march=native "$source"/examples/shooter/*.c "${flags[@]}" -o shooter
    ln -s "$source/examples/shooter/assets" assets
    ./shooter --headless --replay "$source/tests/shooter/win.rec"
    ./shooter --headless --replay "$source/tests/shooter/lose.rec"
    rm assets
}

# ./dev install, then pkg-config and find_package with nothing left but the prefix.
case_install() {
    prepare_engine
    mkdir -p "$prefix/lib"
    echo "another SDL3" | tee "$prefix"/lib/libSDL3.so{,.0} >other-sdl
    "$checkout/dev" install prefix
    delete_checkout_and_cache

    cmp other-sdl "$prefix/lib/libSDL3.so"
    cmp other-sdl "$prefix/lib/libSDL3.so.0"
    if [[ -n ${SDL3_DIR:-} ]]; then
        rm "$prefix"/lib/libSDL3.so*
    else
        grep -q 'Sam Lantinga' "$prefix/share/licenses/coir/SDL3.txt"
    fi
    grep -q 'Sean Barrett' "$prefix/share/licenses/coir/stb.txt"
    grep -q 'Bitstream' "$prefix/share/licenses/coir/default-font.txt"
    cmp "$source/LICENSE" "$prefix/share/licenses/coir/LICENSE"
    fails grep -rE '#include *<(SDL|stb|GL|zlib)' "$prefix/include"
    check_installed_engine
    check_optimised_replays
    "$source/tests/packaging/new_game.sh" "$prefix" template tutorial
}

# The shared library exports the functions of the public headers, and nothing else.
check_exports() {
    sed -nE '/^typedef/d; s/^[a-z][a-z0-9_ ]*[ *](coir_[a-z0-9_]+)\(.*/\1/p' "$prefix"/include/coir/*.h | grep -vx coir_main | sort >public
    (($(wc -l <public) > 400))
    nm -D --defined-only --format=just-symbols "$prefix/lib/libcoir.so" | sort | diff public -
}

case_shared() {
    prepare_engine
    cmake -S "$checkout" -B "$checkout/build" $unoptimised -DCOIR_ENGINE=ON -DBUILD_SHARED_LIBS=ON
    cmake --build "$checkout/build" --parallel 2
    cmake --install "$checkout/build" --prefix "$prefix"
    delete_checkout_and_cache

    check_installed_engine
    says "$prefix/lib/libcoir.so" ldd hello
    check_exports
    "$source/tests/interop/lua.sh" "$prefix" || (($? == 77))
    "$source/tests/packaging/new_game.sh" "$prefix" template
}

case_fetch_content() {
    prepare_engine
    export GIT_CONFIG_GLOBAL=/dev/null
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    mv "$checkout" repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm "The working tree"

    says "dev setup" fails cmake -S game -B game-build -DCOIR_URL="file://$work/repository" $no_sdl
    with_cmake -DCMAKE_DISABLE_FIND_PACKAGE_SDL3=OFF
    check_hello game-build/hello
    check_timer game-build/timer
}

# On a machine with a C compiler, CMake and a build tool, and nothing else.
case_scheduler_alone() {
    mkdir bin
    local tool
    for tool in cc as ld ar ranlib cmake make ninja sh uname; do
        if command -v $tool >/dev/null; then ln -s "$(command -v $tool)" bin; fi
    done
    local cmake=(env -i PATH="$work/bin" CMAKE_GENERATOR="$CMAKE_GENERATOR" cmake)
    local bare=("$no_sdl" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF)

    says "only its scheduler" "${cmake[@]}" -S "$checkout" -B build $unoptimised "${bare[@]}"
    "${cmake[@]}" --build build
    "${cmake[@]}" --install build --prefix "$prefix"
    says "SDL 3.2 or later" fails "${cmake[@]}" build -DCOIR_ENGINE=ON
    delete_checkout_and_cache

    "${cmake[@]}" -S game -B game-build -DSCHEDULER_ONLY=ON -DCMAKE_PREFIX_PATH="$prefix" "${bare[@]}"
    "${cmake[@]}" --build game-build
    check_timer game-build/timer
}

copy_sources
"case_$1"
