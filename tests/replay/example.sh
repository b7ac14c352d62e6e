#!/usr/bin/env bash
# usage: example.sh PLAYED GAME...
#
# PLAYED, which is a game linked with host.c, is recorded on each back end. Each GAME, which is a build
# of the same game, must replay that headless to the same output and the same last picture.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LP_NUM_THREADS=0

seed=${SEED:-1}
for renderer in gl sdl; do
    recording=$work/$renderer.rec
    "$1" "$renderer" $((seed++)) "${TURNS:-150}" "$recording" "$work/played.png" >"$work/played.txt"
    for game in "${@:2}"; do
        echo "$game on $renderer"
        "$game" --headless --replay "$recording" --renderer "$renderer" --expect "$work/played.png" \
            --screenshot "$work/replayed.png" >"$work/replayed.txt"
        diff "$work/played.txt" "$work/replayed.txt"

        # On OpenGL, turned text may round a level differently with its place in the glyph atlas. And those
        # examples show an overlay, which is in a screenshot and not in what --expect compares.
        [[ $renderer == gl || $game == */profiling || $game == */physics ]] || cmp "$work/played.png" "$work/replayed.png"
    done
done

# What was recorded on one back end replays on the other.
"$2" --headless --replay "$work/gl.rec" --renderer sdl >/dev/null
