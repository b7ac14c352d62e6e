# shellcheck shell=bash
# ./dev reference. Sourced by ./dev, and by the test of it.

# write_reference FOLDER, which is empty.
write_reference() {
    local LC_ALL=C header headers=()
    for header in "${root:?}"/include/coir/*.h; do
        [[ $header == */coir.h ]] || headers+=("$header")
    done
    (cd "$1" && awk -v out=. -f "$root/scripts/reference.awk" "${headers[@]}")
}

command_reference() {
    (($# == 0)) || wrong_call "usage: ./dev reference"
    local draft=$root/build/reference
    rm -rf "$draft"
    mkdir -p "$draft"
    write_reference "$draft"
    rm -rf "$root/docs/reference"
    mv "$draft" "$root/docs/reference"
    say "wrote docs/reference"
}
