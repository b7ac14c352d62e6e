#!/usr/bin/env bash
# The API reference has every public name, its links lead somewhere, and docs/reference is what the headers give.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/scripts/reference.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C
mkdir "$work/pages"
write_reference "$work/pages"
cd "$work"

# expect_none FAULT, of the lines that it is given.
expect_none() {
    ! sed "s/^/$1: /" | grep . >&2
}

# The compiler says what is declared, and the generator has no part in that.
"${CC:-cc}" -E -P -I"$root/include" - <<<$'#include <coir/coir.h>\n#include <coir/lua.h>' >declared.c
grep -ow 'coir_[a-z0-9_]*' declared.c | sort -u >declared
sed -n 's/^\[.\(coir_[a-z0-9_]*\).\](.*/\1/p' pages/README.md | sort >listed
(($(wc -l <declared) > 100))
comm -23 declared listed | expect_none 'not in the reference'
comm -13 declared listed | expect_none 'listed twice, or not declared'

cd pages
for page in *.md; do
    echo "$page"
    sed -n "s/^### /$page#/p" "$page" | sed 's/, /-/g' | tr '[:upper:]' '[:lower:]'
done | sort -u >../places
for page in *.md; do
    grep -o '\]([^).][^)]*)' "$page" | sed "s/^](//; s/)$//; s/^#/$page#/"
done | sort -u | comm -23 - ../places | expect_none 'a link leads nowhere'

diff -ru "$root/docs/reference" . >&2 || { echo 'docs/reference is out of date: run ./dev reference' >&2 && exit 1; }
