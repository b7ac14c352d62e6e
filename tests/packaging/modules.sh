#!/usr/bin/env bash
# usage: modules.sh PROGRAM OBJECTS...
#
# PROGRAM uses no module, so it must link none of the OBJECTS that come from one, and none of the libraries that only
# modules use: FreeType, HarfBuzz, libunibreak, Expat, yyjson and Box2D. Each module's properties.c is the inspector's,
# and must bring in nothing else. tests/inspector/shipped.sh checks that a shipped game has none of those.
set -euo pipefail

symbols() {
    nm --format=just-symbols "$@" | sort -u
}

mapfile -t modules < <(printf '%s\n' "${@:2}" | grep -E '/modules/|default_font|resource_types' | grep -v '/properties\.c')
((${#modules[@]} > 50))
linked=$(
    comm -12 <(symbols --defined-only "$1") <(symbols --defined-only --extern-only "${modules[@]}")
    symbols "$1" | grep -E '^(FT_|hb_|set_linebreaks|XML_|yyjson_|_ZN10coir_box2d)' || true
)
if [[ -n $linked ]]; then
    echo "$1 links code of modules that it does not use:" $'\n'"$linked" >&2
    exit 1
fi
