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
real_cache=${XDG_CACHE_HOME:-$HOME/.cache}/coir
export XDG_CACHE_HOME=$work/cache

# Most cases are about linking, and need not wait for the optimiser.
unoptimised=-DCMAKE_BUILD_TYPE=None

copy_sources() {
    mkdir "$checkout"
    cp -R "$source"/{CMakeLists.txt,CMakePresets.json,LICENSE,dev,bindings,cmake,examples,include,libraries,scripts,src,tools} "$checkout"
    cp -R "$source/tests/packaging/consumer" game
    mkdir game/assets
    cp "$source/examples/hello.c" game
    cp "$source/examples/assets/ship.png" game/assets
}

# Offers the libraries that the tests were built with, through links that can be deleted.
prepare_engine() {
    mkdir -p "$XDG_CACHE_HOME/coir"
    ln -s "$real_cache"/{sources,prebuilt} "$XDG_CACHE_HOME/coir"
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

# Run in game/assets, the program finds its picture there.
check_hello() {
    (cd game/assets && env -i "$work/$1" --headless --frames 90 --screenshot "$work/hello.png") >beats
    printf 'beat %d at x=%d\n' 1 300 2 500 3 500 | diff - beats
    [[ $(head -c 4 hello.png | tail -c 3) == PNG ]]
    rm hello.png
}

check_embed() {
    [[ $(env -i "$1" --headless --frames 1) == $'42\t5.0' ]]
}

# with_pkg_config NAME MODULES compiles game/NAME.c to NAME, with no other variable set.
with_pkg_config() {
    env -i PATH="$PATH" PKG_CONFIG_PATH="$prefix/lib/pkgconfig" \
        sh -c "cc game/$1.c \$(pkg-config --cflags --libs $2) -o $1"
}

# Builds game/ in game-build/, and checks that of Coir's flags and folders only those for exact replay, and Lua's headers, reached it.
with_cmake() {
    cmake -S game -B game-build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    cmake --build game-build --parallel 2
    grep '"command".*/game/[a-z]*\.c' game-build/compile_commands.json >commands
    fails grep -v -e ' -ffp-contract=off' commands
    sed -i 's/ -ffp-contract=off//; s/ -fno-tree-slp-vectorize//; s| -isystem [^ ]*/lua/include||' commands
    fails grep -E -e ' -(W|f|std)|/src |sdl3|libraries' commands
}

check_installed_engine() {
    says "width=96" env -i "$prefix/bin/coir" inspect game/assets/ship.png
    with_pkg_config hello coir-main
    check_hello hello
    with_pkg_config timer coir-scheduler
    check_timer ./timer
    with_pkg_config embed 'coir-main-shipped coir-lua'
    check_embed ./embed

    with_cmake -DCMAKE_PREFIX_PATH="$prefix"
    check_hello game-build/hello
    check_timer game-build/timer
    check_embed game-build/embed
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

# ./dev install, then pkg-config and find_package with nothing left but the prefix, which has been moved.
case_install() {
    prepare_engine
    mkdir -p "$prefix/lib"
    echo "another library" | tee "$prefix"/lib/lib{SDL3,z,freetype}.{so,a} >other
    mv "$prefix" first
    "$checkout/dev" install first
    "$checkout/dev" install runtime linux other-prefix
    delete_checkout_and_cache
    mv first "$prefix"
    diff -r "$prefix/share/coir/runtimes" other-prefix/share/coir/runtimes
    [[ $(cd other-prefix && echo ./*/*/*) == ./share/coir/runtimes ]]

    fails grep -rIF "$real_cache" "$prefix"
    cmp other "$prefix/lib/libSDL3.a"
    grep -q 'Sam Lantinga' "$prefix/share/licenses/coir/sdl3.txt"
    grep -q 'Bitstream' "$prefix/share/licenses/coir/default-font.txt"
    cmp "$source/LICENSE" "$prefix/share/licenses/coir/LICENSE"
    fails grep -rE '#include *<(SDL|GL|zlib)' "$prefix/include"
    python3 -m json.tool "$prefix/share/coir/api.json" | grep -c coir_sprite_create
    grep -rq -e '---@class coir.Sprite' "$prefix/share/coir/lua"
    check_installed_engine
    check_optimised_replays
    "$source/tests/packaging/new_game.sh" "$prefix" template tutorial lua_tutorial
}

# The shared library exports the functions of the public headers, and nothing else. Lua's are in a library of their own.
check_exports() {
    sed -nE '/^typedef/d; s/^[a-z][a-z0-9_ ]*[ *](coir_[a-z0-9_]+)\(.*/\1/p' "$prefix"/include/coir/*.h |
        grep -vx -e coir_main -e 'coir_lua_.*' | sort >public
    (($(wc -l <public) > 400))
    nm -D --defined-only --format=just-symbols "$prefix/lib/libcoir.so" | sort | diff public -
}

case_shared() {
    prepare_engine
    cmake -S "$checkout" -B "$checkout/build" $unoptimised -DBUILD_SHARED_LIBS=ON
    cmake --build "$checkout/build" --parallel 2
    cmake --install "$checkout/build" --prefix "$prefix"
    delete_checkout_and_cache

    check_installed_engine
    says "=> $prefix/lib/" ldd hello
    check_exports
    "$source/tests/packaging/new_game.sh" "$prefix" template lua_template
}

# A repository takes its libraries from the cache, and says so if they are not there.
case_repository() {
    export GIT_CONFIG_GLOBAL=/dev/null
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    rm -rf "$checkout/libraries/sources"
    mv "$checkout" repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm "The working tree"

    says "source archive" fails cmake -S game -B game-build -DCOIR_REPOSITORY="file://$work/repository"
    cmake -S game -B game-build -DCOIR_SOURCES="$COIR_SOURCES"
}

# The archive needs no cache. `./dev test dist` also compiles its SDL, which takes too long here.
case_archive() {
    prepare_engine
    "$checkout/dev" dist
    mv "$checkout"/dist/coir-*.tar.gz coir.tar.gz
    delete_checkout_and_cache

    with_cmake -DCOIR_ARCHIVE="$work/coir.tar.gz" -DCOIR_PREBUILT_LIBRARIES=
    check_hello game-build/hello
    check_timer game-build/timer

    (cd game-build && cpack)
    tar -xf game-build/consumer-1.0-Linux.tar.gz
    [[ $(cd consumer-1.0-Linux && echo *) == "assets hello licenses" ]]
    grep -q 'Sam Lantinga' consumer-1.0-Linux/licenses/coir/sdl3.txt
    check_hello consumer-1.0-Linux/hello
}

# On a machine with a C compiler, CMake and a build tool, and nothing else.
case_scheduler_alone() {
    mkdir bin
    local tool
    for tool in cc as ld ar ranlib cmake make ninja sh uname; do
        if command -v $tool >/dev/null; then ln -s "$(command -v $tool)" bin; fi
    done
    local cmake=(env -i PATH="$work/bin" CMAKE_GENERATOR="$CMAKE_GENERATOR" cmake)
    local bare=(-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF)

    says "COIR_ENGINE=OFF" fails "${cmake[@]}" -S "$checkout" -B build $unoptimised "${bare[@]}" -DCOIR_SOURCES="$work/none"
    "${cmake[@]}" build -DCOIR_ENGINE=OFF
    "${cmake[@]}" --build build
    "${cmake[@]}" --install build --prefix "$prefix"
    delete_checkout_and_cache

    "${cmake[@]}" -S game -B game-build -DSCHEDULER_ONLY=ON -DCMAKE_PREFIX_PATH="$prefix" "${bare[@]}"
    "${cmake[@]}" --build game-build
    check_timer game-build/timer
}

copy_sources
"case_$1"
