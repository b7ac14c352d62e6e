#!/usr/bin/env bash
# The example menus in a real window. The focus ring and a button's hover show only once a screen
# takes input, so each step waits to see one of them.
source "$(dirname "$0")/../app/rig.sh"
export SDL_AUDIO_DRIVER=dummy

ring='#ffe066'
hovered='#586182'

# centred COLOUR X Y says whether the pixels of that colour lie around that point.
centred() {
    local width height x y
    IFS='x+' read -r width height x y <<<"$(patch_on_screen "$1")"
    ((width > 10 && (x + width / 2 - $2) ** 2 + (y + height / 2 - $3) ** 2 < 16))
}

# keys X Y KEYS... presses the keys, and waits for the ring to be at that point.
keys() {
    xdotool key "${@:3}"
    eventually centred "$ring" "$1" "$2"
}

stir_over() {
    point "$1" $(($2 + 1)) && point "$1" "$2" && centred "$hovered" "$1" "$2"
}

click_button() {
    eventually stir_over "$1" "$2"
    xdotool click 1
}

saved() {
    grep -qs "$1" data/org.coir.menus/save.coir
}

test_settings_made_by_keyboard_are_there_on_the_next_run() {
    rm -rf data
    open_window --renderer gl --fps 30
    keys 480 352 Down
    keys 535 177 Return
    keys 512 177 Left Left
    keys 540 337 Tab Tab Tab
    xdotool type 'Ada Lovelace'
    keys 480 413 ctrl+BackSpace B Return
    keys 480 352 Return
    keys 480 412 Down
    xdotool key Return
    ends
    saved 'Ada B'

    open_window --renderer gl --fps 30
    keys 480 352 Down
    keys 512 177 Return
    terminate
}

test_mouse_goes_through_the_game_and_its_pause_menu() {
    rm -rf data
    open_window --renderer gl --fps 30
    eventually stir_over 480 352
    point 480 292 click 1
    click_button 893 40
    click_button 480 298
    eventually stir_over 480 413
    point 500 177 mousedown 1
    point 700 300 mouseup 1
    keys 627 177 F1
    click_button 480 413
    click_button 480 358
    click_button 480 412
    ends
}

start_display
run_cases
