#!/usr/bin/env bash
# Compiles the samples of docs/cpp.md, joined into one file. A block whose first line is "// C++20" needs that standard.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
program=$(awk '
    /^```cpp$/ { inside = 1; print "#line " FNR + 1 " \"" FILENAME "\""; next }
    inside && /^```/ { if (newer) print "#endif"; inside = newer = 0 }
    inside && /^\/\/ C\+\+20/ { newer = 1; print "#if __cplusplus >= 202002L"; next }
    inside' "$root/docs/cpp.md")
[[ $program == *coir::call* ]]

compile() {
    "${CC:-cc}" -xc++ -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -Wno-missing-field-initializers \
        -I"$root/include" "$@" - <<<"$program"
}

compile -std=c++11 -fno-exceptions -fno-rtti
compile -std=c++20
