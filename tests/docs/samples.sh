#!/usr/bin/env bash
# Compiles every C sample in the pages, or in README.md and docs/. Usage: samples.sh [PAGE...]
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(($#)) || set -- "$root"/README.md "$root"/docs/*.md

# Lua's headers are made when a build is configured.
lua_headers=("$root"/build/*/libraries/lua/include)

count=0 failed=0
for page; do
    samples=$(awk -v out="$work" -f "$root/tests/docs/samples.awk" "$page")
    while read -r sample; do
        [[ -n $sample ]] || continue
        count=$((count + 1))
        "${CC:-cc}" -std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Wno-unused -Wno-unused-parameter \
            -Wno-missing-field-initializers -I"$root/include" -isystem "${LUA_HEADERS:-${lua_headers[0]}}" "$sample" ||
            failed=$((failed + 1))
    done <<<"$samples"
done

echo "$((count - failed)) of $count samples compile"
((failed == 0)) || echo "Declare the names that a page takes for granted with: <!-- given coir_node ship; void jump(void); -->"
((failed == 0 && count > 0))
