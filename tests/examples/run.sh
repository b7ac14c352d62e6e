#!/usr/bin/env bash
# usage: run.sh NAME PROGRAM [EMULATOR]
#
# Runs an example on each back end, and compares its last frame with the one in pictures/.
# With COIR_UPDATE_PICTURES=1, it writes each picture that is missing or no longer matches.
set -euo pipefail

name=$1
pictures=$(dirname "$0")/pictures

# Each kept pixel is the mean of 4 x 4, which hides how a driver rounds edges. The smallest and dimmest label
# still changes some pixels by more than this share of a channel's range.
tolerance=0.08

shrink() {
    convert "$1" -alpha off -scale 25% -depth 5 -depth 8 -strip -quality 95 "$2"
}

matches() {
    [[ -f $2 && $(identify -format %wx%h "$1") == "$(identify -format %wx%h "$2")" ]] &&
        [[ $(convert "$1" "$2" -compose difference -composite -separate -evaluate-sequence max \
            -format "%[fx:maxima<=$tolerance]" info:) == 1 ]]
}

status=0
renderers=(gl sdl)
[[ -z ${COIR_TEST_SOFTWARE_ONLY:-} ]] || renderers=(sdl)
for renderer in "${renderers[@]}"; do
    shot=$name-$renderer.png small=$name-$renderer-small.png kept=$pictures/$name-$renderer.png
    rm -f "$shot"
    "${@:3}" "$2" --headless --frames 120 --renderer "$renderer" --screenshot "$shot" 2>"$shot.log" || {
        cat "$shot.log"
        exit 1
    }
    if grep -v 'the sdl back end has no shaders' "$shot.log"; then exit 1; fi

    shrink "$shot" "$small"
    if matches "$small" "$kept"; then
        echo "$shot matches"
    elif [[ ${COIR_UPDATE_PICTURES:-} == 1 ]]; then
        cp "$small" "$kept"
        echo "wrote $kept"
    else
        if [[ -f $kept ]]; then echo "$PWD/$small differs from $kept."; else echo "$kept is missing."; fi
        echo "Look at $PWD/$shot. If it is right, run: COIR_UPDATE_PICTURES=1 ./dev test -R examples/$name"
        status=1
    fi
done
exit "$status"
