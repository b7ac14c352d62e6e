#!/usr/bin/env bash
# Names and rebinding with the X server's keyboard layouts. xdotool's key 47 is the US semicolon.
source "$(dirname "$0")/../app/rig.sh"

test_key_is_named_in_the_layout_saved_and_replayed_without_either() {
    needs setxkbmap
    xdotool key shift
    setxkbmap fr
    open_window --renderer sdl
    hear 'jump is .*'
    same "$line" 'jump is Z'
    xdotool key F1
    hear listening
    xdotool key 47
    hear 'jump is M'
    terminate
    same "$(said jumped)" ''

    open_window --renderer sdl --record play.rec
    hear 'jump is M'
    setxkbmap de
    hear 'jump is Ö'
    xdotool key 47
    hear jumped
    terminate
    local played
    played=$(said .)

    setxkbmap us
    rm -rf data
    ends_with 0 --headless --renderer sdl --replay play.rec
    same "$(said .)" "$played"
}

start_display
run_cases
