# shellcheck shell=bash
# ./dev lint and ./dev format. Sourced by ./dev.

# The files to work on, relative to the checkout, and which of them are of each kind.
sources=() headers=() scripts=() python_files=() lua_files=()

ruff=${cache:?}/ruff-0.16.9
lua_language_server=$cache/lua-language-server-3.17.1

# Sorts FILES, or with none the whole checkout, into the lists above, and enters the checkout.
choose_files() {
    local places=() place file
    for place; do
        [[ -e $place ]] || wrong_call "there is no file '$place'"
        place=$(readlink -f -- "$place")
        [[ $place/ == "${root:?}"/* ]] || wrong_call "$place is outside the checkout"
        places+=(".${place#"$root"}")
    done
    (($#)) || places=(.)

    cd "$root" || exit
    while read -r file; do
        case $file in
        *.c | *.cpp) sources+=("$file") ;;
        *.h | *.hpp) headers+=("$file") ;;
        *.py) python_files+=("$file") ;;
        *.lua) lua_files+=("$file") ;;
        *.sh | dev | .ci/run) scripts+=("$file") ;;
        esac
    done < <(find "${places[@]}" \( -path ./.git -o -path ./.cache -o -path ./build -o -path ./dist \
        -o -path ./libraries/sources -o -name CMakeFiles \) \
        -prune -o -type f -print | cut -c3- | sort)
}

# in_parallel COMMAND... -- FILES runs the command once for each file, showing the output of failures.
in_parallel() {
    local command=()
    while [[ $1 != -- ]]; do
        command+=("$1")
        shift
    done
    shift
    (($#)) || return 0
    export -f quietly
    printf '%s\0' "$@" | xargs -0 -n 1 -P "$(job_count)" bash -c 'quietly "$@"' bash "${command[@]}"
}

check_format() {
    in_parallel clang-format --dry-run --Werror -- "${sources[@]}" "${headers[@]}"
}

check_scripts() {
    ((${#scripts[@]} == 0)) || shellcheck --external-sources --source-path=. --source-path=SCRIPTDIR "${scripts[@]}"
}

# Ruff demands annotations where ruff.toml says, and mypy checks every folder that has any.
check_python() {
    ((${#python_files[@]})) || return 0
    conda_package "$ruff"
    local folder status=0
    "$ruff/bin/ruff" check --quiet --no-cache "${python_files[@]}" || status=1
    for folder in $(grep -lE '^def .*\) -> ' "${python_files[@]}" | xargs -r dirname | sort -u); do
        quietly mypy --strict --ignore-missing-imports --cache-dir build/mypy "$folder" || status=1
    done
    return $status
}

# The folder that a file's `require` starts from: the nearest with a main.lua, or else its own.
lua_workspace() {
    local folder=${1%/*}
    while [[ ! -f $folder/main.lua && $folder == */* ]]; do folder=${folder%/*}; done
    if [[ -f $folder/main.lua ]]; then echo "$folder"; else echo "${1%/*}"; fi
}

# The language server checks each game against the annotations that are installed. Tests make wrong calls on purpose, so their types
# are not checked.
check_lua() {
    ((${#lua_files[@]})) || return 0
    conda_package "$lua_language_server"
    local work=$root/build/lint-clang/lua file folder types status=0
    mkdir -p "$work"
    for folder in $(for file in "${lua_files[@]}"; do lua_workspace "$file"; done | sort -u); do
        if [[ $folder == tests/* ]]; then types=None; else types=Any; fi
        cat >"$work/config.json" <<END
{
    "runtime.version": "Lua 5.4",
    "workspace.library": ["$root/build/lint-clang/share/coir/lua"],
    "workspace.checkThirdParty": false,
    "diagnostics.groupFileStatus": {"type-check": "$types"}
}
END
        quietly "$lua_language_server/bin/lua-language-server" --check="$root/$folder" --checklevel=Warning \
            --configpath="$work/config.json" --logpath="$work/log" --metapath="$work/meta" || status=1
    done
    return $status
}

# The whole tree is read, since where a public header belongs depends on every folder.
check_layers() {
    find include src \( -name '*.[ch]' -o -name '*.cpp' \) -print0 | sort -z | xargs -0 awk -f scripts/layers.awk >&2
}

# Each of the library's headers compiles when it is included first and twice; a public one as C++ too.
check_headers() {
    local strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wundef -Werror -Iinclude)
    local libraries=(-isystem "${prebuilt_sdl_native:?}/include" -isystem "${prebuilt_libraries_native:?}/include")
    local header compiler program status=0
    for header in "${headers[@]}"; do
        printf -v program '#include "%s"\n#include "%s"\ntypedef int not_empty;' "$header" "$header"
        if [[ $header == include/* ]]; then
            for compiler in gcc clang; do
                [[ $header == *.hpp ]] || $compiler -x c -std=c11 "${strict[@]}" - <<<"$program" || status=1
                $compiler -x c++ -std=c++11 "${strict[@]}" - <<<"$program" || status=1
            done
        elif [[ $header == src/* ]]; then
            gcc -x c -std=c11 "${strict[@]}" -Isrc "${libraries[@]}" - <<<"$program" || status=1
        fi
    done
    return $status
}

# Compiles the sources in build/lint-COMPILER, where warnings are errors. Ninja's FILE^ is FILE's object.
compile_strictly() {
    local folder=build/lint-$1 objects=() file
    for file in "${sources[@]}"; do
        if grep -qF "/$file\"" "$folder/compile_commands.json"; then objects+=("$root/$file^"); fi
    done
    ((${#objects[@]} == 0)) || compile "$folder" -k 0 "${objects[@]}"
}

check_gcc() {
    compile_strictly gcc
}

check_clang() {
    compile_strictly clang
}

# The file that includes raylib's header is built only where ./dev bench has fetched that.
check_tidy() {
    local files=() file
    for file in "${sources[@]}"; do
        if [[ $file != bench/scenes/raylib.c ]] || grep -qF "/$file\"" build/lint-clang/compile_commands.json; then
            files+=("$file")
        fi
    done
    in_parallel clang-tidy -p build/lint-clang --quiet -- "${files[@]}"
}

command_lint() {
    choose_files "$@"
    need build test interop bench format lint
    # Some of gcc's warnings come from its optimiser; none of clang's do.
    configure lint lint-gcc -DCMAKE_C_COMPILER=gcc
    configure lint lint-clang -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_RELEASE=-O0
    compile build/lint-clang coir-api

    local check failed=''
    for check in format scripts python lua layers headers gcc clang tidy; do
        say "lint: $check"
        "check_$check" || failed+=" $check"
    done
    [[ -z $failed ]] || fail "lint failed:$failed"
    say "lint passed: ${#sources[@]} C files, ${#headers[@]} headers, ${#scripts[@]} shell scripts, ${#python_files[@]} Python files and ${#lua_files[@]} Lua files"
}

command_format() {
    choose_files "$@"
    need format
    in_parallel clang-format -i -- "${sources[@]}" "${headers[@]}"
}
