#!/usr/bin/env bash
# Lists, page views, drop-downs and radio buttons in a real window. tests/web/games/lists.c says where they are.
source "$(dirname "$0")/../app/rig.sh"
export SDL_AUDIO_DRIVER=dummy

test_mouse_and_keys_work_and_replay() {
    open_window --renderer gl --fps 30 --record lists.replay
    point 160 122 click 1
    hear 'item 1'
    xdotool key Down Down Down Down Down Down Return
    hear 'item 7'
    xdotool key End Return Home Next Return
    hear 'item 999999' 'item 3'

    point 80 25 click 1
    point 80 157 click 1
    hear 'option 2'
    xdotool key Return Up Return
    hear 'option 1'
    point 280 25 click 1
    hear 'radio 1'

    point 280 120 mousedown 1
    point 180 120
    point 60 120 mouseup 1
    hear 'page 1'
    point 160 120 click 4
    hear 'page 0'
    xdotool key Escape
    ends

    mv out played
    ends_with 0 --renderer sdl --headless --replay lists.replay
    same "$(<out)" "$(<played)"
}

start_display
run_cases
