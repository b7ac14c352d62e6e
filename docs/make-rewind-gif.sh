#!/usr/bin/env bash
# Records docs/rewind.gif: docs/make-rewind-gif.sh build/release/examples/physics
# Each picture is of the real window, taken once the game has followed the mouse. So a slow machine gives the same animation.
gif=$(readlink -f -- "$(dirname "$0")")/rewind.gif
source "$(dirname "$0")/../tests/app/rig.sh"

# The window is 640 x 360, so each of the 155 frames has four pixels of the track.
frames=155 track=329 count=0 shown=''

game_picture() {
    photograph && convert shot.png -crop 640x270+0+0 -format '%#' info:
}

has_changed() {
    [[ $(game_picture) != "$shown" ]]
}

# The track is yellow up to the handle.
has_timeline() {
    photograph && prints FFC44D convert shot.png -depth 8 -alpha off -format "%[hex:p{85,$track}]" info:
}

# shoot HUNDREDTHS X Y takes the next picture, with a mouse pointer.
shoot() {
    eventually has_changed
    shown=$(game_picture)
    convert shot.png -fill white -stroke black -draw "translate $2,$3 polygon 0,0 0,17 4,13 7,20 10,19 7,12 12,12" \
        -set delay "$1" "$(printf 'frame-%03d.miff' "$count")"
    count=$((count + 1))
}

# drag HUNDREDTHS FRAME...
drag() {
    local frame
    for frame in "${@:2}"; do
        point $((10 + 4 * frame)) "$track"
        shoot "$1" $((10 + 4 * frame)) "$track"
    done
}

start_display
ends_with 0 --headless --frames "$frames" --record crates.rec
open_window --replay crates.rec --pause-at 20 --zoom 0.6667
eventually has_timeline
shown=$(game_picture)
point 90 "$track" mousedown 1
drag 7 $(seq 25 5 145)
drag 60 150
drag 6 $(seq 143 -7 38)
drag 50 30
xdotool mouseup 1
xdotool key Escape
exits_with 0

convert frame-*.miff -append +dither -colors 127 palette.gif
convert frame-*.miff +dither -remap palette.gif -loop 0 -layers optimize "$gif"
