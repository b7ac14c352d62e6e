#!/usr/bin/env bash
# What `coir new` writes, and what it refuses. tests/packaging builds the result. Usage: new.sh COIR
set -euo pipefail

coir=$1
template=$(cd "$(dirname "$0")/../../tools/template" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2; cat "$work/said" >&2' ERR
set -o errtrace
mkdir "$work/here" && cd "$work/here"

# ends_with STATUS WORDS ARGUMENTS...
ends_with() {
    local status=0
    "$coir" new "${@:3}" >"$work/said" 2>&1 || status=$?
    ((status == $1))
    grep -qF -- "$2" "$work/said"
}

# makes NAME PROGRAM HEADING
makes() {
    ends_with 0 "build/$2" -- "$1"
    grep -qxF "project($2 VERSION 0.1.0 LANGUAGES C)" "./$1/CMakeLists.txt"
    grep -qF ".title = \"$(basename -- "$1")\"," "./$1/src/main.c"
    grep -qF ".id = \"$(basename -- "$1")\"," "./$1/src/main.c"
    grep -qxF "# $3" "./$1/README.md"
}

refused_names_leave_nothing() {
    local name
    for name in a{\",\\,\;,\$,\#,\[,\],\*,\?,\<,\>,\|,:}b; do
        ends_with 2 "cannot contain '${name:1:1}'" "$name"
    done
    for name in '' / . .. ' a' 'a ' a.; do
        ends_with 2 'cannot be empty' "$name"
    done
    ends_with 2 'no control character' $'two\nlines'
    ends_with 2 'must be UTF-8' $'caf\xe9'
    ends_with 2 'only 100 bytes' "$(printf 'a%.0s' {0..100})"
    ends_with 2 'only 1024 bytes' "$(printf 'a/%.0s' {0..600})"
    ends_with 2 'new needs a name'
    ends_with 2 'new takes one name, and was also given "Game"' My Game
    ends_with 2 'new has no flag' --force
    [[ -z $(ls -A) ]]
}

template_is_copied_whole() {
    ends_with 0 'Made New Game' 'New Game'
    diff -r "$template" 'New Game'
}

any_other_name_stays_text() {
    makes 'Space Race 2' space-race-2 'Space Race 2'
    makes "Ann's \`a_b\` & %s ~" anns-a-b-s "Ann's \\\`a\\_b\\\` \\& %s \\~"
    makes 'new-game New Game' new-game-new-game 'new-game New Game'
    makes 宇宙 game 宇宙
    makes Test test-game Test
    makes -dash dash -dash
    makes 'some/new folders/Deep/' deep Deep
}

lua_template_is_copied_whole() {
    mkdir lua && cd lua
    ends_with 0 'coir run . --watch' 'New Game' --lua
    diff -r -x assets -x .luarc.json "$template/../lua_template" 'New Game'
    diff -r "$template/assets" 'New Game/assets'
    cd ..
}

# The path has characters that JSON must escape.
editor_finds_the_annotations() {
    local prefix=$work/$'a "pré\tfix"'
    mkdir -p "$prefix"/{bin,share/coir/lua}
    cp "$coir" "$prefix/bin/coir"
    coir=$prefix/bin/coir ends_with 0 "Made Zoë's game" --lua "Zoë's game"
    python3 -c 'import json, sys; sys.exit(json.load(sys.stdin)["workspace.library"] != sys.argv[1:])' \
        "$prefix/share/coir/lua" <"Zoë's game/.luarc.json"
    grep -qF "title = \"Zoë's game\"," "Zoë's game/main.lua"
    grep -qxF '/zoës-game-*.zip' "Zoë's game/.gitignore"

    rm -r "$prefix/share"
    coir=$prefix/bin/coir ends_with 0 'share/coir/lua is not installed' --lua Alone
    ends_with 1 'is already there' --lua Alone
    ends_with 2 'new needs a name' --lua
}

nothing_is_overwritten() {
    mkdir empty full
    echo mine | tee file >full/README.md
    ln -s nowhere link
    for name in empty full full/ file; do
        ends_with 1 'is already there' $name
    done
    ends_with 1 'cannot be made' link
    ends_with 1 'cannot be made' file/game
    [[ $(cat file full/*) == $'mine\nmine' && -z $(ls -A empty) && -L link && ! -e nowhere ]]
}

full_disk_leaves_no_half_project() {
    (trap '' XFSZ && ulimit -f 2 && ends_with 1 'cannot be written' cramped)
    [[ ! -e cramped ]]
}

refused_names_leave_nothing
template_is_copied_whole
any_other_name_stays_text
lua_template_is_copied_whole
editor_finds_the_annotations
nothing_is_overwritten
full_disk_leaves_no_half_project
