#!/usr/bin/env bash
# Makes, builds, tests and packs games with an installed Coir. Usage: new_game.sh PREFIX CASE...
set -euo pipefail

source=$(cd "$(dirname "$0")/../.." && pwd)
prefix=$1
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace

fails() {
    ! "$@"
}

# check_archive ARCHIVE PROGRAM: unpacked elsewhere, it takes nothing from this system but the runtimes.
check_archive() {
    local folder="$work/a player's games" library
    rm -rf "$folder" && mkdir "$folder"
    case $1 in
    *.zip) unzip -q "$1" -d "$folder" && folder=$folder/$2 ;;
    *) tar -xzf "$1" -C "$folder" --strip-components=1 ;;
    esac
    [[ -z $(find "$folder" -type l) ]]

    # Only a shared Coir is a second file.
    [[ -z $(find "$folder" -name '*.so*' -not -name 'libcoir.so*') ]]
    ldd "$folder/$2" | grep -vF "=> $folder/lib/" >"$work/foreign"
    fails grep -vE '^\s*(linux-|/.*/ld-|lib[cm]\.so)' "$work/foreign"
    (cd / && env -i "$folder/$2" --headless --renderer sdl --frames 60 --screenshot "$work/played.png") 2>"$work/errors"
    [[ -s $work/played.png && ! -s $work/errors ]]

    cmp "$source/LICENSE" "$folder/licenses/coir/LICENSE"
    for library in sdl3 lua zlib freetype harfbuzz unibreak spng vorbis default-font; do
        grep -qi 'copyright\|(c)' "$folder/licenses/coir/$library.txt"
    done
    fails grep -rE 'GNU (LESSER )?GENERAL' "$folder/licenses"
}

case_template() {
    local name="Zoë's (1st) game & co, 100% @home!"
    "$prefix/bin/coir" new "$name"
    cd "$name"
    echo hidden >assets/.notes
    mkdir 'assets/more art' && ln -s ../star.png 'assets/more art/linked.png'
    cmake -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    ctest --test-dir build --no-tests=error

    (cd build && cpack) 2>&1 | tee said
    fails grep 'was not found' said
    mv build/zos-1st-game-co-100-home-0.1.0-Linux.tar.gz "$work/game.tar.gz"
    tar -tzf "$work/game.tar.gz" >packed
    grep -q '/assets/more art/linked.png$' packed
    fails grep -F .notes packed

    # Its test is a real one.
    rm assets/star.png
    fails ctest --test-dir build
    cd "$work" && rm -rf "$name"
    check_archive game.tar.gz zos-1st-game-co-100-home
}

# Does what docs/tutorial.md says, in its order: runs each `sh` block, appends each `cmake` block, and builds each step.
case_tutorial() {
    local page=$source/docs/tutorial.md line number=0 kind=''
    export HOME=$work
    ln -s "$prefix" "$HOME/coir"
    awk -v out="$work" -f "$source/tests/docs/samples.awk" "$page"

    while IFS= read -r -u 3 line; do
        number=$((number + 1))
        case $kind:$line in
        ':```c')
            kind=c
            grep -v '^#line' "$work/$number.c" >src/main.c
            cmake --build build
            ctest --test-dir build --no-tests=error
            ;;
        ':```'*) kind=${line#'```'} ;;
        *':```') kind='' ;;
        sh:*) eval "$line" ;;
        cmake:*) echo "$line" >>CMakeLists.txt ;;
        ':    build/orbit --record '*) eval "$line --headless --frames 900" ;;
        esac
    done 3<"$page"
    check_archive build/orbit-0.1.0-Linux.tar.gz orbit

    ctest --test-dir build --no-tests=error -R first
    sed -i 's/speed = 120/speed = 121/' src/main.c
    cmake --build build
    fails ctest --test-dir build --output-on-failure -R first >said
    grep -q 'diverge' said
}

case_lua_template() {
    "$prefix/bin/coir" new --lua "Zoë's hop"
    grep -qF "\"$prefix/share/coir/lua\"" "Zoë's hop/.luarc.json"
    "$prefix/bin/coir" pack "Zoë's hop"
    rm -r "Zoë's hop"
    check_archive zoës-hop-linux.zip zoës-hop
}

# Runs each `sh` block of docs/lua-tutorial.md, with the finished game. tests/docs runs its steps.
case_lua_tutorial() {
    local page=$source/docs/lua-tutorial.md line kind=''
    export PATH=$prefix/bin:$PATH
    mkdir lua && cd lua
    "$source/tests/docs/lua_samples.py" coir "$page" --write "$work/finished"
    while IFS= read -r -u 3 line; do
        case $kind:$line in
        ':```'*) kind=${line#'```'} ;;
        *':```') kind='' ;;
        sh:*) eval "$line" ;;
        ':    coir run . --watch') cp "$work"/finished/* . ;;
        ':    coir run . --record '*) eval "$line --headless --renderer sdl --size 96x54 --frames 900" ;;
        esac
    done 3<"$page"
    check_archive orbit-linux.zip orbit
    [[ $(cd "$work/a player's games/orbit/assets" && echo ./*) == './README.md ./assets ./main.lua ./rock.lua' ]]
    "$work/a player's games/orbit/orbit" --headless --replay first.rec

    sed -i 's/speed = 120/speed = 121/' main.lua
    fails coir run . --headless --replay first.rec 2>said
    grep -q 'diverge' said
}

for name in "${@:2}"; do
    cd "$work"
    "case_$name"
done
