#!/usr/bin/env bash
# usage: run.sh PROGRAM [EMULATOR]
set -euo pipefail

for renderer in gl sdl; do
    picture=${1##*/}-$renderer.png
    "${@:2}" "$1" --headless --frames 120 --renderer "$renderer" --screenshot "$picture" 2>"$picture.log" || {
        cat "$picture.log"
        exit 1
    }
    if grep -v 'the sdl back end has no shaders' "$picture.log"; then exit 1; fi

    colors=$(identify -format %k "$picture")
    echo "$picture has $colors colours"
    ((colors > 1))
done
