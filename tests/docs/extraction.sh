#!/usr/bin/env bash
# The test of the manual's samples passes what it should, and fails what it should at the right line.
set -euo pipefail

samples=$(cd "$(dirname "$0")" && pwd)/samples.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat said >&2' ERR
set -o errtrace
cd "$work"

# Each argument is a line of the page, where a line of one letter opens a C sample, and one dot closes it.
check() {
    printf '%s\n' "$@" | sed -e 's/^\( *\)c$/\1```c/' -e 's/^\( *\)\.$/\1```/' >page.md
    "$samples" page.md >said 2>&1
}

fails_at() {
    if check "${@:2}"; then return 1; fi
    grep -q "^page.md:$1:.*error" said
}

check c 'coir_node_create(scene);' .
check '- In a list:' '  c' '  static int one(void)' '  {' "      return '}' + sizeof \"{\"; /* ( */" '  }' '  one();' '  .'
check '<!-- given coir_node ship;' '     void jump(void); -->' c 'if (coir_node_alive(ship)) {' '    jump();' '} else {' \
    '    return false;' '}' .
check c 'static struct { int lives; } game;' . c 'static struct { int score; } game;' . c 'game.score++;' .

fails_at 3 'Text.' c 'coir_node_explode(scene);' .
fails_at 2 c 'coir_node_destroy(ship);' .
fails_at 2 c 'coir_node_destroy(director);' .
fails_at 3 '- In a list:' '  c' '  coir_node_destroy(scene)' '  .'
fails_at 4 c '#include <coir/coir.h>' 'int main(void)' '{ return !director; }' .
