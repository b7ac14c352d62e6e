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
    tar -xzf "$1" -C "$folder" --strip-components=1
    [[ -z $(find "$folder" -type l) ]]

    ldd "$folder/$2" >"$work/loaded"
    grep -qF "libfreetype.so.6 => $folder/lib/" "$work/loaded"
    grep -qF "libSDL3.so.0 => $folder/lib/" "$work/loaded"
    grep -vF "=> $folder/lib/" "$work/loaded" >"$work/foreign"
    fails grep -vE '^\s*(linux-|/.*/ld-|lib(c|m|gcc_s|stdc\+\+)\.so)' "$work/foreign"
    (cd / && env -i "$folder/$2" --headless --renderer sdl --frames 60 --screenshot "$work/played.png") 2>"$work/errors"
    [[ -s $work/played.png && ! -s $work/errors ]]

    cmp "$source/LICENSE" "$folder/licenses/coir/LICENSE"
    grep -rq 'Sam Lantinga' "$folder/licenses"
    if command -v dpkg-query >/dev/null; then
        # A game links only the parsers that it uses, and this one has text.
        for library in freetype harfbuzz unibreak cjson expat zstd; do
            [[ $library =~ cjson|expat|zstd ]] && ! grep -q "lib$library" "$work/loaded" && continue
            grep -qi copyright "$folder"/licenses/lib"$library"*.txt
        done
        grep -q 'GNU LESSER' "$folder"/licenses/common-licenses/LGPL-2.1
    fi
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
    if command -v dpkg-query >/dev/null; then fails grep 'was not found' said; fi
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

for name in "${@:2}"; do
    cd "$work"
    "case_$name"
done
